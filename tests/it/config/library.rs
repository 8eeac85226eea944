//! Rust tools, served through the library.

use std::os::unix::fs::PermissionsExt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use chrono::DateTime;
use countersign::{Approvers, Context, Options, Prompt, RustTool, ToolError};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::ended;
use crate::support::{Client, Server, TestApp};

#[derive(Deserialize)]
struct Order {
    mode: String,
    #[serde(default)]
    count: u8,
}

static RUNS: AtomicU64 = AtomicU64::new(0);

async fn handle(call: Context, order: Order) -> Result<Value, ToolError> {
    RUNS.fetch_add(1, Ordering::SeqCst);
    tokio::task::yield_now().await;
    match order.mode.as_str() {
        "panic" => panic!("a private matter"),
        "hang" => std::future::pending().await,
        "fail" => Err(ToolError::failed("Out of stock.")),
        "unsure" => Err(ToolError::failed("The line dropped.").in_doubt()),
        _ => {
            Ok(json!({"user": call.user, "org": call.org, "call": call.call, "count": order.count}))
        }
    }
}

async fn render(_: Context, order: Order) -> Result<Prompt, ToolError> {
    match order.mode.as_str() {
        "panic early" => panic!("a private matter"),
        "hang early" => std::future::pending().await,
        "refuse" => Err(ToolError::forbidden("Not your order.")),
        "blank" => Ok(Prompt::new(" ")),
        mode => Ok(Prompt::new(format!("Order {mode}"))
            .warning("Final\n")
            .expires_in(Duration::from_secs(600))),
    }
}

fn tools() -> Vec<RustTool> {
    let takes_orders = |tool: RustTool| {
        let schema =
            json!({"properties": {"mode": {"type": "string"}, "count": {"type": "integer"}}});
        tool.input_schema(schema).timeout(Duration::from_secs(1)).handler(handle)
    };
    vec![
        takes_orders(RustTool::read("quote", "Quote an order.")),
        takes_orders(RustTool::write("order", "Place an order."))
            .renderer(render)
            .approvers(Approvers::Operator),
        RustTool::read("runs", "Count runs.")
            .handler(async |_, _: IgnoredAny| Ok(RUNS.load(Ordering::SeqCst))),
    ]
}

/// The service reads its databases from the environment, so it needs a process of its own: the
/// calling test runs again as a child, in which this function serves and never returns.
async fn serve() -> (Client, Client, impl Sized) {
    if std::env::var_os("SERVE_RUST_TOOLS").is_some() {
        let listen = "127.0.0.1:0".parse().unwrap();
        let options = Options { tools: tools(), listen, ..Options::default() };
        let server = countersign::Server::start(options).await.unwrap();
        println!("countersign listening on http://{}", server.address());
        std::future::pending::<()>().await;
    }
    let app = TestApp::start("").await;
    app.workspace.write(
        "countersign.yaml",
        "rules: [{ tools: [order], when: input.mode == 'bulk', deny: Too many. }]",
    );
    let script = app
        .workspace
        .write("program", "#!/bin/sh\nexec \"$TESTS\" --exact \"$SERVE_RUST_TOOLS\" --nocapture\n");
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    let (bot, operator) = (app.key(&["orchestrator"]).await, app.key(&["operator"]).await);
    let program = (app.workspace.clone().binary(script))
        .env("TESTS", std::env::current_exe().unwrap().to_str().unwrap())
        .env("SERVE_RUST_TOOLS", std::thread::current().name().unwrap());
    let server = Server::start(&program, &[]).await;
    (bot.at(&server), operator.at(&server), (server, app))
}

#[tokio::test]
async fn a_rust_write_passes_the_same_gate() {
    let (bot, operator, _running) = serve().await;
    let call = bot.dispatch("order", json!({"mode": "\u{202e}now", "count": 3})).await.expect(202);
    assert_eq!(call["confirmation"]["title"], r"Order \u202enow");
    assert_eq!(call["confirmation"]["warnings"], json!([r"Final\n"]));
    assert_eq!(call["confirmation"]["approvers"], "operator");
    assert_eq!(call["confirmation"]["details"][1], json!({"label": "Count", "value": "3"}));
    let time = |pointer| DateTime::parse_from_rfc3339(call.str(pointer)).unwrap();
    assert!(
        (9..=10).contains(&(time("/confirmation/expiresAt") - time("/createdAt")).num_minutes())
    );

    for (input, status, code, message) in [
        (json!({"mode": "a", "count": 256}), "failed", "invalid_input", "count: invalid value"),
        (json!({"mode": "a", "free": true}), "failed", "invalid_input", "no field `free`"),
        (json!({"mode": "bulk"}), "denied", "forbidden", "Too many."),
        (json!({"mode": "refuse"}), "failed", "forbidden", "Not your order."),
        (json!({"mode": "blank"}), "failed", "failed", "title is empty"),
        (json!({"mode": "panic early"}), "failed", "failed", "crashed"),
        (json!({"mode": "hang early"}), "failed", "timeout", "within 1s"),
    ] {
        let refused = bot.dispatch("order", input).await;
        assert!(ended(&refused, status, code).contains(message), "{refused:?}");
    }
    assert_eq!(operator.list("/approvals", "approvals").await.len(), 1);
    assert_eq!(bot.dispatch("runs", json!({})).await["data"], 0);

    let done = operator.approve(call.id()).await.expect(200);
    assert_eq!(
        done["data"],
        json!({"user": "alice", "org": "acme", "call": call.id(), "count": 3})
    );
}

#[tokio::test]
async fn a_handler_s_mishap_costs_one_call_and_leaves_a_write_in_doubt() {
    let (bot, operator, _running) = serve().await;
    for (mode, read_code, write_status) in [
        ("panic", "failed", "in_doubt"),
        ("hang", "timeout", "in_doubt"),
        ("unsure", "failed", "in_doubt"),
        ("fail", "failed", "failed"),
    ] {
        let call = bot.dispatch("order", json!({"mode": mode})).await.expect(202);
        let (read, write) = (
            bot.dispatch("quote", json!({"mode": mode})).spawn(),
            operator.approve(call.id()).await,
        );
        let read = read.await.unwrap();
        ended(&read, "failed", read_code);
        assert_eq!(write["status"], write_status, "{mode}");
        assert_eq!(write["error"]["retryable"], false);
        assert!(!read.text.contains("private") && !write.text.contains("private"));
    }
    assert_eq!(bot.dispatch("runs", json!({})).await["data"], 8);
}

#[tokio::test]
async fn rust_tools_pass_the_same_registration() {
    let workspace = super::workspace("");
    let sound = |name: &str| RustTool::write(name, "Do.").title("Do").handler(handle);
    let tools = vec![
        RustTool::read("idle", "Do."),
        RustTool::read("mute", "").handler(handle),
        RustTool::write("silent", "Do.").handler(handle),
        RustTool::read("wordy", "Do.").renderer(render).handler(handle),
        sound("a b"),
        sound("both").renderer(render),
        sound("list").input_schema(json!({"type": "array"})),
        sound("twice"),
        sound("twice"),
    ];
    let config = Some(workspace.path("countersign.yaml"));
    let options =
        Options { tools, config, listen: "127.0.0.1:0".parse().unwrap(), ..Options::default() };
    let faults = countersign::Server::start(options).await.err().unwrap().to_string();
    for expected in [
        "tools.idle: it has no handler",
        "tools.mute.description: it is missing",
        "tools.silent.confirm.title: it is missing",
        "tools.wordy.confirm: a read never asks",
        "tools.a b: a tool's name must match",
        "tools.both.confirm: give templates or a renderer",
        "tools.list.input_schema: its root must describe an object",
        "tools.twice: this name is used twice",
    ] {
        assert!(faults.contains(expected), "wanted {expected}: {faults}");
    }
}
