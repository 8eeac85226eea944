//! MCP servers that run as children of the service.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use super::mock::{self, RESULT, REVISIONS, alice, approved, calls, noted};
use crate::support::{TestApp, until};

async fn start(revision: &str) -> TestApp {
    mock::beside_script(&mock::config(mock::command(revision))).start().await
}

/// The servers and their grandchildren that still run. One that nobody has reaped yet has ended.
fn living(app: &TestApp) -> Vec<String> {
    let runs = |pid: &String| match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => !stat.contains(") Z "),
        Err(_) => kill(Pid::from_raw(pid.parse().unwrap()), None).is_ok(),
    };
    noted(&app.workspace, "pids").into_iter().filter(runs).collect()
}

#[tokio::test]
async fn each_revision_passes_content_through_and_learns_whom_a_call_is_for() {
    let revisions = REVISIONS.map(async |revision| {
        let app = start(revision).await;
        let alice = alice(&app).await;
        assert!(noted(&app.workspace, "pids").is_empty(), "booting starts no server");

        let read = alice.dispatch("look", json!({ "id": "marker-41" })).await.expect(200);
        assert!(read.text.contains(RESULT), "{revision}: {read:?}");

        let write = approved(&alice, "save", "marker-42").await;
        assert_eq!(write["status"], "succeeded", "{revision}: {write:?}");
        let [sent] = &calls(&app.workspace, "save")[..] else { panic!("one write is sent") };
        assert_eq!(sent["arguments"], json!({ "id": "marker-42", "saved_by": "alice" }));
        let meta = &sent["_meta"];
        assert_eq!([&meta["countersign/org"], &meta["countersign/user"]], ["acme", "alice"]);
        assert_eq!(meta["countersign/call"], write.id());
        assert_eq!(meta["countersign/idempotency-key"], write.id());
        let stated = meta["io.modelcontextprotocol/protocolVersion"].as_str();
        assert_eq!(stated, (revision == REVISIONS[0]).then_some(revision));
        assert!(!app.logs().contains("marker-4"), "the child's standard error is not logged");
    });
    futures_util::future::join_all(revisions).await;
}

#[tokio::test]
async fn a_child_gets_only_its_own_environment_and_cannot_echo_a_secret() {
    let mut upstream = mock::command(REVISIONS[0]);
    upstream["env"] = json!({ "API_TOKEN": "${MOCK_TOKEN}", "REGION": "eu" });
    let app = mock::beside_script(&mock::config(upstream));
    let app = app.env("MOCK_TOKEN", "s3cret-of-the-mock").start().await;
    let alice = alice(&app).await;

    let seen = alice.dispatch("environment", json!({})).await.expect(200);
    let seen = seen.str("/data/content/0/text");
    assert!(seen.contains("REGION=eu") && seen.contains("API_TOKEN=[redacted]"), "{seen}");
    for ours in ["DATABASE_URL", "COUNTERSIGN_", "MOCK_TOKEN"] {
        assert!(!seen.contains(ours), "{seen}");
    }

    let refused = approved(&alice, "refuse", "1").await;
    assert_eq!([refused.str("/status"), refused.str("/error/code")], ["failed", "failed"]);
    assert!(refused.str("/error/message").contains("No access with [redacted]"), "{refused:?}");
}

#[tokio::test]
async fn a_server_that_dies_twenty_times_is_restarted_and_no_write_is_replayed() {
    let app = start(REVISIONS[1]).await;
    let alice = alice(&app).await;
    for round in 0..20 {
        let write = approved(&alice, "crash", &round.to_string()).await;
        assert_eq!(write["status"], "in_doubt", "{write:?}");
        let read = alice.dispatch("look", json!({})).await;
        assert_eq!(read["status"], "succeeded", "{read:?}");
    }
    assert_eq!(calls(&app.workspace, "crash").len(), 20);
    until("one server and its child are left", async || living(&app).len() == 2).await;
}

#[tokio::test]
async fn a_write_reaches_a_server_that_was_killed_while_idle() {
    let app = start(REVISIONS[0]).await;
    let alice = alice(&app).await;
    let pending = alice.dispatch("save", json!({})).await.expect(202);
    kill(Pid::from_raw(living(&app)[0].parse().unwrap()), Signal::SIGKILL).unwrap();

    assert_eq!(alice.approve(pending.id()).await["status"], "succeeded");
    assert_eq!(calls(&app.workspace, "save").len(), 1);
}

#[tokio::test]
async fn no_child_or_grandchild_outlives_the_service_however_it_ends() {
    let app = start(REVISIONS[0]).await;
    let alice = alice(&app).await;
    for signal in [Signal::SIGKILL, Signal::SIGTERM] {
        assert_eq!(alice.dispatch("look", json!({})).await["status"], "succeeded");
        assert_eq!(living(&app).len(), 2);
        app.signal(signal);
        app.exited().await;
        until("they have all ended", async || living(&app).is_empty()).await;
        app.restart().await;
    }
}

#[tokio::test]
async fn a_reload_keeps_an_unchanged_server_and_ends_a_replaced_one() {
    let app = start(REVISIONS[0]).await;
    let alice = alice(&app).await;
    alice.dispatch("look", json!({})).await.expect(200);
    let first = living(&app);

    let reworded = mock::config(mock::command(REVISIONS[0]))
        .replace(r#""description":"look""#, r#""description":"Reworded.""#);
    app.workspace.write("countersign.yaml", reworded);
    app.reload();
    until("it has reloaded", async || alice.get("/tools/look").await.text.contains("Reworded"))
        .await;
    alice.dispatch("look", json!({})).await.expect(200);
    assert_eq!(living(&app), first);

    app.workspace.write("countersign.yaml", mock::config(mock::command(REVISIONS[1])));
    app.reload();
    until("the old server has ended", async || living(&app).is_empty()).await;
}

#[tokio::test]
async fn a_write_that_is_never_answered_is_in_doubt_and_withdrawn() {
    let app = start(REVISIONS[1]).await;
    let alice = alice(&app).await;
    assert_eq!(approved(&alice, "hang", "1").await["status"], "in_doubt");
    let told = |line: &String| line.contains("notifications/cancelled");
    until("the server is told", async || noted(&app.workspace, "received").iter().any(told)).await;
    assert_eq!(alice.dispatch("look", json!({})).await["status"], "succeeded");
    assert_eq!(calls(&app.workspace, "hang").len(), 1);
}

#[tokio::test]
async fn an_endless_answer_is_cut_off_and_names_the_limit() {
    let app = start(REVISIONS[0]).await;
    let alice = alice(&app).await;
    let flood = alice.dispatch("flood", json!({})).await;
    assert!(flood.str("/error/message").contains("limits.upstream_response_bytes"), "{flood:?}");
    assert_eq!(calls(&app.workspace, "flood").len(), 1);
    assert_eq!(alice.dispatch("look", json!({})).await["status"], "succeeded");
}

#[tokio::test]
async fn a_write_for_a_server_that_cannot_start_fails_and_the_log_says_why() {
    let broken = json!({ "mcp": { "command": ["sh", "-c", "echo no such folder >&2; exit 1"] } });
    let app = TestApp::start(&mock::config(broken)).await;
    let write = approved(&alice(&app).await, "save", "1").await;
    assert_eq!([write.str("/status"), write.str("/error/code")], ["failed", "unavailable"]);
    assert!(!write.text.contains("no such folder"), "{write:?}");
    app.logged("no such folder").await;
}
