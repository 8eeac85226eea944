//! A terse JSON client.

use std::{ops::Index, sync::Arc};

use futures_util::future::BoxFuture;
use http::{HeaderMap, Method};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{PATIENCE, Server};

/// One credential at one replica. It follows no redirects.
#[derive(Clone)]
pub struct Client {
    /// The bearer token; empty for none.
    pub key: String,
    /// The key's id, if `POST /keys` made it.
    pub key_id: String,
    /// Whom [`Client::dispatch`] names. None for a key that is bound to its user.
    pub user: Option<String>,
    url: Arc<Mutex<String>>,
    http: reqwest::Client,
}

impl Client {
    pub(super) fn new(url: Arc<Mutex<String>>) -> Self {
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .redirect(reqwest::redirect::Policy::none())
            .timeout(PATIENCE * 2);
        let (key, key_id, user) = (String::new(), String::new(), Some("alice".to_owned()));
        Self { key, key_id, user, url, http: http.build().unwrap() }
    }

    pub fn with_key(&self, key: &str) -> Self {
        Self { key: key.to_owned(), ..self.clone() }
    }

    /// The same credential, dispatching for `user`.
    pub fn acting_for(&self, user: &str) -> Self {
        Self { user: Some(user.to_owned()), ..self.clone() }
    }

    /// The same credential at another replica.
    pub fn at(&self, server: &Server) -> Self {
        Self { url: server.anonymous().url, ..self.clone() }
    }

    /// Makes a key by `POST /keys`, from `{roles, user?, agent?, name?}`. Needs an admin.
    pub async fn create_key(&self, mut spec: Value) -> Self {
        if spec["name"].is_null() {
            spec["name"] = json!(format!("key-{}", uuid::Uuid::new_v4().simple()));
        }
        let user = spec["user"].is_null().then(|| "alice".to_owned());
        let made = self.post("/keys", spec).await;
        assert!((200..300).contains(&made.status), "{made:?}");
        Self { key_id: made.id().to_owned(), user, ..self.with_key(made.str("/key")) }
    }

    /// A request with no body. Await it to send it.
    pub fn request(&self, method: Method, path: &str) -> Request {
        let request = self.http.request(method, format!("{}{path}", self.url.lock()));
        Request(if self.key.is_empty() { request } else { request.bearer_auth(&self.key) })
    }

    pub fn get(&self, path: &str) -> Request {
        self.request(Method::GET, path)
    }

    pub fn delete(&self, path: &str) -> Request {
        self.request(Method::DELETE, path)
    }

    pub fn post(&self, path: &str, body: Value) -> Request {
        self.request(Method::POST, path).json(&body)
    }

    pub fn put(&self, path: &str, body: Value) -> Request {
        self.request(Method::PUT, path).json(&body)
    }

    /// Posts exactly these bytes, with no content type.
    pub fn post_raw(&self, path: &str, body: impl Into<Vec<u8>>) -> Request {
        self.request(Method::POST, path).body(body.into())
    }

    /// `POST /dispatch` for [`Client::user`], who is `alice` at first.
    pub fn dispatch(&self, tool: &str, input: Value) -> Request {
        self.dispatch_with(tool, input, json!({}))
    }

    /// A dispatch with more fields, such as `{"run": "r-1"}`.
    pub fn dispatch_with(&self, tool: &str, input: Value, mut fields: Value) -> Request {
        fields["tool"] = json!(tool);
        fields["input"] = input;
        if let (None, Some(user)) = (fields.get("user"), &self.user) {
            fields["user"] = json!(user);
        }
        self.post("/dispatch", fields)
    }

    pub fn approve(&self, id: &str) -> Request {
        self.request(Method::POST, &format!("/approvals/{id}/approve"))
    }

    pub fn deny(&self, id: &str) -> Request {
        self.request(Method::POST, &format!("/approvals/{id}/deny"))
    }

    /// `GET /calls/{id}`
    pub fn call(&self, id: &str) -> Request {
        self.get(&format!("/calls/{id}"))
    }

    /// The `field` of every page of the list at `path`, as in `list("/journal?run=r", "records")`.
    pub async fn list(&self, path: &str, field: &str) -> Vec<Value> {
        let (mut items, mut page) = (Vec::new(), self.get(path).await.expect(200));
        loop {
            items.extend_from_slice(page[field].as_array().unwrap());
            let after = match &page["next"] {
                Value::Null => return items,
                Value::String(cursor) => cursor.clone(),
                cursor => cursor.to_string(),
            };
            page = self.get(path).query("after", &after).await.expect(200);
        }
    }
}

/// A request that is sent when awaited. It borrows nothing, so it can be spawned.
#[must_use]
pub struct Request(pub reqwest::RequestBuilder);

impl Request {
    pub fn header(self, name: &str, value: &str) -> Self {
        Self(self.0.header(name, value))
    }

    pub fn query(self, name: &str, value: &str) -> Self {
        Self(self.0.query(&[(name, value)]))
    }

    pub fn json(self, body: &Value) -> Self {
        Self(self.0.json(body))
    }

    pub fn form(self, fields: &[(&str, &str)]) -> Self {
        Self(self.0.form(fields))
    }

    pub fn body(self, body: impl Into<reqwest::Body>) -> Self {
        Self(self.0.body(body))
    }

    /// Sends it now, in the background. Aborting the task hangs up.
    pub fn spawn(self) -> tokio::task::JoinHandle<Response> {
        tokio::spawn(self.into_future())
    }

    /// Sends it where the connection may fail.
    pub async fn try_send(self) -> reqwest::Result<Response> {
        let response = self.0.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await?;
        let json = serde_json::from_str(&text).unwrap_or_default();
        Ok(Response { status, headers, text, json })
    }
}

impl IntoFuture for Request {
    type Output = Response;
    type IntoFuture = BoxFuture<'static, Response>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { self.try_send().await.unwrap() })
    }
}

/// A whole answer. Indexing it indexes its JSON.
#[derive(Clone)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Response {
    /// Asserts the status.
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        self
    }

    /// Asserts a problem document with this status, and gives its `code`.
    #[track_caller]
    pub fn problem(&self, status: u16) -> &str {
        assert_eq!(self.status, status, "{self:?}");
        assert_eq!(self.header("content-type"), Some("application/problem+json"), "{self:?}");
        self.str("/code")
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// The string at a JSON pointer, such as `/error/code`.
    #[track_caller]
    pub fn str(&self, pointer: &str) -> &str {
        match self.json.pointer(pointer) {
            Some(Value::String(text)) => text,
            _ => panic!("no string at {pointer} in {self:?}"),
        }
    }

    #[track_caller]
    pub fn id(&self) -> &str {
        self.str("/id")
    }

    #[track_caller]
    pub fn token(&self) -> &str {
        self.str("/confirmation/token")
    }
}

impl Index<&str> for Response {
    type Output = Value;

    fn index(&self, field: &str) -> &Value {
        &self.json[field]
    }
}

impl std::fmt::Debug for Response {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {:.2000}", self.status, self.text)
    }
}
