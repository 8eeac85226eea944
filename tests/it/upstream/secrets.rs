//! An upstream's secrets reach the upstream and nothing else.

use serde_json::json;

use super::{Gate, config, outcome};
use crate::support::{Answer, TestApp, Upstream, free_port};

const TOKEN: &str = "hush/token+0123=";

#[tokio::test]
async fn a_secret_that_the_upstream_echoes_is_masked() {
    let upstream = r#"{
        url: "${UPSTREAM}/${PREFIX}?code=${CODE}",
        headers: { Authorization: "Bearer ${TOKEN}", X-Api-Key: hush-written-in-place } }"#;
    let builder = TestApp::builder(&config(upstream)).env("RUST_LOG", "trace");
    let builder = builder.env("TOKEN", TOKEN).env("PREFIX", "hush-prefix").env("CODE", "hush-code");
    let gate = Gate::of(builder).await;
    gate.upstream().rule(|request| {
        let headers = ["authorization", "x-api-key"].map(|name| request.header(name));
        let echo = json!({ "target": request.target, "headers": headers }).to_string();
        let status = request.header("idempotency-key").map_or(200, |_| 400);
        Some(
            Answer::bytes("application/json", echo.replace('/', "\\/").replace('=', "\\u003d"))
                .status(status),
        )
    });

    let read = gate.run("get", json!({})).await;
    let masked = json!({ "target": "/[redacted]/things?code=[redacted]", "headers": ["[redacted]", "[redacted]"] });
    assert_eq!(read["data"], masked);
    let write = gate.run("post", json!({})).await;
    assert!(write.str("/error/message").contains("[redacted]"));

    let received = &gate.upstream().requests()[0];
    assert_eq!(received.target, "/hush-prefix/things?code=hush-code");
    assert_eq!(received.header("authorization"), Some(&*format!("Bearer {TOKEN}")));
    let metrics = gate.app.admin.get("/metrics").await.expect(200);
    let tools = gate.alice.get("/tools").await.expect(200);
    for text in [write.text, metrics.text, tools.text, gate.app.logs()] {
        assert!(!text.contains("hush"), "{text}");
    }
}

#[tokio::test]
async fn a_secret_in_the_url_is_not_in_the_error_of_a_failed_connection() {
    let url = format!(
        "http://shop:hush-word@127.0.0.1:{}/hush-0123456789abcdef?key=hush-key",
        free_port()
    );
    let builder = TestApp::builder(&config("{ url: '${URL}' }")).env("URL", url);
    let gate = Gate::of(builder.env("RUST_LOG", "trace")).await;
    let call = gate.run("get", json!({})).await;
    assert_eq!(outcome(&call), ("failed", "unavailable"));
    assert!(!call.text.contains("hush") && !gate.app.logs().contains("hush"));
}

#[tokio::test]
async fn a_login_in_the_url_is_sent_as_basic_and_links_to_the_upstream_stay_whole() {
    let mock = Upstream::start();
    let link = format!("{}/api/v2/things/7", mock.url());
    mock.on("", Answer::json(json!([link, "c2hvcDpwQHNzd29yZA==", "p@ssword"])));
    let url = format!("http://shop:p%40ssword@{}/api/v2", mock.address);
    let gate = Gate::of(TestApp::builder(&config("{ url: '${URL}' }")).env("URL", url)).await;
    assert_eq!(gate.run("get", json!({})).await["data"], json!([link, "[redacted]", "[redacted]"]));
    assert_eq!(mock.requests()[0].header("authorization"), Some("Basic c2hvcDpwQHNzd29yZA=="));
}

#[tokio::test]
async fn a_new_secret_voids_no_approval_but_a_new_address_does() {
    let upstream = |url: &str, key: &str| {
        config(&format!("{{ url: '{url}?api_key={key}', headers: {{ X-Token: {key} }} }}"))
    };
    let gate = Gate::start(&upstream("${UPSTREAM}/a", "first-key")).await;
    for (url, expected) in
        [("${UPSTREAM}/a", ("succeeded", "")), ("${UPSTREAM}/b", ("failed", "unavailable"))]
    {
        let call = gate.alice.dispatch("post", json!({ "to": url })).await.expect(202);
        gate.app.workspace.write("countersign.yaml", upstream(url, "second-key"));
        gate.app.terminate().await;
        gate.app.restart().await;
        assert_eq!(outcome(&gate.alice.approve(call.id()).await), expected);
    }
    let targets: Vec<_> = gate.upstream().requests().into_iter().map(|it| it.target).collect();
    assert_eq!(targets, ["/a/things?api_key=second-key"]);
}
