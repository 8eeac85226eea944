//! Callers' data is nowhere in the clear, and after erasure it is nowhere at all.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::gate::desk::{Desk, ending};
use crate::support::{Answer, Response};

const MARK: &str = "zq7marker";
const USER: &str = "zq7marker@example.com";

/// Puts [`MARK`] in every place where a caller can put text, and gives the calls.
async fn work_with_marks(desk: &Desk) -> Vec<Response> {
    let (input, reason) = (json!({MARK: MARK}), json!({"reason": MARK}));
    let fields = json!({"user": USER, "run": "r"});
    let keyed =
        |key: u8| json!({"user": USER, "run": "r", "idempotencyKey": format!("{MARK}{key}")});
    let admission = json!({"run": "r", "user": USER, "case": "c", "input": input});
    desk.bot.post("/runs", admission).await.expect(201);
    let records = json!([{"kind": "Note", "text": MARK}, {"kind": "PlanFrozen", "plan": input},
                         {"kind": "GroupSettled", "detail": MARK}]);
    desk.bot.post("/runs/r/records", json!({"user": USER, "records": records})).await.expect(200);

    let mut calls = Vec::new();
    let answers = [Answer::json(input.clone()), Answer::json(json!(MARK.repeat(99)))];
    for answer in answers.into_iter().chain([Answer::json(input.clone()).status(400)]) {
        desk.upstream.on("", answer);
        calls.push(desk.bot.dispatch_with("search", input.clone(), fields.clone()).await);
    }
    for tool in ["refund_order", MARK] {
        calls.push(desk.bot.dispatch_with(tool, input.clone(), fields.clone()).await);
    }
    desk.upstream.on("", Answer::json(input.clone()).status(500));
    let user = desk.user_key(USER, &["approver"]).await;
    for (key, verb) in [(1, "approve"), (2, "deny")] {
        let call = desk.propose(input.clone(), keyed(key)).await;
        user.post(&format!("/approvals/{}/{verb}", call.id()), reason.clone()).await.expect(200);
        calls.push(call);
    }
    let in_doubt = calls[5].id();
    assert_eq!(ending(&desk.bot.call(in_doubt).await).0, "in_doubt");
    let report = json!({"disposition": "landed", "output": input, "detail": MARK});
    desk.operator.post(&format!("/calls/{in_doubt}/reconcile"), report).await.expect(200);
    calls.push(desk.propose(input.clone(), keyed(3)).await);
    desk.bot.post("/runs/r/cancel", reason).await.expect(200);
    calls.push(desk.propose(input.clone(), json!({"user": USER})).await);

    desk.bot.get("/calls").query("user", USER).await.expect(200);
    desk.bot.dispatch_with("search", input, json!({"epoch": MARK})).await.expect(422);
    desk.bot.get(&format!("/{MARK}")).await.expect(404);
    calls
}

#[tokio::test]
async fn callers_data_is_never_clear_and_after_erasure_no_replica_returns_it() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    let calls = work_with_marks(&desk).await;
    let hold = json!({"user": USER, "reason": "a court order"});
    desk.admin.post("/holds", hold.clone()).await.expect(201);
    desk.admin.delete("/holds").json(&hold).await.expect(204);
    desk.opened(json!({"user": USER})).await;

    let roles = ["orchestrator", "operator", "auditor", "admin"];
    let reader = desk.key(&roles).await;
    let readers = [reader.at(&replica), reader];
    let everything = async || {
        let mut paths =
            Vec::from(["/calls", "/approvals", "/runs", "/keys", "/holds"].map(String::from));
        for call in &calls {
            paths.extend(["", "/result"].map(|tail| format!("/calls/{}{tail}", call.id())));
        }
        let mut answers = Vec::new();
        for reader in &readers {
            let open = |run| reader.post("/journal/open", json!({"run": run, "reason": "a check"}));
            for request in paths.iter().map(|path| reader.get(path)).chain(["r", "_org"].map(open))
            {
                answers.push(request.await);
            }
        }
        assert!(answers.iter().all(|answer| answer.status < 500), "{answers:#?}");
        answers.retain(|answer| answer.text.contains(MARK));
        answers
    };
    assert!(everything().await.len() > 2 * calls.len());

    let places = [
        ("the journal's database", desk.journal_db.dump().await),
        ("the key store", desk.keyring_db.dump().await),
        ("the log", desk.logs() + &replica.logs()),
        ("the metrics", desk.anonymous().get("/metrics").await.text),
    ];
    let disguises =
        [hex::encode(MARK), BASE64_STANDARD.encode(MARK), hex::encode(Sha256::digest(USER))];
    for (place, text) in places {
        for secret in disguises.iter().map(String::as_str).chain([MARK, calls[5].token()]) {
            assert_eq!(text.lines().find(|line| line.contains(secret)), None, "in {place}");
        }
    }

    desk.admin.post("/erasures", json!({"user": USER, "reason": "asked"})).await.expect(200);
    let leaks = everything().await;
    assert!(leaks.is_empty(), "{leaks:#?}");
    desk.verify().await;
}
