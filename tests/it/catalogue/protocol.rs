//! What holds on every route: problem documents, lenient bodies, CORS and request ids.

use http::Method;
use serde_json::json;

use crate::gate::desk::{Desk, succeeded};
use crate::support::{SHOP, TestApp};

#[tokio::test]
async fn every_refusal_is_a_problem_document_that_names_its_cause() {
    let desk = Desk::open().await;
    let (bot, long) = (&desk.bot, "x".repeat(257));
    let raw = |body: &[u8]| bot.post_raw("/dispatch", body);
    let with = |fields| bot.dispatch_with("search", json!({}), fields);
    let (malformed, invalid) = ((400, "malformed_request"), (422, "invalid_request"));
    let cases = [
        (bot.get("/nowhere"), (404, "not_found"), "route"),
        (bot.get("/docs/nowhere"), (404, "not_found"), "route"),
        (bot.delete("/dispatch"), (405, "method_not_allowed"), "method"),
        (desk.anonymous().get("/tools"), (401, "unauthenticated"), "Bearer"),
        (bot.get("/keys"), (403, "forbidden"), "admin"),
        (bot.call("not-an-id"), (404, "not_found"), ""),
        (bot.get("/runs/a%00b"), (404, "not_found"), ""),
        (raw(br#"{"tool": "sea"#), malformed, "JSON"),
        (raw(b"tool=search"), malformed, "JSON"),
        (raw(br#"{"tool": "search", "user": "a"} {}"#), malformed, "JSON"),
        (raw(b"{\"tool\": \"search\", \"user\": \"\xff\"}"), malformed, ""),
        (raw(br#"["search", null, "alice"]"#), invalid, ""),
        (raw(br#"{"user": "alice"}"#), invalid, "tool"),
        (raw(br#"{"tool": "search"}"#), invalid, "user"),
        (raw(br#"{"tool": "search", "user": "a", "user": "b"}"#), invalid, "user"),
        (with(json!({"idempotency_key": "k"})), invalid, "idempotency_key"),
        (with(json!({"idempotencyKey": "a"})).header("idempotency-key", "b"), invalid, "differ"),
        (with(json!({"user": ""})), invalid, "user"),
        (with(json!({"user": long})), invalid, "name_bytes"),
        (with(json!({"run": long})), invalid, "name_bytes"),
        (with(json!({"case": long})), invalid, "name_bytes"),
        (with(json!({"run": "a\0b"})), invalid, "run"),
        (with(json!({"run": "_org"})), invalid, "_org"),
        (with(json!({"step": "free text, in the clear"})), invalid, "step"),
        (with(json!({"epoch": -1})), invalid, "epoch"),
        (bot.get("/calls?limit=0"), invalid, "limit"),
        (bot.get("/calls?limit=1001"), invalid, "limit"),
        (bot.get("/calls?after=nonsense"), invalid, "after"),
        (bot.get("/calls?status=done"), invalid, "status"),
        (bot.get("/tools?effect=both"), invalid, "effect"),
        (bot.get("/calls?limit=1&staus=pending"), invalid, "`staus`. It takes `status`, "),
        (bot.get("/me?verbose"), invalid, "`verbose`"),
        (bot.post("/dispatch?run=r", json!({"tool": "search", "user": "a"})), invalid, "the body"),
        (bot.post("/mcp?agnet=support", json!({})), invalid, "`agnet`"),
        (desk.anonymous().get("/calls?staus=pending"), (401, "unauthenticated"), "Bearer"),
        (bot.get("/keys?limt=1"), (403, "forbidden"), "admin"),
    ];
    let mut wrong = Vec::new();
    for (request, (status, code), cause) in cases {
        let answer = request.await;
        let is_right = answer.status == status
            && answer.problem(status) == code
            && answer["status"] == status
            && answer["title"].is_string()
            && answer.str("/detail").contains(cause);
        if !is_right {
            wrong.push(format!("wanted {code} about `{cause}`: {answer:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(bot.delete("/dispatch").await.header("allow"), Some("POST"));
    assert_eq!(desk.upstream.count(""), 0);
}

#[tokio::test]
async fn a_body_is_read_as_people_send_it() {
    let desk = Desk::open().await;
    let body =
        "{\r\n  \"tool\": \"search\",\r\n  \"user\": \"Zoë\",\r\n  \"input\": {\r\n}\r\n}\r\n";
    let post = |body: &str| desk.bot.post_raw("/dispatch", body);
    for request in [
        post(body),
        post(body).header("content-type", "application/x-www-form-urlencoded"),
        post(body).header("content-type", "application/json; charset=utf-8"),
        post(&format!("\u{feff}{body}")),
    ] {
        assert_eq!(succeeded(request.await)["user"], "Zoë");
    }
    let lower_case = format!("bearer {}", desk.bot.key);
    desk.anonymous().get("/me").header("authorization", &lower_case).await.expect(200);
}

#[tokio::test]
async fn only_the_listed_origins_may_call_from_a_browser() {
    let ours = "https://editor.example.com";
    let app = TestApp::start(&format!("{SHOP}cors_origins: [{ours}]")).await;
    let preflight = |origin| {
        (app.anonymous().request(Method::OPTIONS, "/agents/support").header("origin", origin))
            .header("access-control-request-method", "PUT")
            .header("access-control-request-headers", "authorization,content-type,if-match")
    };
    let allowed = preflight(ours).await;
    let says = |name, part| allowed.header(name).is_some_and(|value| value.contains(part));
    assert!(
        says("access-control-allow-origin", ours) && says("access-control-allow-methods", "PUT")
    );
    for header in ["authorization", "content-type", "if-match"] {
        assert!(says("access-control-allow-headers", header), "{:?}", allowed.headers);
    }
    assert_eq!(allowed.header("access-control-allow-credentials"), None);
    let foreign = preflight("https://editor.example.org").await;
    assert_eq!(foreign.header("access-control-allow-origin"), None);

    let refused = app.anonymous().get("/tools").header("origin", ours).await.expect(401);
    assert_eq!(refused.header("access-control-allow-origin"), Some(ours));
    assert!(refused.header("access-control-expose-headers").unwrap().contains("etag"));
}

#[tokio::test]
async fn the_operational_pages_need_no_credential_and_every_answer_has_an_id() {
    let app = TestApp::start(SHOP).await;
    let anyone = app.anonymous();
    for path in ["/healthz", "/readyz?probe=1", "/openapi.json"] {
        anyone.get(path).await.expect(200);
    }
    let docs = anyone.get("/docs").await;
    let docs = anyone.get(docs.header("location").unwrap_or("/docs")).await.expect(200);
    assert!(docs.text.contains("swagger-ui") && !docs.text.contains("https://"), "{docs:?}");

    let answers = [anyone.get("/tools").await, anyone.get("/nowhere").await];
    let [first, second] = answers.each_ref().map(|answer| answer.header("x-request-id").unwrap());
    assert_ne!(first, second);
    app.logged(first).await;
}
