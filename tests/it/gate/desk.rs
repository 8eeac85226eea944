//! A support desk: the service, a few tools, and the credentials that most tests need.

use std::ops::Deref;

use serde_json::{Value, json};

use crate::support::{Client, Request, Response, SHOP, TestApp};

/// More tools for [`SHOP`]. All but the first take any input.
const TOOLS: &str = r#"
  get_secret:
    { description: A read that asks first., effect: read, upstream: shop, request: GET /secret,
      input_schema: { type: object }, requires_confirmation: true, confirm: { title: Read it } }
  search:
    { description: Search., effect: read, upstream: shop, request: POST /search,
      input_schema: &any { type: object, additionalProperties: true }, max_result_bytes: 500 }
  send:
    { description: Send., effect: write, upstream: shop, request: POST /send,
      input_schema: *any, max_result_bytes: 500, confirm: { title: Send it } }
  send_soon:
    { description: Send., effect: write, upstream: shop, request: POST /send,
      input_schema: *any, confirm: { title: Send it now, ttl: 1s } }
  send_mine:
    { description: Send., effect: write, upstream: shop, request: POST /send,
      input_schema: *any, confirm: { title: Send yours, approvers: requester } }
  send_checked:
    { description: Send., effect: write, upstream: shop, request: POST /send,
      input_schema: *any, confirm: { title: Send theirs, approvers: operator } }
"#;

/// It dereferences to its [`TestApp`].
pub struct Desk {
    app: TestApp,
    /// An orchestrator service, which dispatches for `alice`.
    pub bot: Client,
    /// An operator whose key is named `olga`.
    pub operator: Client,
    pub auditor: Client,
}

impl Desk {
    pub fn config(more: &str) -> String {
        [SHOP, TOOLS, more].concat()
    }

    pub async fn open() -> Self {
        Self::with("").await
    }

    /// `more` adds tools or sections to the configuration.
    pub async fn with(more: &str) -> Self {
        let app = TestApp::start(&Self::config(more)).await;
        let bot = app.key(&["orchestrator"]).await;
        let operator = app.key_with(json!({"name": "olga", "roles": ["operator"]})).await;
        let auditor = app.key(&["auditor"]).await;
        Self { app, bot, operator, auditor }
    }

    /// A pending `send`, dispatched with more `fields`.
    pub async fn propose(&self, input: Value, fields: Value) -> Response {
        let call = self.bot.dispatch_with("send", input, fields).await.expect(202);
        assert_eq!(call["status"], "pending", "{call:?}");
        call
    }

    /// A `send` that has been approved and has succeeded.
    pub async fn write(&self, input: Value, fields: Value) -> Response {
        let call = self.propose(input, fields).await;
        succeeded(self.operator.approve(call.id()).await)
    }

    /// A `search` that has succeeded.
    pub async fn read(&self, input: Value, fields: Value) -> Response {
        succeeded(self.bot.dispatch_with("search", input, fields).await)
    }

    /// A dispatch for `alice` whose `input` is exactly this text.
    pub fn dispatch_text(&self, tool: &str, input: &str) -> Request {
        let body = format!(r#"{{"tool":"{tool}","user":"alice","input":{input}}}"#);
        self.bot.post_raw("/dispatch", body).header("content-type", "application/json")
    }

    pub async fn status(&self, call: &Response) -> String {
        self.bot.call(call.id()).await.expect(200).str("/status").to_owned()
    }

    /// How many `send`s have reached the upstream.
    pub fn sent(&self) -> usize {
        self.upstream.count("POST /send")
    }

    /// The sealed records that `GET /journal?{query}` gives.
    pub async fn journal(&self, query: &str) -> Vec<Value> {
        self.auditor.list(&format!("/journal?{query}"), "records").await
    }

    pub async fn kinds(&self, query: &str) -> Vec<String> {
        column(&self.journal(query).await, "kind")
    }

    /// Replaces text in the stored records, as only the database's owner could.
    pub async fn forge(&self, from: &str, to: &str) {
        let edit = format!(
            "ALTER TABLE journal DISABLE TRIGGER append_only;
             UPDATE journal SET record = convert_to(
                 replace(convert_from(record, 'UTF8'), '{from}', '{to}'), 'UTF8')"
        );
        self.journal_db.execute(&edit).await.unwrap();
    }

    pub fn open_records(&self, mut selection: Value) -> Request {
        selection["reason"] = json!("a complaint");
        self.admin.post("/journal/open", selection)
    }

    /// The opened records of a `run`, `case`, `call` or `user`.
    pub async fn opened(&self, selection: Value) -> Vec<Value> {
        self.open_records(selection).await.expect(200)["records"].as_array().unwrap().clone()
    }
}

impl Deref for Desk {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}

#[track_caller]
pub fn succeeded(call: Response) -> Response {
    assert_eq!((call.status, call.str("/status")), (200, "succeeded"), "{call:?}");
    call
}

/// The status and error code of a call that has ended badly.
#[track_caller]
pub fn ending(call: &Response) -> (&str, &str) {
    assert_eq!(call.status, 200, "{call:?}");
    (call.str("/status"), call.str("/error/code"))
}

/// One text field of every item.
#[track_caller]
pub fn column<'a>(items: impl IntoIterator<Item = &'a Value>, field: &str) -> Vec<String> {
    items.into_iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

/// The first record of this kind.
#[track_caller]
pub fn find<'a>(records: &'a [Value], kind: &str) -> &'a Value {
    let found = records.iter().find(|record| record["kind"] == kind);
    found.unwrap_or_else(|| panic!("no {kind} in {records:#?}"))
}
