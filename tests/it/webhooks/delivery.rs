use super::{EVERY_CALL, events, propose, start, summary};
use crate::support::{Answer, Hold, Response, until};

fn pending(calls: &[Response]) -> Vec<(&str, &str)> {
    calls.iter().map(|call| ("call.pending", call.id())).collect()
}

#[tokio::test]
async fn every_event_arrives_in_order_after_an_outage_and_a_kill() {
    let (app, hooks) = start(EVERY_CALL).await;
    let bot = app.key(&["orchestrator"]).await;
    hooks.on("", Answer::empty(500));
    let mut calls = Vec::new();
    for amount in 1..=5 {
        calls.push(propose(&bot, amount).await);
    }
    hooks.received(2).await;
    app.kill();
    let refused = hooks.requests();
    assert!(refused.iter().all(|retry| retry.body == refused[0].body));

    hooks.on("", Answer::empty(204));
    app.restart().await;
    assert_eq!(summary(&events(&hooks, "/calls", 5).await), pending(&calls));
    let accepted = &hooks.requests()[refused.len()];
    assert_eq!(accepted.header("webhook-id"), refused[0].header("webhook-id"));
}

#[tokio::test]
async fn replicas_take_turns_and_one_carries_on_when_the_other_stops() {
    let (app, hooks) = start(EVERY_CALL).await;
    let other = app.replica().await;
    let bot = app.key(&["orchestrator"]).await;
    let bots = [bot.at(&other), bot];
    let mut calls = Vec::new();
    for amount in 1..=40 {
        calls.push(propose(&bots[amount as usize % 2], amount).await);
    }
    events(&hooks, "/calls", 40).await;
    assert_eq!(hooks.count(""), 40);
    assert!(app.terminate().await.success());
    calls.push(propose(&bots[0], 41).await);
    assert_eq!(summary(&events(&hooks, "/calls", 41).await), pending(&calls));
}

#[tokio::test]
async fn a_dead_endpoint_delays_no_other_and_its_url_stays_secret() {
    let silent = r#"  - { org: acme, url: "${HOOKS}/silent", format: slack }"#;
    let broken = r#"  - { org: acme, url: "${HOOKS}/broken/hunter2", format: slack }"#;
    let (app, hooks) = start(&[silent, broken, EVERY_CALL].join("\n")).await;
    hooks.on("POST /silent", Answer::empty(200).held(&Hold::new()));
    hooks.on("POST /broken", Answer::hang_up());
    let bot = app.key(&["orchestrator"]).await;
    let calls = [propose(&bot, 1).await, propose(&bot, 2).await];
    assert_eq!(summary(&events(&hooks, "/calls", 2).await), pending(&calls));
    until("the silent endpoint is tried", async || hooks.count("POST /silent") == 1).await;

    app.logged("cannot be reached").await;
    let metrics = app.admin.get("/metrics").await.text;
    assert!(metrics.contains(r#"webhook="1",outcome="failed""#), "{metrics}");
    assert!(!(app.logs() + &metrics + &app.journal_db.dump().await).contains("hunter2"));
}

#[tokio::test]
async fn a_redirect_is_a_failure_and_is_not_followed() {
    let (app, hooks) = start(EVERY_CALL).await;
    hooks.next("", [Answer::empty(307).header("location", "/elsewhere")]);
    propose(&app.key(&["orchestrator"]).await, 1).await;
    assert_eq!(hooks.received(2).await[1].target, "/calls");
}

#[tokio::test]
async fn a_new_endpoint_starts_at_the_end_of_the_journal() {
    let (app, hooks) = start(EVERY_CALL).await;
    let bot = app.key(&["orchestrator"]).await;
    propose(&bot, 1).await;
    let config = std::fs::read_to_string(app.workspace.path("countersign.yaml")).unwrap();
    app.workspace.write("countersign.yaml", config.replace("/calls", "/new"));
    app.restart().await;
    let calls = [propose(&bot, 2).await];
    assert_eq!(summary(&events(&hooks, "/new", 1).await), pending(&calls));
}
