//! What a change of configuration does to the catalogue, and to calls that are waiting.

use serde_json::json;

use super::ended;
use crate::support::{Client, Response, SHOP, TestApp, Upstream, until};

struct Shop {
    app: TestApp,
    bot: Client,
    operator: Client,
}

impl Shop {
    async fn start(config: &str) -> Self {
        let app = TestApp::start(config).await;
        let (bot, operator) =
            (app.key(&["orchestrator"]).await, app.user_key("olga", &["operator"]).await);
        Self { app, bot, operator }
    }

    async fn refund(&self) -> Response {
        let input = json!({"id": uuid::Uuid::new_v4(), "amount": 40});
        self.bot.dispatch("refund_order", input).await.expect(202)
    }

    /// Sends SIGHUP, and waits until a mark in the new configuration shows.
    async fn reload(&self, config: &str) {
        let mark = uuid::Uuid::new_v4().to_string();
        self.app.workspace.write("countersign.yaml", config.replace("Look up one order.", &mark));
        self.app.reload();
        until("it has reloaded", async || self.bot.get("/tools").await.text.contains(&mark)).await;
    }
}

#[tokio::test]
async fn a_changed_or_withdrawn_tool_voids_its_approvals() {
    let shop = Shop::start(SHOP).await;
    let elsewhere = Upstream::start();
    for changed in [
        SHOP.replace("/refunds", "/credits"),
        SHOP.replace("exclusiveMinimum: 0", "exclusiveMinimum: 1"),
        SHOP.replace("effect: write", "effect: read\n    requires_confirmation: true"),
        SHOP.replace("${UPSTREAM}", &elsewhere.url()),
        format!("{SHOP}    bind: {{ by: user }}"),
        format!("{SHOP}    orgs: [other]"),
        SHOP.replace("refund_order", "repay_order"),
    ] {
        shop.reload(SHOP).await;
        let call = shop.refund().await;
        shop.reload(&changed).await;
        ended(&shop.operator.approve(call.id()).await, "failed", "unavailable");
        shop.reload(SHOP).await;
        shop.operator.approve(call.id()).await.problem(409);
    }
    assert_eq!(shop.app.upstream.count("") + elsewhere.count(""), 0);
}

#[tokio::test]
async fn changed_wording_and_secrets_void_nothing() {
    let with_key =
        |key| SHOP.replace("}\" }", &format!("}}\", headers: {{ X-Api-Key: {key} }} }}"));
    let shop = Shop::start(&with_key("old-secret")).await;
    let call = shop.refund().await;
    let reworded = with_key("new-secret")
        .replace("Refund", "Repay")
        .replace("type: number,", "description: In euros, type: number,");
    shop.reload(&format!("{reworded}    timeout: 10s")).await;
    let done = shop.operator.approve(call.id()).await.expect(200);
    assert_eq!(done["status"], "succeeded");
    assert_eq!(done["confirmation"]["title"], call["confirmation"]["title"]);
    assert_eq!(shop.app.upstream.requests()[0].header("x-api-key"), Some("new-secret"));
}

#[tokio::test]
async fn a_vote_is_held_to_the_stricter_of_the_stored_and_the_present_rules() {
    let strict =
        format!("{SHOP}rules: [{{ when: input.amount > 10, approvers: operator, quorum: 2 }}]");
    let shop = Shop::start(SHOP).await;
    let alice = shop.app.user_key("alice", &["approver"]).await;
    let omar = shop.app.user_key("omar", &["operator"]).await;
    for (before, after) in [(SHOP, &*strict), (&*strict, SHOP)] {
        shop.reload(before).await;
        let call = shop.refund().await;
        shop.reload(after).await;
        alice.approve(call.id()).await.problem(403);
        assert_eq!(shop.operator.approve(call.id()).await["status"], "pending");
        assert_eq!(omar.approve(call.id()).await["status"], "succeeded");
    }
    shop.app.verify().await;
}

#[tokio::test]
async fn a_pending_call_is_shown_and_queued_under_the_present_rules() {
    let shop = Shop::start(SHOP).await;
    let (alice, call) = (shop.app.user_key("alice", &["approver"]).await, shop.refund().await);
    assert_eq!(alice.list("/approvals", "approvals").await.len(), 1);
    shop.reload(&format!("{SHOP}rules: [{{ approvers: operator, quorum: 2 }}]")).await;
    assert!(alice.list("/approvals", "approvals").await.is_empty());
    assert_eq!(shop.operator.list("/approvals", "approvals").await.len(), 1);
    let shown = &shop.bot.call(call.id()).await["confirmation"];
    assert_eq!((&shown["approvers"], &shown["quorum"]), (&json!("operator"), &json!(2)));
}

#[tokio::test]
async fn an_earlier_vote_stops_counting_when_the_rules_exclude_its_voter() {
    let shop = Shop::start(&format!("{SHOP}      quorum: 2")).await;
    let call = shop.refund().await;
    shop.app.user_key("alice", &["approver"]).await.approve(call.id()).await.expect(202);
    shop.reload(&format!("{SHOP}      quorum: 2\nrules: [{{ approvers: operator }}]")).await;
    assert_eq!(shop.operator.approve(call.id()).await["status"], "pending");
    assert_eq!(shop.app.upstream.count(""), 0);
}

#[tokio::test]
async fn a_rule_added_while_a_call_waits_denies_it_at_the_vote() {
    let shop = Shop::start(SHOP).await;
    let call = shop.refund().await;
    shop.reload(&format!("{SHOP}rules: [{{ when: \"user == 'alice'\", deny: Closed today. }}]"))
        .await;
    let refused = shop.operator.approve(call.id()).await;
    assert!(ended(&refused, "denied", "forbidden").contains("Closed today."));
    assert_eq!(shop.app.upstream.count(""), 0);
}

#[tokio::test]
async fn a_faulty_reload_changes_nothing_and_logs_why() {
    let shop = Shop::start(SHOP).await;
    let before = shop.bot.get("/tools").await.text;
    let half_sound = format!(
        "{}rules: [{{ deny: No }}, {{ when: '1 +', deny: No }}]",
        SHOP.replace("Look", "See")
    );
    for (config, why) in [(&*half_sound, "rules[1].when"), ("tools: [", "not usable YAML")] {
        shop.app.workspace.write("countersign.yaml", config);
        shop.app.reload();
        shop.app.logged(why).await;
        assert_eq!(shop.bot.get("/tools").await.text, before);
        shop.refund().await;
    }
    shop.reload(SHOP).await;
}

#[tokio::test]
async fn no_call_meets_a_new_tool_without_its_new_rule() {
    let shop = Shop::start(SHOP).await;
    let guarded = format!("{}rules: [{{ deny: No }}]", SHOP.replace("GET /orders", "GET /guarded"));
    let reloads = async {
        for _ in 0..5 {
            shop.reload(&guarded).await;
            shop.reload(SHOP).await;
        }
    };
    let calls = async {
        loop {
            let call = shop.bot.dispatch("get_order", json!({"id": "A"})).await.expect(200);
            assert!(matches!(call.str("/status"), "succeeded" | "denied"), "{call:?}");
        }
    };
    tokio::select! { () = reloads => {}, () = calls => {} }
    assert!(shop.app.upstream.count("GET /orders") > 0);
    assert_eq!(shop.app.upstream.count("GET /guarded"), 0);
}
