//! The call: the one shape that every route answers with.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Actor, Approvers, CallId, CaseName, Json, RunName, Timestamp, UserId};

/// Whether a tool changes anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// It changes nothing, so it runs at once.
    Read,
    /// It waits for a person's approval.
    Write,
}

/// Where a call stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It awaits approval.
    Pending,
    /// It is approved, and its outcome is not yet recorded.
    Running,
    /// It ran, and has `data`.
    Succeeded,
    /// It certainly changed nothing.
    Failed,
    /// A person or a rule said no.
    Denied,
    /// Nobody decided in time.
    Expired,
    /// It was withdrawn.
    Cancelled,
    /// The write may or may not have happened.
    InDoubt,
}

impl Status {
    /// Whether the service is still to produce an outcome.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Running)
    }

    /// Whether the call is open or in doubt: its effect is not settled.
    pub fn is_unsettled(self) -> bool {
        self.is_open() || self == Self::InDoubt
    }
}

/// Why a call did not succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FailureCode {
    /// No such tool for this caller, or it is withdrawn, changed or halted, or its upstream is down.
    Unavailable,
    /// The input does not fit the tool.
    InvalidInput,
    /// The upstream or a rule refused.
    Forbidden,
    /// The run has used up its calls.
    BudgetExceeded,
    /// The tool took too long.
    Timeout,
    /// The tool's own error, or a panic.
    Failed,
    /// A person said no.
    Denied,
    /// Nobody decided in time.
    Expired,
    /// The call was withdrawn.
    Cancelled,
    /// The write may or may not have happened.
    InDoubt,
}

/// What a person decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Yes.
    Approved,
    /// No.
    Denied,
}

macro_rules! display_as_serialized {
    ($($name:ident),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_serialized!(Effect, Status, FailureCode, Verdict, Approvers);

/// A call's error, worded for the model that made the call.
#[derive(Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Failure {
    /// The stable reason.
    pub code: FailureCode,
    /// What happened and what to do next.
    pub message: String,
    /// Whether the same call may succeed later.
    pub retryable: bool,
}

impl Failure {
    /// A failure that repeating the call will not cure.
    pub fn permanent(code: FailureCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), retryable: false }
    }

    /// A failure that may pass.
    pub fn transient(code: FailureCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), retryable: true }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Failure").field("code", &self.code).finish_non_exhaustive()
    }
}

/// What a person is shown before deciding. Control, invisible and direction characters are escaped.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Preview {
    /// What will happen, in one line.
    pub title: String,
    /// More context. It may be empty.
    pub summary: String,
    /// Every field of the input, so that a template cannot hide one.
    pub details: Vec<Detail>,
    /// What the person should know first.
    pub warnings: Vec<String>,
}

/// One field of a previewed input.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Detail {
    /// The field's name, for people.
    pub label: String,
    /// Its value, exactly.
    pub value: String,
}

/// One person's decision.
#[derive(Clone, Serialize, ToSchema)]
pub struct Decision {
    /// `requester`, or the operator's name.
    pub by: Actor,
    /// When.
    pub at: Timestamp,
    /// Yes or no.
    pub decision: Verdict,
    /// Why, if they said.
    pub reason: Option<String>,
}

/// The approval that a call needs, or needed.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Confirmation {
    /// Names this call to a credential that may decide it. Only in answers to a dispatch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub token: Option<String>,
    /// What the person is shown.
    #[serde(flatten)]
    pub preview: Preview,
    /// Who may decide.
    pub approvers: Approvers,
    /// How many must approve.
    pub quorum: u8,
    /// The decisions so far.
    pub decisions: Vec<Decision>,
    /// When the call expires unless it is decided.
    pub expires_at: Timestamp,
    /// The call's page in the inbox.
    pub url: String,
}

/// One dispatch of one tool.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    /// Also its approval's id and its effect key.
    pub id: CallId,
    /// The tool that was asked for. A name that no tool has is not recorded, and reads back empty.
    pub tool: String,
    /// The tool's effect, if there is such a tool.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    /// Where it stands.
    pub status: Status,
    /// The person it was made for, unless erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<UserId>,
    /// Its run. A call dispatched without one is a run of its own, named by its id.
    pub run: RunName,
    /// Its run's case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<CaseName>,
    /// When it was first recorded.
    pub created_at: Timestamp,
    /// The input of a call that needs confirmation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Json>,
    /// The approval of a call that needs confirmation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmation: Option<Confirmation>,
    /// The result of a call that succeeded, or a note if `truncated`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Json>,
    /// Whether the result was withheld for its size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated: Option<bool>,
    /// Why the call ended without succeeding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// Present, and true, once the call's payloads have been erased.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub erased: bool,
}
