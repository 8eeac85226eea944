//! Only an `idempotent` tool is sent more than once.

use super::bank::Bank;
use crate::support::Answer;

#[tokio::test]
async fn an_idempotent_write_is_retried_under_one_key_and_each_attempt_is_recorded() {
    let bank = Bank::open().await;
    bank.upstream.next("", [Answer::hang_up(), Answer::empty(503)]);
    let call = bank.pay("pay_idempotently").await;
    assert_eq!(call["status"], "succeeded");

    let requests = bank.upstream.requests();
    let keys: Vec<_> = requests.iter().map(|request| request.header("idempotency-key")).collect();
    assert_eq!(keys, [Some(call.id()); 3]);
    let records = bank.records_of(&call).await;
    let attempts = records[2..].iter().map(|r| format!("{} {}", r["kind"], r["attempt"]));
    assert_eq!(
        attempts.collect::<Vec<_>>().join(", ").replace('"', ""),
        "EffectStarted 1, EffectFailed 1, EffectStarted 2, EffectFailed 2, \
         EffectStarted 3, EffectDone 3"
    );
    bank.verify().await;
}

#[tokio::test]
async fn retries_end_in_doubt_after_a_few() {
    let bank = Bank::open().await;
    bank.upstream.on("", Answer::empty(500));
    let call = bank.pay("pay_idempotently").await;
    assert_eq!(call["status"], "in_doubt");
    let starts = bank.history(&call).await.iter().filter(|kind| *kind == "EffectStarted").count();
    assert_eq!(bank.upstream.count(""), starts);
    assert!((2..=5).contains(&starts), "{starts} attempts");
}

#[tokio::test]
async fn a_refusal_ends_the_retries_but_does_not_clear_an_earlier_doubt() {
    let bank = Bank::open().await;
    bank.upstream.on("", Answer::empty(422));
    assert_eq!(bank.pay("pay_idempotently").await["status"], "failed");
    assert_eq!(bank.upstream.count(""), 1);

    bank.upstream.next("", [Answer::hang_up()]);
    let call = bank.pay("pay_idempotently").await;
    assert_eq!(call["status"], "in_doubt");
    assert_eq!(call["error"]["retryable"], false);
    assert_eq!(bank.upstream.count(""), 3);
}

#[tokio::test]
async fn an_idempotent_write_that_was_turned_away_for_now_is_retried() {
    let bank = Bank::open().await;
    bank.upstream.next("", [Answer::empty(429)]);
    assert_eq!(bank.pay("pay_idempotently").await["status"], "succeeded");
    assert_eq!(bank.upstream.count(""), 2);
}
