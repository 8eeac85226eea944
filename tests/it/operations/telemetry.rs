use serde_json::json;

use crate::gate::desk::Desk;
use crate::support::{Answer, SHOP, TestApp, Upstream, until};

const TRACE: &str = "0af7651916cd43dd8448eb211c80319c";
const PARENT: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

/// Puts `private` everywhere that a caller or an upstream can.
async fn say_private_things(app: &TestApp) {
    let bot = app.user_key("private", &["orchestrator", "approver"]).await;
    app.upstream
        .next("GET", [Answer::json(json!("private")), Answer::json(json!("private")).status(500)]);
    for tool in ["get_order", "get_order", "private"] {
        bot.dispatch(tool, json!({"id": "private"}))
            .header("traceparent", PARENT)
            .await
            .expect(200);
    }
    let (input, key) =
        (json!({"id": "private", "amount": 1}), json!({"idempotencyKey": "private"}));
    let write = bot.dispatch_with("refund_order", input, key).await.expect(202);
    bot.approve(write.id()).json(&json!({"reason": "private"})).await.expect(200);
    bot.get("/calls?user=private").await.expect(200);
    bot.get("/private").await.expect(404);
    bot.post_raw("/dispatch", r#"{"epoch": "private"}"#).await.expect(422);
    bot.with_key("private").get("/me").await.expect(401);
}

#[tokio::test]
async fn metrics_count_calls_by_tool_and_outcome_with_no_label_from_a_caller() {
    let app = TestApp::start(SHOP).await;
    say_private_things(&app).await;
    let bot = app.key(&["orchestrator"]).await;
    let refund = |amount: u32| bot.dispatch("refund_order", json!({"id": "A", "amount": amount}));
    let (lost, _, _) = (refund(1).await, refund(2).await, refund(3).await);
    app.upstream.on("POST", Answer::hang_up());
    app.key(&["operator"]).await.approve(lost.id()).await.expect(200);

    let scrape = async || app.anonymous().get("/metrics").await.expect(200).text;
    let gauges = ["\ncountersign_calls_pending 2\n", "\ncountersign_calls_in_doubt 1\n"];
    until("open calls are counted", async || {
        let metrics = scrape().await;
        gauges.iter().all(|gauge| metrics.contains(gauge))
    })
    .await;
    let metrics = scrape().await;
    for sample in [
        r#"countersign_calls_total{tool="get_order",outcome="succeeded"} 1"#,
        r#"countersign_calls_total{tool="get_order",outcome="failed"} 1"#,
        r#"countersign_calls_total{tool="(unknown)",outcome="failed"} 1"#,
        r#"countersign_calls_total{tool="refund_order",outcome="succeeded"} 1"#,
        r#"countersign_calls_total{tool="refund_order",outcome="in_doubt"} 1"#,
        r#"countersign_call_duration_seconds_count{tool="get_order"} 2"#,
        r#"countersign_requests_refused_total{code="unauthenticated"} 1"#,
    ] {
        assert!(metrics.lines().any(|line| line == sample), "{sample} is not in:\n{metrics}");
    }
    assert!(metrics.contains("countersign_commit_batch_size_bucket"));
    assert!(!metrics.contains("private") && !metrics.contains("acme"), "{metrics}");
}

#[tokio::test]
async fn calls_that_end_without_running_are_counted_once() {
    let desk = Desk::open().await;
    desk.bot.dispatch("send_soon", json!({})).await.expect(202);
    let withdrawn = desk.propose(json!({}), json!({})).await;
    desk.bot.post(&format!("/calls/{}/cancel", withdrawn.id()), json!({})).await.expect(200);
    desk.propose(json!({}), json!({"user": "bob"})).await;
    desk.admin.post("/erasures", json!({"user": "bob", "reason": "They asked."})).await.expect(200);

    let scrape = async || desk.anonymous().get("/metrics").await.expect(200).text;
    let expired = r#"countersign_calls_total{tool="send_soon",outcome="expired"} 1"#;
    until("the sweeper's call is counted", async || scrape().await.contains(expired)).await;
    let metrics = scrape().await;
    let cancelled = r#"countersign_calls_total{tool="send",outcome="cancelled"} 2"#;
    assert!(metrics.contains(cancelled), "{metrics}");
}

#[tokio::test]
async fn the_most_verbose_log_is_json_with_request_ids_and_no_callers_data() {
    let app =
        TestApp::builder(SHOP).env("RUST_LOG", "trace,hyper_util=trace,sqlx=trace").start().await;
    say_private_things(&app).await;
    let refused = app.admin.get("/tools").await.expect(403);
    app.logged(refused.header("x-request-id").unwrap()).await;
    app.terminate().await;

    let (logs, lines) = (app.logs(), app.log_lines());
    assert_eq!(lines.len(), logs.lines().count(), "{logs}");
    assert!(lines.iter().all(|line| line["target"].as_str().unwrap().starts_with("countersign")));
    for secret in ["private", &app.admin.key, &app.master_key] {
        assert!(!logs.contains(secret), "{logs}");
    }
}

#[tokio::test]
async fn a_valid_traceparent_reaches_the_upstream() {
    let app = TestApp::start(SHOP).await;
    let bot = app.key(&["orchestrator"]).await;
    for sent in [PARENT, "00-alice"] {
        bot.dispatch("get_order", json!({"id": "A"})).header("traceparent", sent).await.expect(200);
    }
    let write = bot.dispatch("refund_order", json!({"id": "A", "amount": 1})).await;
    app.key(&["operator"])
        .await
        .approve(write.id())
        .header("traceparent", PARENT)
        .await
        .expect(200);
    let requests = app.upstream.requests();
    let passed: Vec<_> = requests.iter().map(|request| request.header("traceparent")).collect();
    assert_eq!(passed, [Some(PARENT), None, Some(PARENT)]);
}

#[tokio::test]
async fn exported_spans_join_the_callers_trace_and_hold_no_callers_data() {
    let collector = Upstream::start();
    collector.on("", Answer::empty(200));
    let app =
        TestApp::builder(SHOP).env("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url()).start().await;
    say_private_things(&app).await;
    assert!(app.terminate().await.success());

    let passed = app.upstream.requests()[0].header("traceparent").unwrap().to_owned();
    let span = passed.strip_prefix(&format!("00-{TRACE}-")).unwrap().strip_suffix("-01").unwrap();
    assert_ne!(passed, PARENT);
    assert!(collector.count("POST /v1/traces") > 0);
    let exported: Vec<u8> =
        collector.requests().into_iter().flat_map(|export| export.body).collect();
    let holds = |bytes: &[u8]| memchr::memmem::find(&exported, bytes).is_some();
    assert!(holds(&hex::decode(TRACE).unwrap()) && holds(&hex::decode(span).unwrap()));
    assert!(holds(b"/dispatch") && !holds(b"private"));
}

#[tokio::test]
async fn readiness_follows_the_database_and_liveness_does_not() {
    let app = TestApp::builder(SHOP).proxied().start().await;
    let probe = app.anonymous();
    probe.get("/readyz").await.expect(200);
    app.proxy().refuse();
    until("the service is not ready", async || probe.get("/readyz").await.status == 503).await;
    probe.get("/healthz").await.expect(200);
    probe.get("/metrics").await.expect(200);
    app.proxy().restore();
    until("the service is ready again", async || probe.get("/readyz").await.status == 200).await;
}
