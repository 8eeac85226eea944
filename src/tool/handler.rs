//! What actually runs a tool: an HTTP request, an MCP call or a Rust function.

use futures_util::future::BoxFuture;
use serde_json::{Map, Value};

use crate::model::{
    AgentName, CallId, CaseName, Effect, Failure, FailureCode, Input, Json, OrgName, RunName,
    UserId,
};

/// Whom a call is for. The caller's credential is never part of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Context {
    /// The call's id. A write should pass it on as its idempotency key.
    pub call: CallId,
    /// The tenant.
    pub org: OrgName,
    /// The person the agent acts for.
    pub user: UserId,
    /// The agent that was named, if any.
    pub agent: Option<AgentName>,
    /// The call's run.
    pub run: RunName,
    /// The run's case.
    pub case: Option<CaseName>,
    /// The W3C trace context to pass on.
    pub traceparent: Option<String>,
}

/// A tool's failure, and whether a write may have happened all the same.
#[derive(Clone, Debug)]
pub struct ToolError {
    pub(crate) failure: Failure,
    pub(crate) in_doubt: bool,
    /// The write succeeded, and only its result is missing.
    pub(crate) happened: bool,
}

impl ToolError {
    /// The tool's own error: nothing was changed.
    pub fn failed(message: impl Into<String>) -> Self {
        Failure::permanent(FailureCode::Failed, message).into()
    }

    /// This user may not do this. Nothing was changed.
    pub fn forbidden(message: impl Into<String>) -> Self {
        Failure::permanent(FailureCode::Forbidden, message).into()
    }

    /// The input cannot be used. Nothing was changed.
    pub fn invalid_input(message: impl Into<String>) -> Self {
        Failure::permanent(FailureCode::InvalidInput, message).into()
    }

    /// What the tool needs cannot be reached now. Nothing was changed.
    pub fn unavailable(message: impl Into<String>) -> Self {
        Failure::transient(FailureCode::Unavailable, message).into()
    }

    /// Says that a write may have happened. The call is then `in_doubt`; a read just fails.
    #[must_use]
    pub fn in_doubt(self) -> Self {
        Self { in_doubt: true, ..self }
    }

    /// A write succeeded, but its result could not be read. The call succeeds, with `note` for a result.
    pub(crate) fn result_lost(note: String) -> Self {
        Self { happened: true, ..Self::failed(note) }
    }
}

impl From<Failure> for ToolError {
    fn from(failure: Failure) -> Self {
        Self { failure, in_doubt: false, happened: false }
    }
}

/// One invocation of a handler.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub context: &'a Context,
    pub effect: Effect,
    /// The validated input.
    pub input: &'a Input,
    /// The fields of `bind`, filled in. None of them is in `input`.
    pub bound: &'a Map<String, Value>,
}

/// Runs a tool once. It never retries a write, and dropping its future stops it from sending.
pub trait Handler: Send + Sync + 'static {
    fn call<'a>(&'a self, invocation: Invocation<'a>) -> BoxFuture<'a, Result<Json, ToolError>>;

    /// The request and the upstream's address, with no secret: its share of the tool's definition.
    fn identity(&self) -> Value;

    /// Refuses, before anyone is asked to approve it, a call that could not be sent.
    fn check(&self, _input: &Input) -> Result<(), Failure> {
        Ok(())
    }

    /// Why the upstream no longer offers the tool as it was registered, if that is so.
    fn drift(&self) -> BoxFuture<'_, Option<Failure>> {
        Box::pin(std::future::ready(None))
    }

    /// Whether a result is MCP's `{content, structuredContent}`.
    fn returns_content(&self) -> bool {
        false
    }
}
