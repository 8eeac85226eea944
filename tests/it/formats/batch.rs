use serde_json::{Value, json};

use crate::support::{Answer, Client, Hold, Request, Response, SHOP, TestApp};

fn post(bot: &Client, format: &str, blocks: Value) -> Request {
    post_waiting(bot, format, blocks, 0)
}

fn post_waiting(bot: &Client, format: &str, blocks: Value, wait: u32) -> Request {
    let turn =
        json!({"format": format, "toolCalls": blocks, "run": "r", "user": "alice", "wait": wait});
    bot.post("/dispatch/batch", turn)
}

fn read(id: &str) -> Value {
    json!({"type": "tool_use", "id": id, "name": "get_order", "input": {"id": id}})
}

fn refund(id: &str, amount: u32) -> Value {
    json!({"type": "tool_use", "id": id, "name": "refund_order", "input": {"id": "A", "amount": amount}})
}

fn statuses(answer: &Response) -> Vec<&str> {
    answer["calls"]
        .as_array()
        .unwrap()
        .iter()
        .map(|call| call["status"].as_str().unwrap())
        .collect()
}

#[tokio::test]
async fn each_format_is_answered_in_its_own_shape_and_other_blocks_are_skipped() {
    let app = TestApp::start(SHOP).await;
    let bot = app.key(&["orchestrator"]).await;
    let (name, arguments, content) = ("get_order", r#"{"id":"A"}"#, r#"{"ok":true}"#);
    for (format, blocks, result) in [
        (
            "openai",
            json!([{"id": "c", "function": {"name": name, "arguments": arguments}}]),
            json!({"role": "tool", "tool_call_id": "c", "content": content}),
        ),
        (
            "openai-responses",
            json!([
                {"type": "reasoning", "id": "r", "summary": []},
                {"type": "function_call", "id": "item", "call_id": "c", "name": name, "arguments": arguments},
            ]),
            json!({"type": "function_call_output", "call_id": "c", "output": content}),
        ),
        (
            "anthropic",
            json!([{"type": "server_tool_use", "id": "s", "name": name, "input": {}}, read("c")]),
            json!({"type": "tool_result", "tool_use_id": "c", "content": content, "is_error": false}),
        ),
        (
            "gemini",
            json!([{"text": "One moment."}, {"functionCall": {"name": name, "args": {"id": "A"}}}]),
            json!({"functionResponse": {"name": name, "response": {"output": {"ok": true}}}}),
        ),
    ] {
        let answer = post(&bot, format, blocks).await.expect(200);
        assert_eq!(statuses(&answer), ["succeeded"]);
        assert_eq!(answer["toolResults"], json!([result]));
    }
    let words = post(&bot, "anthropic", json!([{"type": "text", "text": "Done."}])).await;
    assert_eq!(words.expect(200).json, json!({"calls": [], "toolResults": []}));
}

#[tokio::test]
async fn calls_run_side_by_side_and_are_answered_in_order() {
    let app = TestApp::start(SHOP).await;
    let hold = Hold::new();
    app.upstream.on("GET /orders/slow", Answer::json(json!("slow")).held(&hold));
    let bot = app.key(&["orchestrator"]).await;
    let answer = post(&bot, "anthropic", json!([read("slow"), read("quick")])).spawn();
    app.upstream.received(2).await;
    hold.release();
    let answer = answer.await.unwrap().expect(200);
    assert_eq!(answer.str("/toolResults/0/content"), "slow");
    assert_eq!(answer.str("/toolResults/1/tool_use_id"), "quick");
}

#[tokio::test]
async fn posting_a_turn_again_resumes_it_even_after_a_crash() {
    let app = TestApp::start(SHOP).await;
    let (bot, operator) = (app.key(&["orchestrator"]).await, app.key(&["operator"]).await);
    let turn = json!([read("a"), refund("b", 5), refund("c", 5)]);
    let first = post(&bot, "anthropic", turn.clone()).await.expect(202);
    assert_eq!(statuses(&first), ["succeeded", "pending", "pending"]);
    let told = first.str("/toolResults/1/content");
    assert!(told.contains("awaits approval") && told.contains("must not be repeated"), "{told}");
    assert!(!first["toolResults"].to_string().contains(first.str("/calls/1/confirmation/token")));

    app.restart().await;
    operator.approve(first.str("/calls/1/id")).await.expect(200);
    let second = post(&bot, "anthropic", turn.clone()).await.expect(202);
    assert_eq!(statuses(&second), ["succeeded", "succeeded", "pending"]);

    let denial = operator.deny(first.str("/calls/2/id")).json(&json!({"reason": "Once is enough"}));
    denial.await.expect(200);
    let last = post(&bot, "anthropic", turn).await.expect(200);
    assert_eq!(last["toolResults"][2]["is_error"], true);
    assert!(last.str("/toolResults/2/content").contains("Once is enough"));
    assert_eq!(app.upstream.count("POST"), 1);
}

#[tokio::test]
async fn a_waiting_turn_answers_when_its_calls_have_ended_or_the_time_is_up() {
    let app = TestApp::start(SHOP).await;
    let (bot, operator) = (app.key(&["orchestrator"]).await, app.key(&["operator"]).await);
    let turn = json!([refund("a", 5), read("b")]);
    let open = post_waiting(&bot, "anthropic", turn.clone(), 1).await.expect(202);
    assert!(open["calls"][0]["confirmation"]["token"].is_string());

    let waiting = post_waiting(&bot, "anthropic", turn, 60).spawn();
    app.upstream.received(2).await;
    operator.approve(open.str("/calls/0/id")).await.expect(200);
    assert_eq!(statuses(&waiting.await.unwrap().expect(200)), ["succeeded", "succeeded"]);
}

#[tokio::test]
async fn what_the_model_got_wrong_fails_that_call_alone_and_digits_survive() {
    let app = TestApp::start(SHOP).await;
    let digits = r#"{"n":123456789012345678901234567890,"f":1.10}"#;
    app.upstream.on("GET", Answer::bytes("application/json", digits));
    let turn = r#"{"format": "gemini", "user": "alice", "toolCalls": [
        {"functionCall": {"name": "no such tool"}},
        {"functionCall": {"name": "refund_order", "args": {"id": "A", "amount": 1, "amount": 99}}},
        {"functionCall": {"name": "get_order", "args": "{\"id\": \"A"}},
        {"function_call": {"id": "", "name": "get_order", "args": {"id": "A"}}}]}"#;
    let bot = app.key(&["orchestrator"]).await;
    let answer = bot.post_raw("/dispatch/batch", turn).await.expect(200);
    for (place, code) in ["unavailable", "invalid_input", "invalid_input"].iter().enumerate() {
        let error = answer.str(&format!("/toolResults/{place}/functionResponse/response/error"));
        assert!(error.contains(code), "{error}");
    }
    assert!(answer.text.contains(&format!(r#""output":{digits}"#)), "{answer:?}");
}

#[tokio::test]
async fn a_turn_that_cannot_be_read_runs_nothing() {
    let app = TestApp::start(SHOP).await;
    let bot = app.key(&["orchestrator"]).await;
    for (block, cause) in [
        (json!("text"), "toolCalls[1]"),
        (json!({"type": "tool_use", "name": "get_order"}), "`id`"),
        (json!({"functionCall": {"name": "get_order"}}), "format `gemini`"),
        (json!({"type": "message", "role": "assistant", "content": [read("b")]}), "whole message"),
        (json!({"message": {"tool_calls": [{"type": "function"}]}}), "whole message"),
        (json!({"content": {"parts": [{"functionCall": {}}]}}), "whole message"),
        (refund("a", 5), "same id"),
        (read(&"x".repeat(257)), "limits.name_bytes"),
    ] {
        let refused = post(&bot, "anthropic", json!([read("a"), block])).await;
        assert_eq!(refused.problem(422), "invalid_request");
        assert!(refused.str("/detail").contains(cause), "{refused:?}");
    }
    let editor = app.key(&["editor"]).await;
    assert_eq!(post(&editor, "anthropic", json!([])).await.problem(403), "forbidden");
    assert_eq!(app.upstream.count(""), 0);
}

#[tokio::test]
async fn an_id_cannot_be_reused_for_another_write() {
    let app = TestApp::start(SHOP).await;
    let bot = app.key(&["orchestrator"]).await;
    let twice = post(&bot, "anthropic", json!([refund("a", 5), refund("a", 5)])).await.expect(202);
    assert_eq!(twice["calls"][0]["id"], twice["calls"][1]["id"]);
    let changed = post(&bot, "anthropic", json!([refund("a", 500)])).await;
    assert_eq!(changed.problem(422), "idempotency_mismatch");
}
