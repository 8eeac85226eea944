//! `POST /journal/open`.

use serde_json::{Value, json};

use crate::gate::desk::{Desk, column, find};

#[tokio::test]
async fn opening_is_recorded_with_its_reason_and_gives_only_what_was_selected() {
    let desk = Desk::open().await;
    let call = desk.write(json!({"to": "Ana"}), json!({"run": "a", "case": "c"})).await;
    desk.read(json!({}), json!({"run": "b", "case": "c", "user": "bob"})).await;
    desk.read(json!({}), json!({"run": "d"})).await;
    for (selection, query) in [
        (json!({"run": "a"}), "run=a".to_owned()),
        (json!({"case": "c"}), "case=c".to_owned()),
        (json!({"call": call.id()}), format!("call={}", call.id())),
        (json!({"user": "bob"}), "run=b".to_owned()),
    ] {
        let opened = desk.opened(selection).await;
        assert_eq!(column(&opened, "id"), column(&desk.journal(&query).await, "id"), "{query}");
        assert!(!json!(opened).to_string().contains("$sealed"), "{opened:#?}");
    }
    let opened = desk.opened(json!({"user": "alice"})).await;
    assert_eq!(find(&opened, "ConfirmationIssued")["args"], json!({"to": "Ana"}));
    assert_eq!(find(&opened, "ConfirmationIssued")["preview"]["title"], "Send it");
    assert_eq!(opened.last().unwrap()["run"], "d");
    let case = desk.opened(json!({"case": "c"})).await;
    assert_eq!(column(&case[3..], "onBehalfOf"), ["alice", "bob", "bob"]);

    for bad in [json!({"run": "a"}), json!({"run": "a", "reason": " "}), json!({"reason": "all"})] {
        desk.admin.post("/journal/open", bad).await.problem(422);
    }
    let org = desk.opened(json!({"run": "_org"})).await;
    let glass = org.iter().filter(|record| record["kind"] == "BreakGlass");
    assert_eq!(column(glass, "reason"), ["a complaint"; 7]);
}

#[tokio::test]
async fn an_envelope_opens_only_in_its_own_record_and_field() {
    let desk = Desk::open().await;
    let mut calls = Vec::new();
    for n in 0..3 {
        let call = desk.propose(json!({"n": n}), json!({"run": "r"})).await;
        calls.push(desk.journal(&format!("call={}", call.id())).await.remove(0));
    }
    let text = |field: &Value| field["$sealed"].as_str().unwrap().to_owned();
    let moves = [(&calls[0], &calls[2]["args"]), (&calls[1], &calls[1]["preview"])];
    for (record, envelope) in moves {
        desk.forge(&text(&record["args"]), &text(envelope)).await;
        let opened = desk.open_records(json!({"call": record["effectKey"]})).await;
        assert_eq!(opened.problem(503), "key_unavailable");
        assert!(opened.str("/detail").contains("does not open"), "{opened:?}");
        desk.operator.approve(record["effectKey"].as_str().unwrap()).await.problem(503);
    }
    assert_eq!(desk.sent(), 0);
    desk.opened(json!({"call": calls[2]["effectKey"]})).await;
}

#[tokio::test]
async fn a_key_that_is_missing_without_an_erasure_is_a_fault() {
    let desk = Desk::open().await;
    let without_the_key = desk.keyring_db.dump().await;
    let call = desk.write(json!({}), json!({"run": "r"})).await;
    desk.kill();
    desk.keyring_db.restore(&without_the_key).await;
    desk.restart().await;
    for request in [desk.open_records(json!({"run": "r"})), desk.bot.call(call.id())] {
        assert_eq!(request.await.problem(503), "key_unavailable");
    }
    desk.verify().await;
}
