//! The emergency stop.

use http::Method;
use serde_json::json;

use super::desk::{Desk, column, ending, succeeded};

#[tokio::test]
async fn a_halt_binds_every_replica_and_keeps_pending_calls_pending() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    let (bot, operator) = (desk.bot.at(&replica), desk.operator.at(&replica));
    let both = desk.key(&["orchestrator", "approver"]).await.at(&replica);
    let stranger = desk.org("other").await.create_key(json!({"roles": ["orchestrator"]})).await;
    for target in ["send", "*"] {
        let input = json!({"under": target});
        let call = bot.dispatch("send", input.clone()).await.expect(202);
        let halt = format!("/halts/{target}");
        desk.operator.request(Method::PUT, &halt).await.expect(200);

        assert_eq!(ending(&bot.dispatch("send", json!({})).await), ("failed", "unavailable"));
        assert_eq!(operator.approve(call.id()).await.problem(409), "halted");
        let redeem = operator.post("/approvals/redeem", json!({"token": call.token()})).await;
        assert_eq!(redeem.problem(409), "halted");
        both.dispatch_with("send", input, json!({"confirmation": call.token()})).await;
        assert_eq!(desk.status(&call).await, "pending");
        assert_eq!(column(&operator.list("/halts", "halts").await, "tool"), [target]);

        succeeded(bot.dispatch("search", json!({})).await);
        let other_write = bot.dispatch("send_mine", json!({"under": target})).await;
        assert_eq!(other_write["status"], if target == "*" { "failed" } else { "pending" });
        stranger.dispatch("send", json!({})).await.expect(202);

        desk.operator.delete(&halt).await.expect(204);
        succeeded(operator.approve(call.id()).await);
    }
    assert_eq!(desk.sent(), 2);
    assert_eq!(desk.kinds("kind=HaltSet").await.len(), 2);
    assert_eq!(desk.kinds("kind=HaltLifted").await.len(), 2);
}

#[tokio::test]
async fn a_halt_can_name_a_read_but_not_a_typo_and_leaves_denial_possible() {
    let desk = Desk::open().await;
    let call = desk.propose(json!({}), json!({})).await;
    for tool in ["search", "send", "send"] {
        desk.operator.put(&format!("/halts/{tool}"), json!({"reason": "a leak"})).await.expect(200);
    }
    assert_eq!(ending(&desk.bot.dispatch("search", json!({})).await), ("failed", "unavailable"));
    assert_eq!(ending(&desk.operator.deny(call.id()).await).0, "denied");
    assert_eq!(desk.upstream.count(""), 0);
    desk.operator.put("/halts/serach", json!({})).await.problem(404);
    desk.operator.delete("/halts/get_order").await.problem(404);
}
