//! A call as an MCP tool result.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;

use super::revision::Revision;
use crate::format::model_text;
use crate::model::{Call, CallId, FailureCode, Status, Timestamp};
use crate::upstream::mcp::Content;

/// MCP has no idempotency key, so the call itself stands for one.
const HOW_TO_COLLECT: &str = "To learn its outcome, make the identical call again: while this \
    one is open, and until its outcome has been given once, an identical call is this same call \
    and runs nothing twice.";

/// A `CallToolResult`. A call that is still open is an error in it, as clients take no other shape.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ToolResult<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    result_type: Option<&'static str>,
    content: Blocks<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    structured_content: Option<&'a RawValue>,
    is_error: bool,
    #[serde(rename = "_meta")]
    pub meta: Meta<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Blocks<'a> {
    Passed(Vec<&'a RawValue>),
    Worded([Text<'a>; 1]),
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "text")]
struct Text<'a> {
    text: Cow<'a, str>,
}

#[derive(Serialize)]
pub(super) struct Meta<'a> {
    #[serde(rename = "countersign/call")]
    call: Standing<'a>,
    #[serde(rename = "io.modelcontextprotocol/related-task")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<serde_json::Value>,
}

/// Where a call stands, for the program around the model. It has no field for the token.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Standing<'a> {
    id: CallId,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<FailureCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expires_at: Option<Timestamp>,
}

impl<'a> ToolResult<'a> {
    /// `is_content` says that the call's tool is an MCP tool, whose result passes through.
    pub fn of(call: &'a Call, is_content: bool, revision: Revision) -> Self {
        let data = call.data.as_ref().filter(|_| call.truncated != Some(true));
        let passed = data.filter(|_| is_content).and_then(|data| data.read::<Content>().ok());
        let (content, structured) = match passed {
            Some(Content { content: Some(blocks), structured_content, .. }) => {
                (Blocks::Passed(blocks), structured_content)
            }
            _ => (Blocks::Worded([Text { text: text(call) }]), data.and_then(|it| it.read().ok())),
        };
        let confirmation = call.confirmation.as_ref();
        let standing = Standing {
            id: call.id,
            status: call.status,
            code: call.error.as_ref().map(|error| error.code),
            url: confirmation.map(|it| it.url.as_str()),
            expires_at: confirmation
                .filter(|_| call.status == Status::Pending)
                .map(|it| it.expires_at),
        };
        // Older revisions take only an object, and for an HTTP tool the text has the same data.
        let takes_any = is_content && revision.is_stateless();
        Self {
            result_type: revision.is_stateless().then_some("complete"),
            content,
            structured_content: structured.filter(|it| takes_any || it.get().starts_with('{')),
            is_error: call.status != Status::Succeeded,
            meta: Meta { call: standing, task: None },
        }
    }
}

/// What a model reads of a call that has no content of its own.
pub(super) fn text(call: &Call) -> Cow<'_, str> {
    let text = model_text(call);
    if call.status.is_open() { format!("{text}\n{HOW_TO_COLLECT}").into() } else { text }
}
