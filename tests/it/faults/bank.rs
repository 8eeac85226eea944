//! The tools and keys that these tests share.

use std::ops::Deref;

use serde_json::{Value, json};

use crate::support::{Builder, Client, Response, TestApp, eventually, free_port};

const CONFIG: &str = r#"
upstreams:
  bank: { url: "${UPSTREAM}" }
  closed: { url: "${CLOSED}" }
tools:
  balance:
    description: Read a balance.
    effect: read
    upstream: bank
    request: GET /balance
    input_schema: &schema { type: object }
  pay:
    description: Pay.
    effect: write
    upstream: bank
    request: POST /pay
    input_schema: *schema
    confirm: &confirm { title: Pay }
  pay_quickly:
    description: Pay, or give up soon.
    effect: write
    upstream: bank
    request: POST /pay
    timeout: 1s
    input_schema: *schema
    confirm: *confirm
  pay_idempotently:
    description: Pay at a bank that recognises repeats.
    effect: write
    upstream: bank
    request: POST /pay
    idempotent: true
    input_schema: *schema
    confirm: *confirm
  pay_nowhere:
    description: Pay at a bank that is down.
    effect: write
    upstream: closed
    request: POST /pay
    input_schema: *schema
    confirm: *confirm
"#;

/// A service behind a proxy to PostgreSQL, with a key that dispatches and one that decides.
pub struct Bank {
    app: TestApp,
    pub bot: Client,
    pub operator: Client,
}

impl Bank {
    pub async fn open() -> Self {
        Self::open_with(|builder| builder).await
    }

    pub async fn open_with(adjust: impl FnOnce(Builder) -> Builder) -> Self {
        let closed = format!("http://127.0.0.1:{}", free_port());
        let app = adjust(TestApp::builder(CONFIG).env("CLOSED", closed).proxied()).start().await;
        let (bot, operator) = (app.key(&["orchestrator"]).await, app.key(&["operator"]).await);
        Self { app, bot, operator }
    }

    /// A pending call that repeats no other. Its run is named like its idempotency key.
    pub async fn propose(&self, tool: &str) -> Response {
        let name = uuid::Uuid::new_v4().to_string();
        let fields = json!({"run": name, "idempotencyKey": name});
        self.bot.dispatch_with(tool, json!({}), fields).await.expect(202)
    }

    /// Dispatches a proposed call again, under the same idempotency key.
    pub async fn repeat(&self, call: &Response) -> Response {
        let fields = json!({"run": call["run"], "idempotencyKey": call["run"]});
        self.bot.dispatch_with(call.str("/tool"), json!({}), fields).await
    }

    /// Proposes and approves a call, and gives the approval's answer.
    pub async fn pay(&self, tool: &str) -> Response {
        self.operator.approve(self.propose(tool).await.id()).await.expect(200)
    }

    /// Waits until the call is neither pending nor running.
    pub async fn ended(&self, call: &Response) -> Response {
        ended(&self.bot, call).await
    }

    pub async fn reconcile(&self, call: &Response, report: Value) -> Response {
        self.operator.post(&format!("/calls/{}/reconcile", call.id()), report).await
    }

    /// The call's records, in order.
    pub async fn records_of(&self, call: &Response) -> Vec<Value> {
        let mut records = self.records().await;
        records.retain(|record| record["effectKey"] == call["id"]);
        records
    }

    /// The kinds of the call's records after its `ConfirmationIssued`, in order.
    pub async fn history(&self, call: &Response) -> Vec<String> {
        let records = self.records_of(call).await;
        assert_eq!(records[0]["kind"], "ConfirmationIssued");
        records[1..].iter().map(|record| record["kind"].as_str().unwrap().to_owned()).collect()
    }
}

/// Waits until `client` sees the call as neither pending nor running.
pub async fn ended(client: &Client, call: &Response) -> Response {
    eventually("the call has ended", async || {
        let now = client.get(&format!("/calls/{}?wait=5", call.id())).await;
        (now.status == 200 && !matches!(now.str("/status"), "pending" | "running")).then_some(now)
    })
    .await
}

impl Deref for Bank {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}
