//! What a call that has ended says, and to whom.

use serde_json::json;

use super::desk::{Desk, ending, find, succeeded};
use crate::support::{Answer, Hold};

#[tokio::test]
async fn a_call_of_an_unknown_tool_is_answered_under_that_name() {
    let desk = Desk::open().await;
    let call = desk.bot.dispatch("serach", json!({})).await;
    assert_eq!((call.str("/tool"), ending(&call)), ("serach", ("failed", "unavailable")));
}

#[tokio::test]
async fn a_doubt_gives_its_cause_and_then_the_operators_finding() {
    let desk = Desk::open().await;
    desk.write(json!({"n": 0}), json!({})).await;
    desk.upstream.on("", Answer::json(json!("out of paper")).status(500));
    let call = desk.propose(json!({}), json!({})).await;
    let doubted = desk.operator.approve(call.id()).await;
    assert!(doubted.str("/error/message").contains("out of paper"), "{doubted:?}");
    desk.logged("a write is in doubt").await;
    let mut warnings = desk.log_lines();
    warnings.retain(|line| line.to_string().contains("a write is in doubt"));
    assert!(warnings.len() == 1 && warnings[0].to_string().contains(call.id()), "{warnings:?}");

    let finding = json!({"disposition": "did_not_happen", "detail": "Nothing was printed."});
    let failed = desk.operator.post(&format!("/calls/{}/reconcile", call.id()), finding).await;
    assert_eq!(ending(&failed), ("failed", "failed"));
    assert!(failed.str("/error/message").contains("Nothing was printed."), "{failed:?}");
    assert_eq!(failed["error"]["retryable"], true);
}

#[tokio::test]
async fn a_findings_output_is_held_to_the_tools_cap() {
    let desk = Desk::open().await;
    desk.upstream.on("", Answer::hang_up());
    let call = desk.propose(json!({}), json!({})).await;
    desk.operator.approve(call.id()).await.expect(200);
    let landed = |bytes: usize| {
        let finding = json!({"disposition": "landed", "output": "x".repeat(bytes - 2)});
        desk.operator.post(&format!("/calls/{}/reconcile", call.id()), finding)
    };
    assert_eq!(landed(501).await.problem(422), "invalid_request");
    succeeded(landed(500).await);
}

#[tokio::test]
async fn an_ended_call_refuses_whoever_could_not_decide_it_until_it_is_erased() {
    let desk = Desk::open().await;
    let call = desk.bot.dispatch("send_mine", json!({})).await.expect(202);
    succeeded(desk.user_key("alice", &["approver"]).await.approve(call.id()).await);
    assert_eq!(desk.operator.approve(call.id()).await.problem(403), "forbidden");
    desk.admin.post("/erasures", json!({"user": "alice", "reason": "asked"})).await.expect(200);
    assert_eq!(desk.operator.approve(call.id()).await.problem(409), "not_pending");
}

#[tokio::test]
async fn a_withheld_result_opens_only_for_its_own_call() {
    let desk = Desk::open().await;
    desk.upstream.on("", Answer::json(json!("x".repeat(500))));
    let withheld = async || {
        let call = desk.read(json!({}), json!({})).await;
        let records = desk.journal(&format!("call={}", call.id())).await;
        (call, find(&records, "EffectDone")["withheld"].as_str().unwrap().to_owned())
    };
    let ((call, own), (_, other)) = (withheld().await, withheld().await);
    desk.forge(&own, &other).await;
    let result = desk.bot.get(&format!("/calls/{}/result", call.id())).await;
    assert_eq!(result.problem(503), "key_unavailable");
}

#[tokio::test]
async fn only_a_read_without_an_outcome_is_given_up_for_its_age() {
    let desk = Desk::open().await;
    let admission = json!({"run": "r", "user": "alice", "budget": {"calls": 9}});
    desk.bot.post("/runs", admission).await.expect(201);
    let done = desk.read(json!({}), json!({})).await;
    desk.upstream.on("", Answer::json(json!("found")).held(&Hold::new()));
    tokio::spawn(desk.bot.dispatch_with("search", json!({}), json!({"run": "r"})).try_send());
    let requests = desk.upstream.received(2).await;
    desk.workspace.write("countersign.yaml", Desk::config("").replace("search:", "seek:"));
    desk.restart().await;

    let cut_short = || desk.bot.call(requests[1].header("countersign-call").unwrap());
    for call in [&done, &cut_short().await.expect(200)] {
        desk.forge(call.str("/createdAt"), "2020-01-01T00:00:00.000000Z").await;
    }
    assert_eq!(ending(&cut_short().await), ("failed", "timeout"));
    assert_eq!(desk.status(&done).await, "succeeded");
}

#[tokio::test]
async fn metrics_count_a_call_once_and_only_when_it_has_ended() {
    let desk = Desk::with("rules: [{ tools: [send], quorum: 2 }]").await;
    let keyed = || desk.bot.dispatch_with("send", json!({}), json!({"idempotencyKey": "k"}));
    let call = keyed().await.expect(202);
    desk.user_key("omar", &["operator"]).await.approve(call.id()).await.expect(202);
    desk.operator.deny(call.id()).await.expect(200);
    assert_eq!(ending(&keyed().await).0, "denied");

    let metrics = desk.anonymous().get("/metrics").await.expect(200).text;
    let counts = metrics.lines().filter(|line| line.starts_with("countersign_calls_total{"));
    let expected = r#"countersign_calls_total{tool="send",outcome="denied"} 1"#;
    assert_eq!(Vec::from_iter(counts), [expected]);
}
