//! Refusals of a request. What a model got wrong is not one of these: it is a failed call.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;

use super::Json;

/// A result whose error is a refusal.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The stable reason for a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The body is not JSON, or the query or path cannot be read.
    MalformedRequest,
    /// No credential, or one that is unknown, expired or revoked.
    Unauthenticated,
    /// The credential may not do this.
    Forbidden,
    /// No such thing, for this credential.
    NotFound,
    /// The route does not take this method.
    MethodNotAllowed,
    /// The body arrived too slowly.
    RequestTimeout,
    /// The call has already been decided, withdrawn or has expired.
    NotPending,
    /// Only a call in doubt can be reconciled.
    NotInDoubt,
    /// The call has no result to give.
    NoResult,
    /// The tool is halted.
    Halted,
    /// The run belongs to another case.
    CaseMismatch,
    /// The run has been sealed or cancelled.
    RunClosed,
    /// The run already exists.
    RunExists,
    /// The run has been taken over since this epoch.
    StaleEpoch,
    /// Calls that are still open stand in the way.
    CallsOpen,
    /// A legal hold forbids the erasure.
    LegalHold,
    /// The user or case is being erased.
    Erased,
    /// The withheld result has expired, or was erased.
    Gone,
    /// `If-Match` does not match.
    PreconditionFailed,
    /// The body is over `limits.body_bytes`.
    BodyTooLarge,
    /// A field is missing, unknown or out of bounds.
    InvalidRequest,
    /// The idempotency key was used with another tool or input.
    IdempotencyMismatch,
    /// More tools than one agent may have.
    TooManyTools,
    /// An agent names tools that do not exist.
    UnknownTools,
    /// Over `limits.dispatches_per_second`.
    RateLimited,
    /// Over `limits.pending_per_user`.
    TooManyPending,
    /// A fault in the service.
    Internal,
    /// Over `limits.in_flight_calls` or `limits.in_flight_bytes`.
    Overloaded,
    /// The database or the identity provider cannot be reached or is too busy, or the service is stopping.
    Unavailable,
    /// The key store lacks a key that no erasure accounts for, or a payload does not open.
    KeyUnavailable,
}

/// A refusal: its code, and a sentence that names the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    /// The stable reason.
    pub code: Code,
    /// What went wrong and what to do. It may quote the request, so it is not logged.
    pub detail: Cow<'static, str>,
    /// One more member for the answer, such as the `call` that is no longer pending.
    pub extension: Option<(&'static str, Json)>,
}

impl Error {
    /// A refusal with no extension.
    pub fn new(code: Code, detail: impl Into<Cow<'static, str>>) -> Self {
        Self { code, detail: detail.into(), extension: None }
    }

    /// Adds a member to the answer.
    #[must_use]
    pub fn with(self, name: &'static str, value: &impl Serialize) -> Self {
        Self { extension: Some((name, Json::of(value))), ..self }
    }

    /// The one answer for a `thing` that does not exist or that the caller may not see.
    pub fn not_found(thing: &str) -> Self {
        Self::new(Code::NotFound, format!("There is no such {thing}."))
    }

    /// Logs a fault of the service's own, and hides it from the caller. `cause` holds no caller's data.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "internal fault");
        Self::new(Code::Internal, "The service failed. Its log has the cause.")
    }
}
