//! Reading the catalogue.

use serde_json::json;

use crate::gate::desk::{Desk, column, ending};
use crate::support::until;

const PRIVATE: &str = "
  Audit: { description: Ours., effect: read, upstream: shop, request: GET /audit,
           input_schema: { type: object }, orgs: [other] }
";

#[tokio::test]
async fn the_catalogue_is_sorted_filtered_and_per_org() {
    let desk = Desk::with(PRIVATE).await;
    let names = async |path| column(&desk.bot.list(path, "tools").await, "name");
    let reads = ["get_order", "get_secret", "search"];
    let writes = ["refund_order", "send", "send_checked", "send_mine", "send_soon"];
    assert_eq!(names("/tools?effect=read").await, reads);
    assert_eq!(names("/tools?effect=write").await, writes);
    let mut all = [&reads[..], &writes].concat();
    all.sort_unstable();
    assert_eq!(names("/tools").await, all);

    let tool = desk.bot.get("/tools/get_order").await.expect(200);
    let schema = r#"{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]}"#;
    assert_eq!(tool["inputSchema"].to_string(), schema);
    let expected = json!({
        "name": "get_order", "description": "Look up one order.", "effect": "read",
        "requiresConfirmation": false, "inputSchema": tool["inputSchema"], "maxResultBytes": 65536,
    });
    assert_eq!(tool.json, expected);
    assert_eq!(desk.bot.get("/tools").await["tools"][0], expected);
    for asks in ["/tools/get_secret", "/tools/send"] {
        assert_eq!(desk.bot.get(asks).await["requiresConfirmation"], true);
    }

    let other = desk.org("other").await.create_key(json!({"roles": ["editor"]})).await;
    assert_eq!(other.get("/tools").await["tools"][0]["name"], "Audit");
    let absent = desk.bot.get("/tools/absent").await.expect(404);
    assert_eq!(desk.bot.get("/tools/Audit").await.expect(404).text, absent.text);
    assert_eq!(ending(&desk.bot.dispatch("Audit", json!({})).await), ("failed", "unavailable"));
}

#[tokio::test]
async fn an_etag_lasts_as_long_as_the_answer_that_it_names() {
    let desk = Desk::open().await;
    let etag = async |path| desk.bot.get(path).await.header("etag").unwrap().to_owned();
    let tag = etag("/tools").await;
    assert_ne!(etag("/tools?effect=read").await, tag);
    let fetch = |tags: &str| desk.bot.get("/tools").header("if-none-match", tags);
    for tags in [&tag, &format!("W/{tag}"), &format!(r#""old", {tag}"#), "*"] {
        let unchanged = fetch(tags).await.expect(304);
        assert_eq!((unchanged.header("etag"), &*unchanged.text), (Some(&*tag), ""));
    }
    desk.restart().await;
    fetch(&tag).await.expect(304);

    desk.workspace.write("countersign.yaml", Desk::config("").replace("Search.", "Find."));
    desk.reload();
    until("the catalogue changes", async || fetch(&tag).await.text.contains("Find.")).await;
}

#[tokio::test]
async fn resolving_keeps_the_order_and_drops_repeats() {
    let desk = Desk::open().await;
    let resolve = |names| desk.bot.post("/tools/resolve", json!({"names": names}));
    let names = json!(["send", "gone", "get_order", "send", "no name!", "gone"]);
    let resolved = resolve(names).await.expect(200);
    assert_eq!(column(resolved["tools"].as_array().unwrap(), "name"), ["send", "get_order"]);
    assert_eq!(resolved["unknown"], json!(["gone", "no name!"]));

    let many = |count| (0..count).map(|n| format!("tool_{n}")).collect();
    resolve(many(20)).await.expect(200);
    let refused = resolve(many(21)).await;
    assert_eq!(refused.problem(422), "too_many_tools");
    assert!(refused.str("/detail").contains("subagents"), "{refused:?}");
}
