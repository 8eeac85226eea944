//! Publishing agents.

use futures_util::future::join_all;
use serde_json::json;

use crate::gate::desk::{Desk, column, find};
use crate::support::until;

#[tokio::test]
async fn an_agent_is_replaced_only_by_an_editor_who_saw_its_last_version() {
    let desk = Desk::open().await;
    let editor = desk.key(&["editor"]).await;
    let publish = |tool| editor.put("/agents/support", json!({"tools": ["send", tool]}));
    publish("search").header("if-match", "*").await.problem(412);
    let first = publish("search").await.expect(201);
    let tag = first.header("etag").unwrap();
    let read = editor.get("/agents/support").await.expect(200);
    assert_eq!((read.header("etag"), &read["tools"]), (Some(tag), &json!(["send", "search"])));
    let tools = desk.bot.list("/tools?agent=support", "tools").await;
    assert_eq!(column(&tools, "name"), ["search", "send"]);

    let rivals = ["get_order", "get_secret", "send_mine", "send_soon"];
    let answers = join_all(rivals.map(|tool| publish(tool).header("if-match", tag).into_future()));
    let (won, lost): (Vec<_>, _) = answers.await.into_iter().partition(|it| it.status == 200);
    assert_eq!(Vec::from_iter(lost.iter().map(|it| it.problem(412))), ["precondition_failed"; 3]);
    assert_eq!(editor.get("/agents/support").await["tools"], won[0]["tools"]);

    editor.put("/agents/billing", json!({"tools": []})).await.expect(201);
    let agents = editor.list("/agents?limit=1", "agents").await;
    assert_eq!(column(&agents, "name"), ["billing", "support"]);
    editor.delete("/agents/support").header("if-match", tag).await.problem(412);
    editor.delete("/agents/support").await.expect(204);
    editor.delete("/agents/support").await.problem(404);
    editor.get("/agents/support").await.problem(404);
    let records = desk.journal("run=_org").await;
    assert_eq!(find(&records, "AgentPublished")["tools"], json!(["send", "search"]));
    assert_eq!(find(&records, "AgentWithdrawn")["agent"], "support");
}

#[tokio::test]
async fn an_agent_has_at_most_twenty_tools_and_shows_those_that_were_withdrawn() {
    let names: Vec<_> = (0..21).map(|n| format!("tool_{n:02}")).collect();
    let tool = |name| {
        let spec = "description: d, effect: read, upstream: shop, request: GET /";
        format!("  {name}: {{ {spec}, input_schema: {{ type: object }} }}\n")
    };
    let desk = Desk::with(&names.iter().map(tool).collect::<String>()).await;
    let editor = desk.key(&["editor"]).await;
    let publish = |tools| editor.put("/agents/wide", json!({"tools": tools}));
    assert_eq!(publish(json!(names)).await.problem(422), "too_many_tools");
    let typo = publish(json!(["send", "sned", "no name!"])).await;
    assert_eq!(
        (typo.problem(422), &typo["unknown"]),
        ("unknown_tools", &json!(["sned", "no name!"]))
    );
    editor.get("/agents/wide").await.problem(404);
    assert_eq!(publish(json!(names[..20])).await.expect(201)["missing"], json!([]));

    let rest: String = names[1..].iter().map(tool).collect();
    desk.workspace.write("countersign.yaml", Desk::config(&rest));
    desk.reload();
    let missing = json!(["tool_00"]);
    until("it is missed", async || editor.get("/agents/wide").await["missing"] == missing).await;
    let tools = editor.get("/tools?agent=wide").await.expect(200);
    assert_eq!((tools["tools"].as_array().unwrap().len(), &tools["missing"]), (19, &missing));
}
