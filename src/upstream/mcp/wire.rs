//! What the two transports share: how a call is sent at most once, and how a message is read.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rmcp::model::{
    ClientJsonRpcMessage, CustomResult, GetExtensions, JsonRpcMessage, RequestId,
    ServerJsonRpcMessage, ServerResult,
};
use serde::Deserialize;
use serde_json::Value;

use super::Content;
use crate::model::Json;
use crate::tool::ToolError;
use crate::upstream::Redactor;

/// Why a transport could not complete an exchange.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", error.failure.message)]
pub(super) struct Fault {
    pub error: ToolError,
    /// The session is of no further use, and a new one may fare better.
    pub lost: bool,
}

impl Fault {
    pub fn lost(error: ToolError) -> Self {
        Self { error, lost: true }
    }

    /// A request that left, and got no answer.
    pub fn broken() -> Self {
        Self::lost(ToolError::unavailable("The connection to the MCP server broke.").in_doubt())
    }

    /// A request that never left, on a connection that has gone.
    pub fn unsent() -> Self {
        Self::lost(ToolError::unavailable("The MCP server has gone away. Try again shortly."))
    }
}

impl From<ToolError> for Fault {
    fn from(error: ToolError) -> Self {
        Self { error, lost: false }
    }
}

/// The right to send one call, which can be taken once: by the transport just before it writes, or
/// by the caller when it gives up. So whatever rmcp queues or repeats, no call leaves late or twice.
#[derive(Clone, Default)]
pub(super) struct Ticket(Arc<AtomicBool>);

impl Ticket {
    /// Whether the ticket was still there to take.
    pub fn take(&self) -> bool {
        !self.0.swap(true, Ordering::AcqRel)
    }

    /// The ticket that travels with `message`, if it is a call.
    pub fn of(message: &ClientJsonRpcMessage) -> Option<&Self> {
        match message {
            JsonRpcMessage::Request(sent) => sent.request.extensions().get(),
            _ => None,
        }
    }

    /// The bytes to send for `message`, unless it is a call whose ticket is gone.
    pub fn admit(message: &ClientJsonRpcMessage) -> Result<Vec<u8>, Fault> {
        let bytes = serde_json::to_vec(message).expect("a message has a JSON form");
        if Self::of(message).is_none_or(Self::take) {
            return Ok(bytes);
        }
        Err(ToolError::failed("The call was not sent a second time.").in_doubt().into())
    }
}

/// Reads a server's message, without its secrets.
pub(super) fn decode(
    message: Json,
    redactor: &Redactor,
) -> serde_json::Result<ServerJsonRpcMessage> {
    #[derive(Deserialize)]
    struct Response<'a> {
        id: RequestId,
        #[serde(borrow)]
        result: Content<'a>,
    }
    let message = redactor.json(message);
    if let Ok(Response { id, result }) = message.read()
        && let Some(packed) = result.pack()
    {
        return Ok(JsonRpcMessage::response(packed, id));
    }
    let mut message = message.read()?;
    // Only what was packed here may pass for a tool's result.
    if let JsonRpcMessage::Response(response) = &mut message
        && let ServerResult::CustomResult(CustomResult(other @ Value::String(_))) =
            &mut response.result
    {
        *other = Value::Null;
    }
    Ok(message)
}

/// The error for an answer that was not read to its end.
pub(super) fn too_large(limit: usize) -> ToolError {
    ToolError::failed(format!(
        "The MCP server's answer is over {limit} bytes (limits.upstream_response_bytes)."
    ))
    .in_doubt()
}
