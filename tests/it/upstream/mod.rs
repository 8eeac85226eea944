//! HTTP tools: what an upstream receives, what its answers mean, and importing OpenAPI.

mod answers;
mod documents;
mod imported;
mod oauth;
mod registration;
mod requests;
mod secrets;
mod tls;

use serde_json::Value;

use crate::support::{Builder, Client, Received, Response, TestApp, Upstream};

/// A service, and a person who approves their own calls.
struct Gate {
    app: TestApp,
    alice: Client,
}

impl Gate {
    async fn start(config: &str) -> Self {
        Self::of(TestApp::builder(config)).await
    }

    async fn of(builder: Builder) -> Self {
        let app = builder.start().await;
        let alice = app.user_key("alice", &["orchestrator", "approver"]).await;
        Self { app, alice }
    }

    fn upstream(&self) -> &Upstream {
        &self.app.upstream
    }

    /// The call as it ends, approved if it asks to be.
    async fn run(&self, tool: &str, input: Value) -> Response {
        let call = self.alice.dispatch(tool, input).await;
        if call["status"] == "pending" { self.alice.approve(call.id()).await } else { call }
            .expect(200)
    }

    /// The one request that a successful call makes.
    async fn sent(&self, tool: &str, input: Value) -> Received {
        let before = self.upstream().count("");
        let call = self.run(tool, input).await;
        assert_eq!(call["status"], "succeeded", "{call:?}");
        let mut requests = self.upstream().requests().split_off(before);
        assert_eq!(requests.len(), 1);
        requests.remove(0)
    }

    /// Asserts that nobody is asked and nothing is sent, and gives the message.
    async fn refused(&self, tool: &str, input: Value) -> String {
        let before = self.upstream().count("");
        let call = self.alice.dispatch(tool, input).await;
        assert_eq!(outcome(&call), ("failed", "invalid_input"), "{call:?}");
        assert_eq!(self.upstream().count(""), before);
        call.str("/error/message").to_owned()
    }
}

/// A call's status, and its error's code if it has one.
fn outcome(call: &Response) -> (&str, &str) {
    (call.str("/status"), call["error"]["code"].as_str().unwrap_or_default())
}

/// A read `get` and a write `post` of any input, on an upstream with these keys.
fn config(upstream: &str) -> String {
    format!(
        "
upstreams:
  api: {upstream}
tools:
  get: &tool
    description: Any request.
    effect: read
    upstream: api
    request: GET /things
    input_schema: {{ type: object, additionalProperties: true }}
  post: {{ <<: *tool, effect: write, request: POST /things, confirm: {{ title: Post }} }}
"
    )
}

const PLAIN: &str = r#"{ url: "${UPSTREAM}" }"#;
