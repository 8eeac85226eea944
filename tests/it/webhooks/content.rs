use base64::{Engine, engine::general_purpose::STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;
use sha2::Sha256;

use super::{EVERY_CALL, KEY, events, propose, start, summary};
use crate::support::{Answer, SHOP, Workspace};

#[tokio::test]
async fn a_delivery_is_signed_and_names_the_call_without_its_payload() {
    let (app, hooks) = start(EVERY_CALL).await;
    let call = propose(&app.key(&["orchestrator"]).await, 40).await;
    let delivery = &hooks.received(1).await[0];
    let url = &call["confirmation"]["url"];
    assert_eq!(
        delivery.json(),
        json!({
            "type": "call.pending",
            "timestamp": call["createdAt"],
            "data": {"id": call.id(), "run": call["run"], "tool": "refund_order", "status": "pending", "url": url},
        })
    );
    let [id, sent, signature] = ["id", "timestamp", "signature"]
        .map(|name| delivery.header(&format!("webhook-{name}")).unwrap());
    let mac = Hmac::<Sha256>::new_from_slice(KEY).unwrap();
    let mac = mac.chain_update(format!("{id}.{sent}.{}", delivery.text())).finalize();
    assert_eq!(signature, format!("v1,{}", STANDARD.encode(mac.into_bytes())));
}

#[tokio::test]
async fn an_endpoint_hears_only_the_chosen_events_of_its_orgs_confirmed_calls() {
    let doubts =
        r#"  - { org: acme, url: "${HOOKS}/doubts", secret: "${SECRET}", events: [call.in_*] }"#;
    let later = r#"  - { org: later, url: "${HOOKS}/later", secret: "${SECRET}" }"#;
    let (app, hooks) = start(&[EVERY_CALL, doubts, later].join("\n")).await;
    let (bot, operator) = (app.key(&["orchestrator"]).await, app.key(&["operator"]).await);
    let stranger = app.org("later").await.create_key(json!({"roles": ["orchestrator"]})).await;
    let foreign = propose(&stranger, 1).await;
    bot.dispatch("get_order", json!({"id": "A"})).await.expect(200);
    let (denied, lost) = (propose(&bot, 1).await, propose(&bot, 2).await);
    operator.deny(denied.id()).await.expect(200);
    app.upstream.on("POST", Answer::hang_up());
    operator.approve(lost.id()).await.expect(200);
    let landed = json!({"disposition": "landed"});
    operator.post(&format!("/calls/{}/reconcile", lost.id()), landed).await.expect(200);

    let (denied, lost) = (denied.id(), lost.id());
    assert_eq!(
        summary(&events(&hooks, "/calls", 6).await),
        [
            ("call.pending", denied),
            ("call.pending", lost),
            ("call.denied", denied),
            ("call.running", lost),
            ("call.in_doubt", lost),
            ("call.succeeded", lost),
        ]
    );
    assert_eq!(summary(&events(&hooks, "/doubts", 1).await), [("call.in_doubt", lost)]);
    assert_eq!(summary(&events(&hooks, "/later", 1).await), [("call.pending", foreign.id())]);
}

#[tokio::test]
async fn a_callers_text_cannot_mention_anyone_or_forge_a_link_in_slack() {
    let (app, hooks) = start(
        r#"
  - { org: acme, url: "${HOOKS}/plain", format: slack }
  - { org: acme, url: "${HOOKS}/preview", format: slack, preview: true }"#,
    )
    .await;
    let trick = "<!channel> @here <https://evil.example|Review> &lt;";
    let input = json!({"id": format!("{trick}{}", "<".repeat(4000)), "amount": 40});
    let bot = app.key(&["orchestrator"]).await;
    let call = bot.dispatch_with("refund_order", input, json!({"run": trick})).await.expect(202);

    assert!(!events(&hooks, "/plain", 1).await[0].to_string().contains("Refund 40"));
    let message = &events(&hooks, "/preview", 1).await[0];
    let own = format!("`refund_order` awaits approval. <{}|Review>", call.str("/confirmation/url"));
    assert_eq!(message["text"], own);
    assert_eq!(message["blocks"][0]["text"]["text"], own);
    for quoted in [&message["blocks"][1]["text"], &message["blocks"][2]["elements"][0]] {
        assert_eq!(quoted["type"], "plain_text");
        let text = quoted["text"].as_str().unwrap();
        assert!(text.contains("&lt;!channel&gt;") && text.contains("&amp;lt;"), "{text}");
        assert!(!text.contains(['<', '>']) && text.chars().count() <= 3000, "{text}");
    }
    assert_eq!(message["blocks"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn a_new_checkpoint_is_handed_over_at_most_once_a_minute() {
    let (app, hooks) =
        start(r#"  - { org: acme, url: "${HOOKS}/all", secret: "${SECRET}", events: ["*"] }"#)
            .await;
    assert_eq!(events(&hooks, "/all", 1).await[0]["type"], "journal.checkpoint");
    let (bot, auditor) = (app.key(&["orchestrator"]).await, app.key(&["auditor"]).await);
    for amount in 1..=2 {
        let call = propose(&bot, amount).await;
        let heard = events(&hooks, "/all", 1 + amount as usize).await;
        assert_eq!(summary(&heard[amount as usize..]), [("call.pending", call.id())]);
    }

    let a_minute_passes =
        "UPDATE webhook_cursors SET checkpoint_at = checkpoint_at - interval '1 min'";
    app.journal_db.execute(a_minute_passes).await.unwrap();
    let handed = &events(&hooks, "/all", 4).await[3];
    assert_eq!(handed["data"]["checkpoint"], auditor.get("/journal/checkpoint").await.text);
    assert_eq!(handed["data"]["size"], app.records().await.len());
}

#[tokio::test]
async fn check_names_each_fault_of_a_webhook_and_quotes_no_secret() {
    let workspace = Workspace::new().env("UPSTREAM", "http://127.0.0.1:1");
    let webhooks = r#"webhooks:
  - { org: acme, url: "ftp://hunter2", secret: "hunter2", events: [call.approved], preview: true }
  - { org: acme, url: "http://127.0.0.1:1" }"#;
    workspace.write("countersign.yaml", format!("{SHOP}{webhooks}"));
    let output = workspace.run(&["check"]).await;
    assert_eq!(output.code, Some(1));
    let said = output.stdout + &output.stderr;
    for fault in ["`url`", "base64", "call.approved", "`preview`", "`secret` is missing"] {
        assert!(said.contains(fault), "{fault}: {said}");
    }
    assert!(!said.contains("hunter2"), "{said}");
}
