//! What a model sends: read once, exactly, or refused as a result.

use serde_json::json;

use super::desk::{Desk, ending, find, succeeded};
use crate::support::Answer;

#[tokio::test]
async fn an_absent_or_quoted_input_is_an_object() {
    let desk = Desk::open().await;
    succeeded(desk.bot.post("/dispatch", json!({"tool": "search", "user": "alice"})).await);
    for input in ["null", r#""""#, "{}", r#""{}""#, r#""{\"q\": 1}""#] {
        succeeded(desk.dispatch_text("search", input).await);
    }
    let bodies: Vec<_> = desk.upstream.requests().iter().map(|it| it.text().to_owned()).collect();
    assert_eq!(bodies, ["{}", "{}", "{}", "{}", "{}", r#"{"q":1}"#]);
}

#[tokio::test]
async fn what_the_model_got_wrong_is_a_recorded_result_and_nothing_is_sent() {
    let desk = Desk::open().await;
    let deep = format!(r#"{{"a":{}{}}}"#, "[".repeat(500), "]".repeat(500));
    let cases = [
        ("send", r#""{\"to\": \"x""#, "JSON"),
        ("send", "[]", "object"),
        ("send", "7", "object"),
        ("send", r#""NaN""#, "JSON"),
        ("search", r#""{\"a\": NaN}""#, "JSON"),
        ("search", r#""{} {}""#, "JSON"),
        ("send", r#"{"a":1,"a":2}"#, "repeated"),
        ("send", r#"{"a":{"b":1,"\u0062":2}}"#, "repeated"),
        ("send", r#"{"n":123456789012345678901234567890}"#, "exactly"),
        ("send", r#"{"n":0.12345678901234567890123}"#, "exactly"),
        ("send", r#"{"n":1e999}"#, "number"),
        ("send", &deep, "json_depth"),
        ("refund_order", r#"{"id":"A","amount":"5000"}"#, "amount"),
        ("refund_order", r#"{"id":"A","amount":1,"Amount":9999}"#, "Amount"),
        ("refund_order", r#"{"id":"A"}"#, "amount"),
        ("get_order", "{}", "id"),
    ];
    for (tool, input, hint) in cases {
        let call = desk.dispatch_text(tool, input).await;
        assert_eq!(ending(&call), ("failed", "invalid_input"), "{input}");
        assert!(call.str("/error/message").contains(hint), "{input}: {call:?}");
        assert!(call["confirmation"].is_null(), "{call:?}");
        assert_eq!(desk.bot.call(call.id()).await["error"], call["error"]);
    }
    for tool in ["no_such_tool", "not a name!", ""] {
        let call = desk.bot.dispatch(tool, json!({})).await;
        assert_eq!(ending(&call), ("failed", "unavailable"));
        assert_eq!(desk.kinds(&format!("call={}", call.id())).await, ["EffectFailed"]);
    }
    assert_eq!(desk.upstream.count(""), 0);
    assert!(desk.operator.list("/approvals", "approvals").await.is_empty());
    desk.verify().await;
}

#[tokio::test]
async fn numbers_keep_their_digits_everywhere() {
    let desk = Desk::open().await;
    let result = r#"{"n":123456789012345678901234567890,"x":1.10,"e":1E400}"#;
    desk.upstream.on("", Answer::bytes("application/json", result));
    let input = r#"{"n":9007199254740993}"#;
    let call = desk.dispatch_text("send", input).await.expect(202);
    let neighbour = desk.dispatch_text("send", r#"{"n":9007199254740992}"#).await.expect(202);
    assert_ne!(call.id(), neighbour.id());
    assert_eq!(call["confirmation"]["details"][0]["value"], "9007199254740993");

    let answers = [
        desk.operator.approve(call.id()),
        desk.bot.call(call.id()),
        desk.bot.get("/calls"),
        desk.open_records(json!({"call": call.id()})),
    ];
    for request in answers {
        let answer = request.await.expect(200);
        assert!(answer.text.contains(input) && answer.text.contains(result), "{answer:?}");
    }
    assert_eq!(desk.upstream.requests()[0].text(), input);
}

#[tokio::test]
async fn odd_text_and_what_looks_sealed_is_ordinary_data() {
    let desk = Desk::open().await;
    let texts = ["a\0b", "$sealed:AAAA", "'; -- \"\\ é\u{1f600}\r\n"];
    let values = [json!({"a\0": "a\0b"}), json!({"$sealed": "AAAA"}), json!({"t": texts[2]})];
    for (text, value) in texts.into_iter().zip(values) {
        desk.upstream.on("", Answer::json(value.clone()));
        let user = text.replace('\0', "");
        let call = desk.propose(value.clone(), json!({"user": user, "idempotencyKey": text})).await;
        let approve = format!("/approvals/{}/approve", call.id());
        succeeded(desk.operator.post(&approve, json!({"reason": text})).await);
        assert_eq!(desk.upstream.requests().pop().unwrap().json(), value);

        let done = desk.bot.call(call.id()).await;
        assert_eq!([&done["input"], &done["data"]], [&value; 2]);
        assert_eq!(
            [done.str("/user"), done.str("/confirmation/decisions/0/reason")],
            [&user, text]
        );
        let opened = desk.opened(json!({"user": user})).await;
        assert_eq!(find(&opened, "EffectStarted")["args"], value);
        assert_eq!(find(&opened, "EffectDone")["output"], value);
        assert_eq!(find(&opened, "ConfirmationApproved")["reason"], text);
    }
    desk.verify().await;
}
