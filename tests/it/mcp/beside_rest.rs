//! One write that is asked for both through `/mcp` and through `/dispatch`.

use serde_json::json;

use super::client::{Mcp, standing};
use super::mock::{REVISIONS, alice};
use crate::gate::desk::{Desk, succeeded};

#[tokio::test]
async fn a_client_that_joined_a_dispatched_call_gets_its_outcome_once() {
    let desk = Desk::open().await;
    let mcp = Mcp::new(&alice(&desk).await, REVISIONS[0]);
    let call = desk.propose(json!({}), json!({})).await;
    assert_eq!(standing(&mcp.call("send", json!({})).await), (call.id(), "pending"));
    let yes = json!({"confirmation": call.token()});
    succeeded(mcp.http.dispatch_with("send", json!({}), yes).await);

    assert_eq!(standing(&mcp.call("send", json!({})).await), (call.id(), "succeeded"));
    assert_ne!(standing(&mcp.call("send", json!({})).await).0, call.id());
}

#[tokio::test]
async fn a_client_is_not_given_the_outcome_of_a_call_that_it_never_made() {
    let desk = Desk::open().await;
    let mcp = Mcp::new(&alice(&desk).await, REVISIONS[0]);
    desk.propose(json!({}), json!({})).await;
    desk.write(json!({}), json!({})).await;
    assert_eq!(standing(&mcp.call("send", json!({})).await).1, "pending");
}
