//! The result cap, and results that are withheld for their size.

use serde_json::{Value, json};

use super::desk::{Desk, ending, find};
use crate::support::{Answer, until};

/// A JSON text of exactly this size.
fn sized(bytes: usize) -> Value {
    json!("x".repeat(bytes - 2))
}

#[tokio::test]
async fn a_result_over_the_cap_is_withheld_whole_and_can_be_fetched() {
    let desk = Desk::open().await;
    let result = |id: &str| desk.bot.get(&format!("/calls/{id}/result"));
    desk.upstream.on("", Answer::json(sized(500)));
    let fits = desk.read(json!({}), json!({})).await;
    assert_eq!((&fits["data"], &fits["truncated"]), (&sized(500), &json!(false)));
    assert_eq!(result(fits.id()).await.expect(200).json, sized(500));

    desk.upstream.on("", Answer::json(sized(501)));
    let read = desk.read(json!({}), json!({})).await;
    let write = desk.write(json!({}), json!({})).await;
    for (call, advice) in [(read, "narrower"), (write, "repeat")] {
        let note = call.str("/data/note");
        assert!(["500", "501", advice].iter().all(|part| note.contains(part)), "{note}");
        assert_eq!((&call["data"], &call["truncated"]), (&json!({"note": note}), &json!(true)));
        assert_eq!(desk.bot.call(call.id()).await.json, call.json);
        assert_eq!(result(call.id()).await.expect(200).json, sized(501));
        let records = desk.journal(&format!("call={}", call.id())).await;
        assert_eq!(find(&records, "EffectDone")["withheld"].as_str().unwrap().len(), 64);
    }
    assert!(!desk.journal_db.dump().await.contains(&"x".repeat(100)));

    let pending = desk.propose(json!({"n": 1}), json!({})).await;
    desk.upstream.on("", Answer::empty(404));
    let failed = desk.bot.dispatch("search", json!({})).await;
    assert_eq!(ending(&failed), ("failed", "failed"));
    for call in [pending, failed] {
        assert_eq!(result(call.id()).await.problem(409), "no_result");
    }
}

#[tokio::test]
async fn a_withheld_result_expires_and_its_call_stays() {
    let desk = Desk::with("limits: { withheld_ttl: 1s }").await;
    desk.upstream.on("", Answer::json(sized(501)));
    let call = desk.read(json!({}), json!({})).await;
    let result = || desk.bot.get(&format!("/calls/{}/result", call.id()));
    until("the result expires", async || result().await.status != 200).await;
    assert_eq!(result().await.problem(410), "gone");
    assert_eq!(desk.bot.call(call.id()).await.json, call.json);
    desk.verify().await;
}
