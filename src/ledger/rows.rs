//! The state that commands read and change. Each row's fields are its table's columns.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    journal::Draft,
    keyring::Envelope,
    model::{
        Actor, AgentName, Approvers, CallId, Capacity, CaseName, CredentialId, Digest, Effect,
        ErasureId, HaltTarget, HoldId, KeyId, KeyName, Label, Policy, Roles, RunName, Status,
        SubjectId, Target, Timestamp, ToolName,
    },
};

/// The end of an org's chain.
#[derive(Clone, Default, Deserialize)]
pub struct Head {
    /// New at each commit, so an equal stamp means that nothing has changed.
    pub stamp: Uuid,
    pub size: u64,
    pub hash: Option<Digest>,
    pub at: Timestamp,
    /// Raised by each change that replicas may be caching.
    pub version: u64,
    /// The database's clock when this was read.
    pub now: Timestamp,
}

/// Whether a run still takes requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunState {
    Open,
    Sealed,
    Cancelled,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunRow {
    pub run: RunName,
    pub position: u64,
    pub created_at: Timestamp,
    pub subject: Option<SubjectId>,
    pub case_name: Option<CaseName>,
    pub agent: Option<AgentName>,
    pub epoch: u32,
    pub budget: Option<u32>,
    pub state: RunState,
    pub outcome: Option<Label>,
}

/// The end of a run's chain.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Tip {
    pub seq: u64,
    pub hash: Option<Digest>,
    /// The calls that count against its budget.
    pub calls: u32,
}

#[derive(Clone, Deserialize)]
pub struct Run {
    pub row: RunRow,
    pub tip: Tip,
}

impl Run {
    /// The budget, if it is used up.
    pub fn spent_budget(&self) -> Option<u32> {
        self.row.budget.filter(|budget| self.tip.calls >= *budget)
    }
}

/// Who approved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Vote {
    pub capacity: Capacity,
    pub voter: Option<SubjectId>,
    pub key: Option<CredentialId>,
}

/// A call that needs confirmation.
#[derive(Clone, Serialize, Deserialize)]
pub struct CallRow {
    pub id: CallId,
    pub run: RunName,
    pub case_name: Option<CaseName>,
    pub subject: SubjectId,
    pub key: KeyId,
    pub agent: Option<AgentName>,
    pub step: Option<Label>,
    pub phase: Option<Label>,
    pub tool: ToolName,
    pub effect: Effect,
    pub definition: Digest,
    pub fingerprint: Digest,
    pub twin: Digest,
    pub idempotency: Option<Digest>,
    pub token_hash: Digest,
    pub token: Envelope,
    pub approvers: Approvers,
    pub quorum: u8,
    pub status: Status,
    pub votes: Vec<Vote>,
    pub attempt: u8,
    pub reported: u8,
    pub doubted: bool,
    pub uncollected: bool,
    pub deadline: Timestamp,
    pub started_at: Option<Timestamp>,
}

/// The part of a call that changes after it is issued.
#[derive(Serialize)]
pub struct Progress<'a> {
    id: CallId,
    status: Status,
    votes: &'a [Vote],
    attempt: u8,
    reported: u8,
    doubted: bool,
    uncollected: bool,
    deadline: Timestamp,
    started_at: Option<Timestamp>,
}

impl CallRow {
    pub(super) fn progress(&self) -> Progress<'_> {
        let Self {
            id,
            status,
            ref votes,
            attempt,
            reported,
            doubted,
            uncollected,
            deadline,
            started_at,
            ..
        } = *self;
        Progress {
            id,
            status,
            votes,
            attempt,
            reported,
            doubted,
            uncollected,
            deadline,
            started_at,
        }
    }

    /// The policy that it was issued under.
    pub fn policy(&self) -> Policy {
        Policy { approvers: self.approvers, quorum: self.quorum }
    }

    /// Whether the sweeper is due to end it.
    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.status.is_open() && self.deadline <= now
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CredentialRow {
    pub id: CredentialId,
    pub hash: Digest,
    pub name: KeyName,
    pub roles: Roles,
    pub subject: Option<SubjectId>,
    pub agent: Option<AgentName>,
    pub created_at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentRow {
    pub name: AgentName,
    pub tools: Vec<ToolName>,
}

/// An emergency stop.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Halt)]
pub struct HaltRow {
    /// The tool that is stopped, or `*` for all writes.
    pub tool: HaltTarget,
    /// When it was stopped.
    pub since: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HoldRow {
    pub id: HoldId,
    pub target: Target,
    pub reason: Envelope,
    pub created_at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ErasureRow {
    pub id: ErasureId,
    pub keys_destroyed: u32,
    pub calls_cancelled: u32,
    pub actor: Actor,
    /// The `Erased` record, sealed in advance so that finishing needs no key.
    pub closing: Option<Draft>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tombstone {
    pub id: KeyId,
    pub erasure: ErasureId,
}
