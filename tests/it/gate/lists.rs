//! `GET /calls` and `GET /approvals`.

use serde_json::json;

use super::desk::{Desk, column};

#[tokio::test]
async fn lists_hold_what_the_filters_and_the_credential_allow_on_any_page_size() {
    let desk = Desk::open().await;
    let mut ids = Vec::new();
    for (tool, fields) in [
        ("send", json!({"run": "a", "case": "c"})),
        ("send_mine", json!({"run": "a"})),
        ("send_checked", json!({"run": "b"})),
        ("send", json!({"user": "bob", "case": "c"})),
        ("send", json!({"user": "bob", "run": "d"})),
        ("send", json!({"run": "e"})),
    ] {
        ids.push(desk.bot.dispatch_with(tool, json!({}), fields).await.expect(202).id().to_owned());
    }
    desk.operator.approve(&ids[4]).await.expect(200);
    desk.operator.deny(&ids[5]).await.expect(200);
    desk.read(json!({}), json!({"run": "a"})).await;

    let (bot, operator) = (&desk.bot, &desk.operator);
    let alice = &desk.user_key("alice", &["orchestrator", "approver"]).await;
    let alice_operator = &desk.user_key("alice", &["operator"]).await;
    let relay = &desk.key(&["approver"]).await;
    let cases: [(_, _, _, &[usize]); _] = [
        (bot, "calls", "", &[0, 1, 2, 3, 4, 5]),
        (operator, "calls", "status=pending", &[0, 1, 2, 3]),
        (operator, "calls", "status=succeeded", &[4]),
        (operator, "calls", "status=expired", &[]),
        (operator, "calls", "user=bob", &[3, 4]),
        (operator, "calls", "user=nobody", &[]),
        (operator, "calls", "run=a", &[0, 1]),
        (operator, "calls", "case=c", &[0, 1, 3]),
        (operator, "calls", "tool=send&user=alice&status=denied", &[5]),
        (alice, "calls", "", &[0, 1, 2, 5]),
        (alice, "calls", "run=d", &[]),
        (alice, "calls", "user=bob", &[]),
        (alice_operator, "calls", "", &[0, 1, 2, 3, 4, 5]),
        (alice_operator, "calls", "user=bob", &[3, 4]),
        (operator, "approvals", "", &[0, 2, 3]),
        (operator, "approvals", "case=c", &[0, 3]),
        (operator, "approvals", "user=alice&tool=send", &[0]),
        (operator, "approvals", "run=b", &[2]),
        (alice, "approvals", "", &[0, 1]),
        (alice_operator, "approvals", "", &[0, 1, 3]),
        (relay, "approvals", "user=bob", &[3]),
    ];
    for (client, list, filter, expected) in cases {
        let expected: Vec<_> = expected.iter().map(|n| ids[*n].as_str()).collect();
        for limit in [1, 100] {
            let path = format!("/{list}?limit={limit}&{filter}");
            assert_eq!(column(&client.list(&path, list).await, "id"), expected, "{path}");
        }
    }
    let page = bot.get("/calls?limit=6").await.expect(200);
    assert_eq!(page["next"], json!(null));
    assert_eq!(page["calls"][4], bot.call(&ids[4]).await.json);
}
