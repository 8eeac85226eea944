use http::Method;
use serde_json::json;

use super::{Browser, ask, assert_shows, page_of};
use crate::support::{Answer, SHOP, TestApp};

#[tokio::test]
async fn whatever_a_caller_sends_shows_as_exact_text() {
    let app = TestApp::start(SHOP).await;
    let text = "<i x=\"\">\u{202e}{{7*7}}";
    app.upstream.on("POST", Answer::json(json!({"note": text})));
    let input = json!({"id": text, "amount": 9007199254740993_u64});
    let bot = app.key(&["orchestrator"]).await.acting_for(text);
    let call = bot
        .dispatch_with("refund_order", input, json!({"run": text, "case": text}))
        .await
        .expect(202);
    let mut olga = Browser::of(&app, text, &["approver", "operator", "auditor"]).await;

    let mut pages = vec![olga.page("/ui").await, olga.page(&page_of(&call)).await];
    assert_shows(&pages[1], &["<bdi>9007199254740993</bdi>"]);
    olga.submit(&format!("{}/approve", page_of(&call)), &[("reason", text)]).await.expect(303);
    pages.push(olga.page(&page_of(&call)).await);
    for page in pages {
        assert_shows(&page, &["&lt;i x=", "{{7*7}}"]);
        assert!(!page.contains("<i x") && !page.contains('\u{202e}'), "{page}");
        assert!(!page.contains(call.token()));
    }
    let timeline = olga.request(Method::GET, "/ui/timeline").query("run", text).await.expect(200);
    assert_shows(&timeline.text, &["Effect done"]);
    assert!(!timeline.text.contains("<i x"));
}

#[tokio::test]
async fn a_page_that_was_seen_is_sent_again_when_it_changes_on_any_replica() {
    let app = TestApp::start(SHOP).await;
    let mut browser = Browser::of(&app, "olga", &["operator"]).await;
    let replica = app.replica().await;
    browser.switch_to(&replica);
    let follow = |seen: &str| browser.request(Method::GET, "/ui").header("countersign-seen", seen);
    let empty = follow("").await.expect(200);
    let waiting = follow(empty.header("countersign-seen").unwrap()).spawn();

    let bot = app.key(&["orchestrator"]).await;
    bot.dispatch("get_order", json!({"id": "A-17"})).await.expect(200);
    ask(&app, "A-17").await;
    assert_shows(&waiting.await.unwrap().expect(200).text, &["(1) Approvals", "order A-17"]);
}

#[tokio::test]
async fn a_long_queue_comes_in_pages_oldest_first() {
    let app = TestApp::start(SHOP).await;
    let bot = app.key(&["orchestrator"]).await;
    for order in 0..27 {
        bot.dispatch("refund_order", json!({"id": format!("N{order}."), "amount": 1}))
            .await
            .expect(202);
    }
    let mut alice = Browser::of(&app, "alice", &["approver"]).await;
    let first = alice.page("/ui").await;
    assert_shows(&first, &["25+ requests", "N0.", "N24."]);
    let next = first.split_once("href=\"?after=").unwrap().1.split('"').next().unwrap();
    let second = alice.page(&format!("/ui?after={next}")).await;
    assert_shows(&second, &["2 more requests", "N25.", "N26."]);
    assert!(!first.contains("N25.") && !second.contains("N24."));

    for call in &bot.list("/calls", "calls").await[25..] {
        bot.post(&format!("/calls/{}/cancel", call["id"].as_str().unwrap()), json!({}))
            .await
            .expect(200);
    }
    let emptied = alice.page(&format!("/ui?after={next}")).await;
    assert!(emptied.contains("First page") && !emptied.contains("All clear"), "{emptied}");
}

#[tokio::test]
async fn a_timeline_shows_what_is_sealed_and_then_what_is_erased() {
    let app = TestApp::start(SHOP).await;
    let call = ask(&app, "secret-order").await;
    let mut auditor = Browser::of(&app, "ada", &["auditor", "operator"]).await;
    let sealed = auditor.page("/ui/timeline?run=r-1").await;
    assert_shows(
        &sealed,
        &["Confirmation issued", "args sealed", "preview sealed", "refund_order"],
    );
    assert!(
        !sealed.contains("secret-order")
            && !sealed.contains("alice")
            && !sealed.contains(" erased")
    );

    let erasure = app.admin.post("/erasures", json!({"user": "alice", "reason": "asked"})).await;
    assert_eq!(erasure["state"], "erased");
    let erased = auditor.page("/ui/timeline?run=r-1").await;
    assert_shows(&erased, &["args erased", "preview erased", "Confirmation cancelled"]);
    let page = auditor.page(&page_of(&call)).await;
    assert_shows(&page, &["has been erased", "refund_order"]);
    assert!(!page.contains("secret-order") && !page.contains("alice"));
}

#[tokio::test]
async fn each_role_gets_its_own_sections() {
    let app = TestApp::start(SHOP).await;
    let mut editor = Browser::of(&app, "eve", &["editor"]).await;
    assert_eq!(editor.get("/ui").await.header("location"), Some("/ui/tools"));
    let tools = editor.page("/ui/tools").await;
    assert_shows(&tools, &["Look up one order.", "Write, needs approval", "exclusiveMinimum"]);
    assert!(!tools.contains("href=\"/ui/halts\""));

    let mut alice = Browser::of(&app, "alice", &["approver"]).await;
    for path in ["/ui/tools", "/ui/halts", "/ui/in-doubt", "/ui/timeline?run=_org"] {
        alice.get(path).await.expect(403);
    }
    Browser::new(&app).sign_in(&app.admin.key, "/ui").await.expect(403);
}
