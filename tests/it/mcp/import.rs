//! `countersign import mcp`

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::mock::{self, REVISIONS, alice, calls};
use crate::support::{Output, Workspace};

async fn import(workspace: &Workspace, options: &[&str]) -> Output {
    workspace.run(&[&["import", "mcp", "--upstream", "mock"], options].concat()).await
}

/// The `field` of each tool in a tools file, by the tool's name.
fn each(yaml: &str, field: &str) -> BTreeMap<String, String> {
    let file: Value = serde_saphyr::from_str(yaml).unwrap();
    let tools = file["tools"].as_object().unwrap().iter();
    tools.map(|(name, tool)| (name.clone(), tool[field].as_str().unwrap().to_owned())).collect()
}

fn named(names: &[&str]) -> Value {
    names.iter().map(|name| json!({ "name": name, "inputSchema": { "type": "object" } })).collect()
}

#[tokio::test]
async fn every_tool_is_a_write_unless_annotations_are_trusted() {
    let workspace = mock::importable(&mock::listed());
    let wary = each(&import(&workspace, &[]).await.success(), "effect");
    assert!(wary.len() == 7 && wary.values().all(|effect| effect == "write"), "{wary:?}");

    let options = ["--trust-annotations", "--only", "l*", "--only", "save"];
    let trusting = each(&import(&workspace, &options).await.success(), "effect");
    assert_eq!(json!(trusting), json!({ "look": "read", "save": "write" }));
}

#[tokio::test]
async fn awkward_names_become_distinct_stable_and_portable_and_still_reach_their_tools() {
    let long = "x".repeat(90);
    let mut remote = ["a:b", "a.b", "a_b", &long, "9 lives", "größe"];
    let yaml = import(&mock::importable(&named(&remote)), &[]).await.success();
    let names = each(&yaml, "remote");
    assert_eq!((names.len(), names["a_b"].as_str()), (remote.len(), "a_b"));

    remote.reverse();
    let reordered = mock::importable(&named(&remote));
    assert_eq!(each(&import(&reordered, &[]).await.success(), "remote"), names);
    let one = each(&import(&reordered, &["--only", "a.b"]).await.success(), "remote");
    assert!(one.len() == 1 && one.iter().all(|(name, remote)| names[name] == *remote), "{one:?}");

    // Registration refuses any name that is not portable.
    let app = mock::beside_script(&mock::including(mock::command(REVISIONS[1])));
    let app = app.file("tools.json", named(&remote).to_string()).file("tools/mock.yaml", yaml);
    let app = app.start().await;
    let alice = alice(&app).await;
    for (name, remote) in &names {
        let pending = alice.dispatch(name, json!({})).await.expect(202);
        assert_eq!(alice.approve(pending.id()).await["status"], "succeeded");
        assert_eq!(calls(&app.workspace, remote).len(), 1, "{remote}");
    }
}

#[tokio::test]
async fn a_servers_words_stay_text_and_a_tool_that_cannot_register_is_named_and_left_out() {
    let field = json!({ "type": "string" });
    let tools = json!([
        {
            "name": "odd", "title": "{{ 7 * 7 }} {% raw %}", "description": "${HOME}\n- a: [",
            "inputSchema": { "type": "object", "properties": { "a'b": field }, "required": ["a'b"] },
        },
        { "name": "scalar", "inputSchema": { "type": "string" } },
        {
            "name": "linked",
            "inputSchema": { "type": "object", "properties": { "a": { "$ref": "other.json" } } },
        },
    ]);
    let imported = import(&mock::importable(&tools), &[]).await;
    assert!(
        imported.stderr.contains("scalar") && imported.stderr.contains("linked"),
        "{imported:?}"
    );

    let app = mock::beside_script(&mock::including(mock::command(REVISIONS[1])));
    let app = app.file("tools.json", tools.to_string()).file("tools/mock.yaml", imported.success());
    let app = app.start().await;
    let alice = alice(&app).await;
    assert_eq!(alice.get("/tools/odd").await["description"], "${HOME}\n- a: [");
    let pending = alice.dispatch("odd", json!({ "a'b": "this" })).await.expect(202);
    let title = pending.str("/confirmation/title");
    assert!(title.starts_with("{{ 7 * 7 }} {% raw %}"), "{title}");
}

#[tokio::test]
async fn an_upstream_that_cannot_be_imported_is_explained() {
    let workspace = mock::importable(&json!([]));
    let cases = [
        (
            json!({ "mcp": { "command": ["sh", "-c", "echo no such folder >&2"] } }),
            "no such folder",
        ),
        (json!({ "mcp": { "command": ["./absent"] } }), "cannot be run"),
        (json!({ "url": "http://127.0.0.1:1" }), "not an MCP"),
        (mock::command(REVISIONS[0]), "no tool"),
    ];
    for (upstream, cause) in cases {
        workspace.write("countersign.yaml", mock::including(upstream));
        let refusal = import(&workspace, &[]).await.failure();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
