//! The README's commands do what it says.

use std::{fs, process::Command};

use serde_json::Value;

use super::root;
use crate::support::{Server, Workspace, until};

/// Runs `script` in the workspace, and gives each JSON answer that it prints.
fn answers(workspace: &Workspace, script: &str) -> Vec<Value> {
    let output = Command::new("sh")
        .args(["-ec", script])
        .current_dir(workspace.dir())
        .env("no_proxy", "*")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

#[tokio::test]
async fn the_readme_and_the_demo_take_a_refund_from_proposal_to_the_journal() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let mut blocks =
        readme.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
    let start = blocks
        .next()
        .unwrap()
        .lines()
        .find_map(|line| line.strip_prefix("cargo run --release -- serve"))
        .unwrap();
    let args: Vec<_> = start.split('#').next().unwrap().split_whitespace().collect();

    let workspace = Workspace::new();
    let server = Server::start(&workspace, &args).await;
    until("the demo has printed its commands", async || server.stdout().contains("/docs")).await;
    let printed = server.stdout();

    for script in [blocks.next().unwrap(), printed.split_once('\n').unwrap().1] {
        let [read, queue, approved, journal] = &answers(&workspace, script)[..] else {
            panic!("{script}")
        };
        assert_eq!(read["data"]["customer"], "Ana Silva");
        assert_eq!(queue["approvals"][0]["confirmation"]["title"], "Refund 40 EUR to Ana Silva");
        assert_eq!(
            (&approved["id"], &approved["status"]),
            (&queue["approvals"][0]["id"], &"succeeded".into())
        );
        let kinds: Vec<_> =
            journal["records"].as_array().unwrap().iter().map(|record| &record["kind"]).collect();
        assert_eq!(
            kinds,
            ["ConfirmationIssued", "ConfirmationApproved", "EffectStarted", "EffectDone"]
        );
        assert!(!journal.to_string().contains("Ana Silva"));
    }
    let verdict = workspace.run(&["export", "--org", "demo"]).await.success();
    workspace.write("demo.ndjson", verdict);
    workspace.run(&["verify", "demo.ndjson"]).await.success();
    assert!(server.terminate().await.success());
}
