use serde_json::json;

use super::{Browser, ask, assert_shows, page_of};
use crate::support::{Answer, SHOP, TestApp, until};

#[tokio::test]
async fn approving_runs_the_call_once_and_shows_its_result() {
    let app = TestApp::start(SHOP).await;
    app.upstream
        .on("POST", Answer::bytes("application/json", r#"{"refund":18446744073709551617}"#));
    let page = page_of(&ask(&app, "A-17").await);
    let mut alice = Browser::of(&app, "alice", &["approver"]).await;
    assert_shows(&alice.page(&page).await, &["Awaiting approval", "min left", "id=\"approve\""]);
    assert_eq!(app.upstream.count(""), 0);

    let approve = format!("{page}/approve");
    assert_eq!(alice.submit(&approve, &[("reason", "")]).await.header("location"), Some(&*page));
    assert_shows(&alice.page(&page).await, &["Done", "18446744073709551617", "The requester"]);
    assert_shows(&alice.submit(&approve, &[]).await.expect(409).text, &["role=\"alert\"", "Done"]);
    assert_eq!(app.upstream.count("POST"), 1);
}

#[tokio::test]
async fn a_form_leaves_its_connection_open() {
    let app = TestApp::start(SHOP).await;
    let deny = format!("{}/deny", page_of(&ask(&app, "A-17").await));
    let mut olga = Browser::of(&app, "olga", &["operator"]).await;
    assert_eq!(olga.submit(&deny, &[]).await.expect(303).header("connection"), None);
}

#[tokio::test]
async fn the_reason_for_a_denial_reaches_the_agent() {
    let app = TestApp::start(SHOP).await;
    let call = ask(&app, "A-17").await;
    let mut olga = Browser::of(&app, "olga", &["operator"]).await;
    let reason = [("reason", "Déjà <b>refunded\r\ntwice")];
    olga.submit(&format!("{}/deny", page_of(&call)), &reason).await.expect(303);
    assert_shows(&olga.page(&page_of(&call)).await, &["Denied", "Déjà &lt;b&gt;refunded\ntwice"]);
    let denied = app.key(&["orchestrator"]).await.call(call.id()).await;
    assert_shows(denied.str("/error/message"), &["Déjà <b>refunded\ntwice"]);
    assert_eq!(app.upstream.count(""), 0);
}

#[tokio::test]
async fn a_quorum_shows_its_votes_and_offers_buttons_only_to_those_who_may_vote() {
    let rules = "rules: [{ tools: [refund_*], when: 'true', approvers: operator, quorum: 2 }]";
    let app = TestApp::start(&format!("{SHOP}{rules}")).await;
    let page = page_of(&ask(&app, "A-17").await);
    let approve = format!("{page}/approve");
    let mut alice = Browser::of(&app, "alice", &["approver", "operator"]).await;
    assert!(!alice.page(&page).await.contains("id=\"approve\""));
    alice.submit(&approve, &[]).await.expect(403);

    let mut olga = Browser::of(&app, "olga", &["operator"]).await;
    olga.submit(&approve, &[]).await.expect(303);
    let waiting = olga.page(&page).await;
    assert_shows(&waiting, &["1 of 2 approvals", "waiting for another operator"]);
    assert!(!waiting.contains("id=\"approve\""));

    let mut omar = Browser::of(&app, "omar", &["operator"]).await;
    assert_shows(&omar.page("/ui").await, &["1 of 2 approvals"]);
    assert_eq!(app.upstream.count(""), 0);
    omar.submit(&approve, &[]).await.expect(303);
    assert_eq!(app.upstream.count("POST"), 1);
}

#[tokio::test]
async fn voters_are_told_apart_by_person_and_key_and_not_by_name() {
    let app = TestApp::start(&format!("{SHOP}      quorum: 4\n")).await;
    let page = page_of(&ask(&app, "A-17").await);
    let approve = format!("{page}/approve");
    let namesake = json!({"name": "olga", "roles": ["operator"]});
    let keys = [
        app.user_key("olga", &["operator"]).await,
        app.key_with(namesake.clone()).await,
        app.key_with(namesake).await,
    ];
    for key in &keys {
        let mut voter = Browser::holding(&app, key).await;
        assert!(!voter.page("/ui").await.contains("You approved"));
        assert_shows(&voter.page(&page).await, &["id=\"approve\""]);
        voter.submit(&approve, &[]).await.expect(303);
        assert_shows(&voter.page("/ui").await, &["You approved"]);
        assert!(!voter.page(&page).await.contains("id=\"approve\""));
    }
    let with_another_key = Browser::of(&app, "olga", &["operator"]).await.page(&page).await;
    assert_shows(&with_another_key, &["3 of 4 approvals", "waiting for another person"]);
}

#[tokio::test]
async fn an_approval_that_a_new_rule_has_voided_is_not_shown_as_counting() {
    let config = format!("{SHOP}      quorum: 2\n");
    let app = TestApp::start(&config).await;
    let call = ask(&app, "A-17").await;
    app.user_key("alice", &["approver"]).await.approve(call.id()).await.expect(202);
    let stricter = config.replace("Look up", "Reloaded") + "rules: [{ approvers: operator }]";
    app.workspace.write("countersign.yaml", stricter);
    app.reload();
    let olga = app.user_key("olga", &["operator"]).await;
    until("it has reloaded", async || olga.get("/tools").await.text.contains("Reloaded")).await;
    olga.approve(call.id()).await.expect(202);
    let mut omar = Browser::of(&app, "omar", &["operator"]).await;
    assert_shows(&omar.page("/ui").await, &["1 of 2 approvals"]);
    assert_shows(&omar.page(&page_of(&call)).await, &["1 of 2 approvals", "runs it at once"]);
}

#[tokio::test]
async fn others_calls_look_like_none() {
    let app = TestApp::start(SHOP).await;
    let page = page_of(&ask(&app, "A-17").await);
    let outsider = app.org("other").await.create_key(json!({"roles": ["operator"]})).await;
    for mut browser in
        [Browser::of(&app, "bob", &["approver"]).await, Browser::holding(&app, &outsider).await]
    {
        assert_shows(&browser.page("/ui").await, &["Nothing is waiting"]);
        assert!(!browser.get(&page).await.expect(404).text.contains("Refund"));
        browser.submit(&format!("{page}/approve"), &[]).await.expect(404);
    }
    assert_eq!(app.upstream.count(""), 0);
}

#[tokio::test]
async fn an_operator_reconciles_a_write_in_doubt() {
    let app = TestApp::start(SHOP).await;
    app.upstream.on("POST", Answer::hang_up());
    let call = ask(&app, "A-17").await;
    let page = page_of(&call);
    let mut olga = Browser::of(&app, "olga", &["operator"]).await;
    olga.submit(&format!("{page}/approve"), &[]).await.expect(303);
    assert_shows(&olga.page("/ui/in-doubt").await, &[call.id()]);
    assert_shows(&olga.page(&page).await, &["Did this write happen?"]);

    let report = [("disposition", "landed"), ("detail", "It is in the shop's books.")];
    olga.submit(&format!("{page}/reconcile"), &report).await.expect(303);
    assert_shows(&olga.page(&page).await, &["Done"]);
    assert_shows(&olga.page("/ui/in-doubt").await, &["Nothing is in doubt"]);
    assert_eq!(app.upstream.count("POST"), 1);
}

#[tokio::test]
async fn a_halt_holds_approvals_until_it_is_lifted() {
    let app = TestApp::start(SHOP).await;
    let page = page_of(&ask(&app, "A-17").await);
    let approve = format!("{page}/approve");
    let mut alice = Browser::of(&app, "alice", &["approver"]).await;
    let mut olga = Browser::of(&app, "olga", &["operator"]).await;
    alice.submit("/ui/halts", &[("tool", "*")]).await.expect(403);
    olga.submit("/ui/halts", &[("tool", "*"), ("reason", "incident")]).await.expect(303);
    assert_shows(&olga.page("/ui/halts").await, &["All writes are halted"]);
    assert_shows(&olga.page("/ui/tools").await, &["Halted"]);

    let held = alice.submit(&approve, &[("reason", "Still wanted")]).await.expect(409);
    assert_shows(&held.text, &["Halted:", " disabled>", "Still wanted"]);
    assert_eq!(app.upstream.count(""), 0);
    olga.submit("/ui/halts/lift", &[("tool", "*")]).await.expect(303);
    alice.submit(&approve, &[]).await.expect(303);
    assert_eq!(app.upstream.count("POST"), 1);
}
