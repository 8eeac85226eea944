//! JSON-RPC: one request in, one answer out. Arguments and results stay text throughout.

use std::{borrow::Cow, collections::HashMap};

use http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::model::{CaseName, Code, Error, Json, RunName, UserId};

pub(super) const PARSE_ERROR: i32 = -32700;
pub(super) const INVALID_REQUEST: i32 = -32600;
pub(super) const METHOD_NOT_FOUND: i32 = -32601;
pub(super) const INVALID_PARAMS: i32 = -32602;
pub(super) const INTERNAL_ERROR: i32 = -32603;
pub(super) const HEADER_MISMATCH: i32 = -32020;
pub(super) const MISSING_CAPABILITY: i32 = -32021;
pub(super) const UNSUPPORTED_VERSION: i32 = -32022;
pub(super) const URL_ELICITATION_REQUIRED: i32 = -32042;

/// A request, a notification (no `id`) or a response (no `method`).
#[derive(Deserialize)]
pub(super) struct Message<'a> {
    #[serde(borrow)]
    jsonrpc: Cow<'a, str>,
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub method: Cow<'a, str>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

/// The parameters of every method that is served.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Params {
    #[serde(rename = "_meta")]
    pub meta: Meta,
    pub protocol_version: Option<String>,
    pub capabilities: Capabilities,
    pub name: Option<String>,
    pub arguments: Option<Json>,
    pub request_state: Option<String>,
    pub input_responses: HashMap<String, InputResponse>,
    pub task: Option<serde::de::IgnoredAny>,
    pub task_id: Option<String>,
}

#[derive(Default, Deserialize)]
pub(super) struct Meta {
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    pub version: Option<String>,
    #[serde(rename = "io.modelcontextprotocol/clientCapabilities")]
    pub capabilities: Option<Capabilities>,
    #[serde(rename = "countersign/user")]
    pub user: Option<UserId>,
    #[serde(rename = "countersign/run")]
    pub run: Option<RunName>,
    #[serde(rename = "countersign/case")]
    pub case: Option<CaseName>,
    pub traceparent: Option<String>,
}

/// What a client's user did with an elicitation.
#[derive(Deserialize)]
pub(super) struct InputResponse {
    #[serde(default)]
    pub action: String,
}

/// What a client says it can do.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Capabilities {
    pub elicitation: Value,
    pub extensions: Value,
}

/// Why a request has no result.
pub(super) enum Refusal {
    /// A JSON-RPC error, and the HTTP status to send it with.
    Rpc { status: StatusCode, error: Value },
    /// A refusal that HTTP says best, such as a 401 or a 429.
    Http(Error),
}

impl<'a> Message<'a> {
    pub fn parse(body: &'a [u8]) -> Result<Self, Refusal> {
        let body = body.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(body);
        let invalid = |why: &str| Refusal::bad(INVALID_REQUEST, why);
        if body.trim_ascii_start().starts_with(b"[") {
            return Err(invalid("Send one message in each request; MCP has no batches."));
        }
        let message: Self = serde_json::from_slice(body).map_err(|error| {
            let code = if error.is_data() { INVALID_REQUEST } else { PARSE_ERROR };
            Refusal::bad(code, format!("The body is not a JSON-RPC message: {error}."))
        })?;
        if message.jsonrpc != "2.0" {
            return Err(invalid("`jsonrpc` must be \"2.0\"."));
        }
        if message.id.is_some_and(|id| id.get().starts_with(['{', '[', 't', 'f'])) {
            return Err(invalid("`id` must be a string or a number."));
        }
        Ok(message)
    }

    pub fn params(&self) -> Result<Params, Refusal> {
        match self.params.map(RawValue::get) {
            None => Ok(Params::default()),
            Some(text) if text.starts_with('{') => serde_json::from_str(text).map_err(|error| {
                Refusal::bad(INVALID_PARAMS, format!("`params` cannot be used: {error}."))
            }),
            Some(_) => Err(Refusal::bad(INVALID_PARAMS, "`params` must be an object.")),
        }
    }
}

impl Refusal {
    /// An error of a method that was understood.
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self::Rpc {
            status: StatusCode::OK,
            error: json!({ "code": code, "message": message.into() }),
        }
    }

    /// An error in the form of the request.
    pub fn bad(code: i32, message: impl Into<String>) -> Self {
        Self::new(code, message).status(StatusCode::BAD_REQUEST)
    }

    pub fn status(mut self, new: StatusCode) -> Self {
        if let Self::Rpc { status, .. } = &mut self {
            *status = new;
        }
        self
    }

    pub fn data(mut self, data: Value) -> Self {
        if let Self::Rpc { error, .. } = &mut self {
            error["data"] = data;
        }
        self
    }
}

/// Clients end a session over an HTTP error, so only what concerns the credential or the service is one.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error.code {
            Code::Unauthenticated
            | Code::Forbidden
            | Code::RateLimited
            | Code::Overloaded
            | Code::Unavailable
            | Code::KeyUnavailable
            | Code::Internal => Self::Http(error),
            code => Self::new(INVALID_PARAMS, error.detail).data(json!({ "code": code })),
        }
    }
}

/// The answer to the request `id`, with `value` as its `member`: `result` or `error`.
pub(super) fn answer(id: Option<&RawValue>, member: &str, value: &Json) -> String {
    let (id, value) = (id.map_or("null", RawValue::get), value.as_str());
    [r#"{"jsonrpc":"2.0","id":"#, id, r#",""#, member, r#"":"#, value, "}"].concat()
}
