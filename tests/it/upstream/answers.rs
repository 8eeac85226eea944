//! What an upstream's answer, or its silence, means for a call.

use futures_util::future::join_all;
use serde_json::json;

use super::{Gate, PLAIN, config, outcome};
use crate::support::{Answer, free_port};

#[tokio::test]
async fn a_write_fails_after_a_4xx_and_is_in_doubt_after_any_other_refusal() {
    let gate = Gate::start(&config(PLAIN)).await;
    for (status, code, retryable) in [
        (302, "failed", false),
        (307, "failed", false),
        (400, "failed", false),
        (401, "forbidden", false),
        (403, "forbidden", false),
        (404, "failed", false),
        (429, "unavailable", true),
        (500, "failed", true),
        (503, "unavailable", true),
    ] {
        let answer = Answer::json(json!({ "why": "closed" })).status(status);
        gate.upstream().on("", answer.header("location", "/elsewhere"));
        let read = gate.run("get", json!({})).await;
        assert_eq!(outcome(&read), ("failed", code), "{status}");
        assert_eq!(read["error"]["retryable"], retryable, "{status}");
        let message = read.str("/error/message");
        assert!(
            message.contains(&status.to_string()) && (status < 400 || message.contains("closed"))
        );

        let write = gate.run("post", json!({ "status": status })).await;
        let expected = if status / 100 == 4 { ("failed", code) } else { ("in_doubt", "in_doubt") };
        assert_eq!(outcome(&write), expected, "{status}");
    }
    let sent = |prefix| gate.upstream().count(prefix);
    assert_eq!((sent("GET /things"), sent("POST /things"), sent("")), (9, 9, 18));
}

#[tokio::test]
async fn a_write_to_an_upstream_that_is_down_certainly_failed() {
    let gate =
        Gate::start(&config(&format!("{{ url: 'http://127.0.0.1:{}' }}", free_port()))).await;
    for tool in ["get", "post"] {
        let call = gate.run(tool, json!({})).await;
        assert_eq!(outcome(&call), ("failed", "unavailable"));
        assert_eq!(call["error"]["retryable"], true);
    }
}

#[tokio::test]
async fn after_a_broken_connection_a_read_is_tried_once_more_and_a_write_never() {
    let gate = Gate::start(&config(PLAIN)).await;
    gate.sent("post", json!({ "opens": "a connection to reuse" })).await;
    gate.upstream().next("", [Answer::hang_up()]);
    assert_eq!(gate.run("post", json!({})).await["status"], "in_doubt");
    assert_eq!(gate.upstream().count("POST"), 2);

    gate.upstream().next("", [Answer::hang_up()]);
    assert_eq!(gate.run("get", json!({})).await["status"], "succeeded");
    gate.upstream().on("", Answer::hang_up());
    assert_eq!(outcome(&gate.run("get", json!({})).await), ("failed", "unavailable"));
    assert_eq!(gate.upstream().count("GET"), 4);
}

#[tokio::test]
async fn any_body_becomes_valid_json_and_is_recorded() {
    let gate = Gate::start(&config(PLAIN)).await;
    let json = |body: &[u8]| Answer::bytes("application/json", body);
    for (answer, data) in [
        (json(b"{\"a\":\"\xff\"}"), json!({ "a": "\u{fffd}" })),
        (json(br#"["\ud800", "a\u0000b"]"#), json!(["\u{fffd}", "a\0b"])),
        (json(b"\xef\xbb\xbf[1]"), json!([1])),
        (json(b"{\"cut\":"), json!("{\"cut\":")),
        (Answer::bytes("text/plain", "all \"done\"\n"), json!("all \"done\"\n")),
        (Answer::empty(204), json!(null)),
    ] {
        gate.upstream().on("", answer);
        for tool in ["get", "post"] {
            let call = gate.run(tool, json!({})).await;
            assert_eq!((&call["status"], &call["data"]), (&json!("succeeded"), &data));
        }
    }
    let auditor = gate.app.key(&["auditor"]).await;
    assert_eq!(auditor.list("/journal?kind=EffectDone", "records").await.len(), 12);

    let digits = "[123456789012345678901234567890,1.10]";
    gate.upstream().on("", json(digits.as_bytes()));
    assert!(gate.run("get", json!({})).await.text.contains(digits));
}

#[tokio::test]
async fn a_result_at_the_cap_passes_and_one_byte_more_is_withheld() {
    let gate = Gate::start(&config(PLAIN)).await;
    for (length, withheld) in [(65_536, false), (65_537, true)] {
        let text = json!("x".repeat(length - 2));
        gate.upstream().on("", Answer::json(text.clone()));
        let call = gate.run("get", json!({})).await;
        assert_eq!((&call["truncated"], call["data"] == text), (&json!(withheld), !withheld));
    }
}

#[tokio::test]
async fn a_body_that_never_ends_or_breaks_off_fails_a_read_but_not_a_write_that_happened() {
    let gate = Gate::start(&(config(PLAIN) + "limits: { upstream_response_bytes: 200000 }")).await;
    let reader = gate.app.key(&["orchestrator"]).await;
    let too_long = "limits.upstream_response_bytes";
    for (answer, code, cause) in [
        (Answer::endless(), "failed", too_long),
        (Answer::bytes("text/plain", vec![b'x'; 200_001]), "failed", too_long),
        (Answer::cut_off("[1,"), "unavailable", "broke off"),
    ] {
        gate.upstream().on("", answer);
        let read = gate.run("get", json!({})).await;
        assert_eq!(outcome(&read), ("failed", code));
        assert!(read.str("/error/message").contains(cause), "{read:?}");

        let write = gate.run("post", json!({})).await;
        assert_eq!(write["status"], "succeeded");
        let note = write.str("/data/note");
        assert!(note.contains(cause) && note.contains("must not be repeated"), "{note}");
        assert_eq!(write["truncated"], true);
        assert_eq!(reader.call(write.id()).await.json, write.json);
        assert_eq!(reader.get(&format!("/calls/{}/result", write.id())).await.problem(410), "gone");
    }
    assert_eq!(gate.upstream().count("POST"), 3);
    assert_eq!(gate.app.verify().await.matches(r#""lost":true"#).count(), 3);
}

#[tokio::test]
async fn large_results_that_do_not_fit_in_memory_together_take_turns() {
    let limits = "limits: { upstream_response_bytes: 1000000, in_flight_bytes: 9000000 }";
    let gate = Gate::start(&(config(PLAIN) + limits)).await;
    gate.upstream().on("", Answer::bytes("text/plain", vec![b'x'; 700_000]));
    for call in join_all((0..4).map(|_| gate.run("get", json!({})))).await {
        assert_eq!((outcome(&call), &call["truncated"]), (("succeeded", ""), &json!(true)));
    }
}
