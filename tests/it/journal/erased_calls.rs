//! Calls that an erasure meets under way, and repeats of those that it has emptied.

use serde_json::json;

use crate::gate::desk::{Desk, succeeded};
use crate::support::{Answer, Hold};

#[tokio::test]
async fn an_approved_read_in_flight_during_an_erasure_returns_nothing() {
    let desk = Desk::open().await;
    let hold = Hold::new();
    desk.upstream.on("", Answer::json(json!("her address")).held(&hold));
    let call = desk.bot.dispatch("get_secret", json!({})).await.expect(202);
    let approval = desk.operator.approve(call.id()).spawn();
    desk.upstream.received(1).await;
    desk.erase(json!({"user": "alice"})).await.expect(200);
    hold.release();

    let read = succeeded(approval.await.unwrap());
    assert!(read["erased"] == true && !read.text.contains("her address"), "{read:?}");
}

#[tokio::test]
async fn a_running_write_does_not_forbid_erasing_another_user_or_case() {
    let desk = Desk::open().await;
    desk.read(json!({}), json!({"user": "carol"})).await;
    desk.read(json!({}), json!({"case": "c"})).await;
    let hold = Hold::new();
    desk.upstream.on("", Answer::json(json!("sent")).held(&hold));
    let call = desk.propose(json!({}), json!({"case": "d"})).await;
    let approval = desk.operator.approve(call.id()).spawn();
    desk.upstream.received(3).await;
    for whom in [json!({"user": "carol"}), json!({"case": "c"})] {
        desk.erase(whom).await.expect(200);
    }
    hold.release();
    assert_eq!(succeeded(approval.await.unwrap())["data"], "sent");
}

#[tokio::test]
async fn an_idempotency_key_still_names_its_call_after_the_case_is_erased() {
    let desk = Desk::open().await;
    let keyed = |tool, case| {
        desk.bot.dispatch_with(tool, json!({}), json!({"case": case, "idempotencyKey": "k"}))
    };
    let call = keyed("send", "c").await.expect(202);
    succeeded(desk.operator.approve(call.id()).await);
    desk.erase(json!({"case": "c"})).await.expect(200);

    let again = succeeded(keyed("send", "c").await);
    assert_eq!((again.id(), &again["erased"]), (call.id(), &json!(true)));
    for other in [keyed("send_mine", "c"), keyed("send", "d")] {
        assert_eq!(other.await.problem(422), "idempotency_mismatch");
    }
    assert_eq!(desk.sent(), 1);
}
