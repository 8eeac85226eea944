//! Holds three accounts against each other: the callers', the upstream's and the journal's.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::{World, caller::Story, payee::Delivery};
use crate::support::{Client, until};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    effect_key: Option<String>,
    kind: Option<String>,
}

/// Checks every call, and gives how many ended in each way.
pub async fn check(world: &World, operator: &Client, stories: &[Story]) -> BTreeMap<String, usize> {
    for open in ["pending", "running"] {
        let path = format!("/calls?status={open}&limit=1");
        let none =
            async || operator.get(&path).await["calls"].as_array().is_some_and(Vec::is_empty);
        until(&format!("no call is {open}"), none).await;
    }
    let calls = operator.list("/calls", "calls").await;
    let statuses: HashMap<_, _> =
        calls.iter().map(|call| (call["id"].as_str(), call["status"].as_str())).collect();
    let writes = stories.iter().filter(|story| story.tool != "balance").count();
    assert_eq!(statuses.len(), writes, "a retried dispatch made a second call, or one was lost");

    let mut journal: HashMap<String, Vec<String>> = HashMap::new();
    for line in world.app.verify().await.lines() {
        let record: Record = serde_json::from_str(line).unwrap();
        if let (Some(call), Some(kind)) = (record.effect_key, record.kind) {
            journal.entry(call).or_default().push(kind);
        }
    }

    let mut outcomes = BTreeMap::new();
    for story in stories {
        let kinds = journal.get(&story.id).map_or(&[][..], Vec::as_slice);
        let deliveries = world.payee.deliveries(story.n);
        let status = statuses.get(&Some(&story.id)).copied().flatten().unwrap_or("read");
        let broken = broken_promises(story, status, kinds, &deliveries);
        assert!(broken.is_empty(), "{broken:?}\n{status} {story:?}\n{kinds:?}\n{deliveries:?}");
        *outcomes.entry(status.to_owned()).or_default() += 1;
    }
    outcomes
}

fn broken_promises(
    story: &Story,
    status: &str,
    kinds: &[String],
    deliveries: &[Delivery],
) -> Vec<&'static str> {
    let count = |wanted: &str| kinds.iter().filter(|kind| *kind == wanted).count();
    let (sent, landed) = (deliveries.len(), deliveries.iter().any(|delivery| delivery.landed));
    let (starts, approvals) = (count("EffectStarted"), count("ConfirmationApproved"));
    let quorum = if story.tool == "pay_jointly" { 2 } else { 1 };
    let retried = story.tool == "pay_idempotently";
    let stands =
        |told: &String| told == status || ["pending", "running", "in_doubt"].contains(&&**told);

    let promises: &[_] = match story.tool {
        "balance" => &[(
            "a read's outcome is recorded once, before it is shown",
            count(if story.told == ["succeeded"] { "EffectDone" } else { "EffectFailed" }) == 1,
        )],
        _ => &[
            ("an acknowledged call is in the journal, once", count("ConfirmationIssued") == 1),
            ("no write is sent unless people approved it", sent == 0 || story.approvers >= quorum),
            ("a start has exactly its quorum on record", starts == 0 || approvals == quorum),
            ("no write is sent without a start on record", sent <= starts),
            ("no write is started twice", starts <= 1 || retried),
            ("every attempt carries the call's id", deliveries.iter().all(|d| d.key == story.id)),
            ("success is recorded once", count("EffectDone") == usize::from(status == "succeeded")),
            ("an outcome that was told stands", story.told.iter().all(stands)),
            match status {
                "succeeded" => ("a call that succeeded has landed", landed),
                "failed" => ("a call that failed has not landed", !landed),
                "in_doubt" => ("only a started call is in doubt", starts > 0),
                "denied" | "cancelled" | "expired" => ("a refused call never starts", starts == 0),
                _ => ("every call has ended or is in doubt", false),
            },
        ],
    };
    promises.iter().filter(|(_, kept)| !kept).map(|(promise, _)| *promise).collect()
}
