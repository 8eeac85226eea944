//! Scripted MCP servers, and a configuration for them.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::support::{Answer, Builder, Client, Received, Response, TestApp, Upstream, Workspace};

pub const REVISIONS: [&str; 3] = ["2026-07-28", "2025-11-25", "2025-06-18"];

/// Text, an image and data, with numbers that a float would change.
pub const RESULT: &str = r#"{"content":[{"type":"text","text":"A-17"},{"type":"image","data":"iVBORw0KGgo=","mimeType":"image/png"}],"structuredContent":{"serial":123456789012345678901234567890,"price":1.10}}"#;

const READS: [&str; 3] = ["look", "environment", "flood"];
const WRITES: [&str; 4] = ["save", "crash", "hang", "refuse"];

/// What the mocks list at first.
pub fn listed() -> Value {
    let tool = |name: &&str| {
        json!({
            "name": name,
            "description": format!("The {name} tool."),
            "inputSchema": { "type": "object", "properties": { "id": { "type": "string" } } },
            "annotations": { "readOnlyHint": READS.contains(name) },
        })
    };
    READS.iter().chain(&WRITES).map(tool).collect()
}

/// A configuration with every listed tool, written by hand, on `upstream`.
pub fn config(upstream: Value) -> String {
    let tool = |name: &&str| {
        let mut tool = json!({
            "description": name, "effect": "read", "upstream": "mock", "remote": name,
            "input_schema": { "type": "object", "properties": { "id": { "type": "string" } } },
        });
        if WRITES.contains(name) {
            tool["effect"] = json!("write");
            tool["confirm"] = json!({ "title": name });
        }
        ((*name).to_owned(), tool)
    };
    let mut tools: Value = READS.iter().chain(&WRITES).map(tool).collect();
    tools["hang"]["timeout"] = json!("2s");
    tools["save"]["bind"] = json!({ "saved_by": "user" });
    let limits = json!({ "upstream_response_bytes": 100_000 });
    json!({ "upstreams": { "mock": upstream }, "tools": tools, "limits": limits }).to_string()
}

/// The upstream that runs `server.sh`.
pub fn command(revision: &str) -> Value {
    json!({ "mcp": { "command": ["sh", "server.sh", revision] } })
}

/// The files that `server.sh` needs.
pub fn files() -> [(&'static str, String); 3] {
    [
        ("server.sh", include_str!("server.sh").to_owned()),
        ("tools.json", listed().to_string()),
        ("result.json", RESULT.to_owned()),
    ]
}

/// A service with `config`, beside the files of `server.sh`.
pub fn beside_script(config: &str) -> Builder {
    files().into_iter().fold(TestApp::builder(config), |app, (name, text)| app.file(name, text))
}

/// A directory in which `server.sh` lists `tools`, and whose configuration includes `tools/*.yaml`.
pub fn importable(tools: &Value) -> Workspace {
    let workspace = Workspace::new();
    for (name, text) in files() {
        workspace.write(name, text);
    }
    workspace.write("tools.json", tools.to_string());
    workspace.write("countersign.yaml", including(command(REVISIONS[1])));
    workspace
}

pub fn including(upstream: Value) -> String {
    json!({ "upstreams": { "mock": upstream }, "include": ["tools/*.yaml"] }).to_string()
}

/// The lines of a file that `server.sh` writes.
pub fn noted(workspace: &Workspace, file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(workspace.path(file)).unwrap_or_default();
    text.lines().map(str::to_owned).collect()
}

/// The parameters of each call of `tool` that `server.sh` has received.
pub fn calls(workspace: &Workspace, tool: &str) -> Vec<Value> {
    let messages = noted(workspace, "received").into_iter();
    let params =
        messages.map(|line| serde_json::from_str::<Value>(&line).unwrap()["params"].take());
    params.filter(|params| params["name"] == tool).collect()
}

/// Dispatches a write and approves it, with a key that may do both.
pub async fn approved(alice: &Client, tool: &str, id: &str) -> Response {
    let pending = alice.dispatch(tool, json!({ "id": id })).await.expect(202);
    alice.approve(pending.id()).await.expect(200)
}

pub async fn alice(app: &TestApp) -> Client {
    app.user_key("alice", &["orchestrator", "approver"]).await
}

/// An MCP server on streamable HTTP. The older revisions keep a session and answer in events.
pub struct HttpServer {
    pub upstream: Upstream,
    session: Arc<Mutex<u32>>,
}

impl HttpServer {
    pub fn start(revision: &'static str) -> Self {
        let server = Self { upstream: Upstream::start(), session: Arc::default() };
        let session = Arc::clone(&server.session);
        server.upstream.rule(move |request| Some(serve(revision, *session.lock(), request)));
        server
    }

    /// Forgets every session.
    pub fn restart(&self) {
        *self.session.lock() += 1;
    }

    /// Answers `tools/call` with what `answer` makes of its id.
    pub fn on_call(&self, answer: impl Fn(&Value) -> Answer + Send + 'static) {
        self.upstream.rule(move |request| is_call(request).then(|| answer(&request.json()["id"])));
    }

    pub fn calls(&self) -> Vec<Received> {
        self.upstream.requests().into_iter().filter(is_call).collect()
    }
}

fn is_call(request: &Received) -> bool {
    request.method == "POST" && request.json()["method"] == "tools/call"
}

fn serve(revision: &str, session: u32, request: &Received) -> Answer {
    if request.method != "POST" {
        return Answer::empty(405);
    }
    let (message, session) = (request.json(), session.to_string());
    let stateless = revision == REVISIONS[0];
    let result = match (message["method"].as_str().unwrap(), request.header("mcp-session-id")) {
        ("server/discover", _) if stateless => json!({
            "resultType": "complete", "supportedVersions": [revision], "capabilities": { "tools": {} },
            "ttlMs": 0, "cacheScope": "public",
        })
        .to_string(),
        ("initialize", _) if !stateless => json!({
            "protocolVersion": revision, "capabilities": { "tools": {} },
            "serverInfo": { "name": "mock", "version": "1" },
        })
        .to_string(),
        (_, None) if !stateless => return Answer::empty(400),
        (_, Some(sent)) if sent != session => return Answer::empty(404),
        ("tools/list", _) => json!({ "tools": listed() }).to_string(),
        ("tools/call", _) => RESULT.to_owned(),
        _ => return Answer::empty(202),
    };
    let answer = format!(r#"{{"jsonrpc":"2.0","id":{},"result":{result}}}"#, message["id"]);
    if stateless {
        return Answer::bytes("application/json", answer);
    }
    Answer::bytes("text/event-stream", format!("event: message\ndata: {answer}\n\n"))
        .header("mcp-session-id", &session)
}
