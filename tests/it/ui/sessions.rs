use http::Method;
use serde_json::json;

use super::{Browser, ask, assert_shows, page_of};
use crate::support::{SHOP, TestApp};

#[tokio::test]
async fn a_link_leads_through_sign_in_to_its_call() {
    let app = TestApp::start(SHOP).await;
    let call = ask(&app, "A-17").await;
    let link = call.str("/confirmation/url").strip_prefix(&app.url()).unwrap();
    let mut browser = Browser::new(&app);
    let sent = browser.get(link).await.expect(303);
    let form = browser.page(sent.header("location").unwrap()).await;
    assert_shows(&form, &[call.id()]);
    assert!(!form.contains("single sign-on"));

    let refused = browser.sign_in("not-a-key", link).await.expect(401);
    assert_shows(&refused.text, &["role=\"alert\"", call.id()]);
    let key = app.user_key("alice", &["approver"]).await.key;
    assert_eq!(browser.sign_in(&format!(" {key}\n"), link).await.header("location"), Some(link));
    assert_shows(&browser.page(link).await, &["Refund 40 EUR on order A-17"]);
    assert!(!browser.cookies.values().any(|value| value.contains(&key) || value.contains("alice")));

    browser.submit("/ui/sign-out", &[]).await.expect(303);
    browser.get(link).await.expect(303);
}

#[tokio::test]
async fn sign_in_leads_only_into_the_inbox() {
    let app = TestApp::start(SHOP).await;
    let key = app.key(&["operator"]).await.key;
    for next in
        ["https://example.com/ui", "//example.com/ui", "/ui/../keys", "/uix", "/ui/\r\nx: y"]
    {
        let answer = Browser::new(&app).sign_in(&key, next).await.expect(303);
        assert_eq!(answer.header("location"), Some("/ui"), "{next}");
    }
}

#[tokio::test]
async fn a_session_works_on_every_replica_until_its_key_is_revoked() {
    let app = TestApp::start(SHOP).await;
    let operator = app.key(&["operator"]).await;
    let mut browser = Browser::holding(&app, &operator).await;
    let replica = app.replica().await;
    browser.switch_to(&replica);
    let call = ask(&app, "A-17").await;
    browser.submit(&format!("{}/approve", page_of(&call)), &[]).await.expect(303);
    assert_eq!(app.upstream.count("POST"), 1);

    assert!(app.admin.delete(&format!("/keys/{}", operator.key_id)).await.status < 300);
    browser.get(&page_of(&call)).await.expect(303);
}

#[tokio::test]
async fn a_cookie_is_no_credential_elsewhere_or_once_changed() {
    let app = TestApp::start(SHOP).await;
    let mut browser = Browser::of(&app, "olga", &["operator"]).await;
    browser.get("/approvals").await.problem(401);
    for value in browser.cookies.values_mut().filter(|value| !value.is_empty()) {
        let other = if value.as_bytes()[60] == b'A' { "B" } else { "A" };
        value.replace_range(60..61, other);
    }
    browser.get("/ui").await.expect(303);
}

#[tokio::test]
async fn cookies_are_kept_from_scripts_other_sites_and_plain_http() {
    let app = TestApp::start(&format!("{SHOP}public_url: https://gate.example.com")).await;
    let key = app.key(&["operator"]).await.key;
    let answer = Browser::new(&app).sign_in(&key, "/ui").await.expect(303);
    let cookie = answer.header("set-cookie").unwrap();
    assert_shows(cookie, &["__Host-", "HttpOnly", "SameSite=Lax", "Secure", "Max-Age="]);
}

#[tokio::test]
async fn a_form_from_elsewhere_changes_nothing() {
    let app = TestApp::start(SHOP).await;
    let call = ask(&app, "A-17").await;
    let operator = app.key(&["operator"]).await;
    let browser = Browser::holding(&app, &operator).await;
    let foreign = Browser::holding(&app, &operator).await.csrf;
    let actions = ["approve", "deny", "reconcile"].map(|verb| format!("{}/{verb}", page_of(&call)));
    let others = ["/ui/halts", "/ui/halts/lift", "/ui/sign-out", "/ui/sign-in"];

    for path in actions.iter().map(String::as_str).chain(others) {
        let post = |csrf: &str| {
            let fields =
                [("csrf", csrf), ("tool", "*"), ("disposition", "landed"), ("key", &operator.key)];
            browser.request(Method::POST, path).form(&fields)
        };
        post("").await.expect(403);
        post(&foreign).await.expect(403);
        post(&browser.csrf).header("sec-fetch-site", "same-site").await.expect(403);
    }
    for path in &actions {
        browser.request(Method::GET, path).query("csrf", &browser.csrf).await.expect(405);
    }
    assert_eq!(operator.call(call.id()).await["status"], "pending");
    assert_eq!(operator.get("/halts").await["halts"], json!([]));
}

#[tokio::test]
async fn no_page_can_be_framed_cached_or_given_a_script() {
    let app = TestApp::start(SHOP).await;
    let mut browser = Browser::of(&app, "olga", &["operator"]).await;
    for path in ["/ui", "/ui/sign-in", "/ui/tools", "/ui/approvals/nothing", "/ui/nowhere"] {
        let page = browser.get(path).await;
        let policy = page.header("content-security-policy").unwrap();
        assert_shows(
            policy,
            &["default-src 'none'", "frame-ancestors 'none'", "form-action 'self'"],
        );
        assert!(!policy.contains("unsafe"));
        assert_eq!(page.header("x-frame-options"), Some("DENY"));
        assert_eq!(page.header("cache-control"), Some("no-store"));
        assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"), "{path}");
    }
}
