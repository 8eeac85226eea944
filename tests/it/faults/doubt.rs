//! A write that may have happened is `in_doubt`; one that certainly did not is `failed`.

use serde_json::json;

use super::bank::Bank;
use crate::support::{Answer, Hold};

#[tokio::test]
async fn a_write_that_certainly_did_not_happen_has_failed() {
    let bank = Bank::open().await;
    let unreachable = bank.pay("pay_nowhere").await;
    assert_eq!(unreachable["status"], "failed");
    assert_eq!(unreachable["error"]["code"], "unavailable");

    for (status, code) in [(400, "failed"), (403, "forbidden"), (409, "failed"), (422, "failed")] {
        bank.upstream.next("", [Answer::empty(status)]);
        let call = bank.pay("pay").await;
        assert_eq!((call.str("/status"), call.str("/error/code")), ("failed", code), "{status}");
    }
    assert_eq!(bank.upstream.count(""), 4);
}

#[tokio::test]
async fn a_write_that_may_have_happened_is_in_doubt_and_is_never_sent_again() {
    let bank = Bank::open().await;
    bank.pay("pay").await;
    let answers = [
        // First, while the connection is a reused one, which HTTP clients like to retry on.
        ("pay", Answer::hang_up()),
        ("pay", Answer::hang_up()),
        ("pay", Answer::empty(307).header("location", "/pay")),
        ("pay", Answer::empty(500)),
        ("pay", Answer::empty(503).header("retry-after", "0")),
        ("pay_quickly", Answer::empty(200).held(&Hold::new())),
    ];
    let mut ids = Vec::new();
    for (tool, answer) in answers {
        bank.upstream.next("", [answer]);
        let call = bank.pay(tool).await;
        assert_eq!(call["status"], "in_doubt", "{call:?}");
        assert_eq!(call["error"]["retryable"], false);

        let repeat = bank.repeat(&call).await.expect(200);
        assert_eq!((repeat.id(), repeat.str("/status")), (call.id(), "in_doubt"));
        let keyless = bank.bot.dispatch_with(tool, json!({}), json!({"run": call["run"]})).await;
        assert_eq!(keyless.id(), call.id());
        bank.operator.approve(call.id()).await.expect(409);
        ids.push(call["id"].clone());
    }

    assert_eq!(bank.upstream.count(""), 1 + ids.len());
    let listed = bank.operator.list("/calls?status=in_doubt", "calls").await;
    assert_eq!(listed.len(), ids.len());
    assert!(listed.iter().all(|call| ids.contains(&call["id"])));
}

#[tokio::test]
async fn a_write_whose_answer_breaks_off_has_not_failed() {
    let bank = Bank::open().await;
    bank.upstream.on("", Answer::cut_off(r#"{"paid":"#));
    let call = bank.pay("pay").await;
    assert!(matches!(call.str("/status"), "in_doubt" | "succeeded"), "{call:?}");
    assert_eq!(bank.upstream.count(""), 1);
}

#[tokio::test]
async fn a_read_is_never_in_doubt() {
    let bank = Bank::open().await;
    for answer in [Answer::hang_up(), Answer::empty(500)] {
        bank.upstream.on("", answer);
        assert_eq!(bank.bot.dispatch("balance", json!({})).await["status"], "failed");
    }
}

#[tokio::test]
async fn a_caller_that_hangs_up_does_not_cancel_its_write() {
    let (bank, hold) = (Bank::open().await, Hold::new());
    bank.upstream.on("", Answer::json(json!({"paid": true})).held(&hold));
    let call = bank.propose("pay").await;
    let approval = bank.operator.approve(call.id()).spawn();
    bank.upstream.received(1).await;
    approval.abort();
    assert!(approval.await.unwrap_err().is_cancelled());
    assert_eq!(bank.bot.call(call.id()).await["status"], "running");

    hold.release();
    assert_eq!(bank.ended(&call).await["data"], json!({"paid": true}));
}

#[tokio::test]
async fn a_pending_call_runs_once_after_kill_9() {
    let bank = Bank::open().await;
    let call = bank.propose("pay").await;
    bank.restart().await;
    assert_eq!(bank.operator.approve(call.id()).await["status"], "succeeded");
    bank.restart().await;
    bank.operator.approve(call.id()).await.expect(409);
    assert_eq!(bank.upstream.count(""), 1);
}
