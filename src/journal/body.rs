//! Every kind of record, with its fields. `F::Json` and `F::Text` are sealed; the rest is clear.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Form;
use crate::model::{
    AgentName, Approvers, Capacity, CredentialId, Digest, Effect, ErasureId, FailureCode,
    HaltTarget, HoldId, Label, Roles, Status, SubjectId, Target, Timestamp, ToolName,
};

/// What an operator found out about a write in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Disposition {
    /// The write happened.
    Landed,
    /// It certainly did not.
    DidNotHappen,
    /// It is still unknown.
    InDoubt,
}

/// The clear fields of a record that the orchestrator writes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mark {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<Timestamp>,
}

/// What a record says.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all_fields = "camelCase")]
#[serde(bound(
    serialize = "",
    deserialize = "F::Json: Deserialize<'de>, F::Text: Deserialize<'de>"
))]
pub enum Body<F: Form> {
    EffectStarted {
        tool: ToolName,
        effect: Effect,
        definition: Digest,
        attempt: u8,
        args: F::Json,
    },
    EffectDone {
        attempt: u8,
        /// The digest of the sealed blob that holds a withheld result. `output` is then the note.
        #[serde(skip_serializing_if = "Option::is_none")]
        withheld: Option<Digest>,
        /// A write's result could not be read. `output` is then the note.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        lost: bool,
        output: F::Json,
    },
    EffectFailed {
        /// Named when the call failed before it began, and the tool exists.
        #[serde(skip_serializing_if = "Option::is_none")]
        tool: Option<ToolName>,
        #[serde(skip_serializing_if = "Option::is_none")]
        effect: Option<Effect>,
        #[serde(skip_serializing_if = "Option::is_none")]
        attempt: Option<u8>,
        /// What this attempt alone shows: `failed` or `in_doubt`.
        outcome: Status,
        code: FailureCode,
        permanent: bool,
        error: F::Text,
    },
    EffectReconciled {
        disposition: Disposition,
        #[serde(skip_serializing_if = "Option::is_none")]
        output: Option<F::Json>,
        #[serde(skip_serializing_if = "Option::is_none")]
        detail: Option<F::Text>,
    },
    PolicyDenied {
        tool: ToolName,
        effect: Effect,
        /// `forbidden` for a rule, `unavailable` for a halt.
        code: FailureCode,
        detail: F::Text,
    },
    BudgetRefused {
        tool: ToolName,
        effect: Effect,
        budget: u32,
    },

    ConfirmationIssued {
        tool: ToolName,
        effect: Effect,
        definition: Digest,
        approvers: Approvers,
        quorum: u8,
        expires_at: Timestamp,
        /// An identical call ran in the day before.
        repeat: bool,
        args: F::Json,
        preview: F::Json,
    },
    ConfirmationApproved {
        /// The policy in force at this vote.
        approvers: Approvers,
        quorum: u8,
        capacity: Capacity,
        /// The person who voted, where the credential or the request names one.
        #[serde(skip_serializing_if = "Option::is_none")]
        voter: Option<SubjectId>,
        /// The API key that they used.
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<CredentialId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<F::Text>,
    },
    ConfirmationDenied {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<F::Text>,
    },
    ConfirmationCancelled,
    Swept {
        /// `expired`, `in_doubt`, or `failed` for a read.
        outcome: Status,
    },

    RunAdmitted {
        #[serde(skip_serializing_if = "Option::is_none")]
        agent: Option<AgentName>,
        #[serde(skip_serializing_if = "Option::is_none")]
        budget: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        input: Option<F::Json>,
    },
    IdentityBound {
        user: F::Text,
    },
    CaseBound,
    BudgetReadmitted {
        budget: u32,
    },
    RunTakenOver,
    RunCancelled {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<F::Text>,
    },
    RunSealed {
        outcome: Label,
    },

    Note {
        #[serde(flatten)]
        mark: Mark,
        text: F::Text,
    },
    PlanFrozen {
        #[serde(flatten)]
        mark: Mark,
        plan: F::Json,
    },
    GroupSettled {
        #[serde(flatten)]
        mark: Mark,
        #[serde(skip_serializing_if = "Option::is_none")]
        detail: Option<F::Text>,
    },
    StepStarted(Mark),
    StepFinished(Mark),
    StepCompensated(Mark),
    GroupOpened(Mark),
    DeadlineRegistered(Mark),
    DeadlineTransition(Mark),
    RunSuspended(Mark),
    Released(Mark),

    BreakGlass {
        /// The run, case, call or subject that was opened.
        selection: F::Json,
        reason: F::Text,
    },
    ErasureRequested {
        erasure: ErasureId,
        target: Target,
    },
    Erased {
        erasure: ErasureId,
        keys_destroyed: u32,
        reason: F::Text,
    },
    HoldPlaced {
        hold: HoldId,
        target: Target,
        reason: F::Text,
    },
    HoldReleased {
        hold: HoldId,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<F::Text>,
    },
    HaltSet {
        tool: HaltTarget,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<F::Text>,
    },
    HaltLifted {
        tool: HaltTarget,
    },
    KeyCreated {
        key: CredentialId,
        roles: Roles,
        #[serde(skip_serializing_if = "Option::is_none")]
        agent: Option<AgentName>,
    },
    KeyRevoked {
        key: CredentialId,
    },
    AgentPublished {
        agent: AgentName,
        tools: Vec<ToolName>,
    },
    AgentWithdrawn {
        agent: AgentName,
    },
}

macro_rules! kinds {
    ($($kind:ident)*) => {
        impl<F: Form> Body<F> {
            /// Every value of `kind`.
            pub const KINDS: &[&str] = &[$(stringify!($kind)),*];

            /// The record's `kind`.
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$kind { .. } => stringify!($kind)),*
                }
            }
        }
    };
}

kinds! {
    EffectStarted EffectDone EffectFailed EffectReconciled PolicyDenied BudgetRefused
    ConfirmationIssued ConfirmationApproved ConfirmationDenied ConfirmationCancelled Swept
    RunAdmitted IdentityBound CaseBound BudgetReadmitted RunTakenOver RunCancelled RunSealed
    Note PlanFrozen GroupSettled StepStarted StepFinished StepCompensated GroupOpened
    DeadlineRegistered DeadlineTransition RunSuspended Released
    BreakGlass ErasureRequested Erased HoldPlaced HoldReleased HaltSet HaltLifted
    KeyCreated KeyRevoked AgentPublished AgentWithdrawn
}
