//! What a command decides: rows to change and records to append.

use super::{
    rows::{
        AgentRow, CallRow, CredentialRow, ErasureRow, HaltRow, HoldRow, RunRow, RunState, Tombstone,
    },
    state::State,
};
use crate::{
    journal::Draft,
    model::{
        Actor, AgentName, CallId, CredentialId, HaltTarget, HoldId, KeyId, Label, RunName, Status,
        SubjectId, Timestamp, ToolName,
    },
};

/// A row's new value. `None` removes it.
pub(super) enum Change {
    Run(RunRow),
    Call(Box<CallRow>),
    Credential(CredentialId, Option<CredentialRow>),
    Agent(AgentName, Option<AgentRow>),
    Halt(HaltTarget, Option<HaltRow>),
    Hold(HoldId, Option<HoldRow>),
    Erasure(Box<ErasureRow>),
    Tombstone(Tombstone),
}

/// A record to append. The writer gives it its place in both chains, its time, its case and its epoch.
pub(super) struct Entry {
    pub run: RunName,
    pub draft: Draft,
    pub actor: Actor,
    pub call: Option<CallId>,
    /// Whose data it is, and the key that seals it. Neither for records about the org.
    pub owner: Option<(SubjectId, KeyId)>,
    pub step: Option<Label>,
    pub phase: Option<Label>,
    /// The status that it gives a confirmed call.
    pub event: Option<Status>,
    /// The attempt of a confirmed call that it starts.
    pub starts: Option<u8>,
    /// Whether it uses up one call of the run's budget.
    pub charged: bool,
}

impl Entry {
    pub(super) fn new(run: RunName, draft: Draft, actor: Actor) -> Self {
        Self {
            run,
            draft,
            actor,
            call: None,
            owner: None,
            step: None,
            phase: None,
            event: None,
            starts: None,
            charged: false,
        }
    }
}

/// One command's decision. Rows change first, then the records are appended in order.
#[derive(Default)]
pub struct Changes {
    pub(super) rows: Vec<Change>,
    pub(super) entries: Vec<Entry>,
    /// For the metrics: the calls that [`Changes::end_call`] has ended.
    pub(super) ended: Vec<(ToolName, Status)>,
}

impl Changes {
    /// Whether replicas may be caching something that this changes.
    pub(super) fn outdates_caches(&self) -> bool {
        self.rows.iter().any(|change| match change {
            Change::Credential(_, row) => row.is_none(),
            Change::Agent(..) | Change::Halt(..) | Change::Erasure(_) | Change::Tombstone(_) => {
                true
            }
            Change::Run(_) | Change::Call(_) | Change::Hold(..) => false,
        })
    }

    /// Appends a record about the org. The command needs the run [`RunName::org`].
    pub(super) fn about_org(&mut self, state: &State, actor: &Actor, draft: Draft) {
        let run = RunName::org();
        if !state.runs.contains_key(&run) {
            self.rows.push(Change::Run(RunRow::new(run.clone())));
        }
        self.entries.push(Entry::new(run, draft, actor.clone()));
    }

    /// Appends a record of a confirmed call, which moves it to `status` if one is given.
    pub(super) fn about_call(
        &mut self,
        call: &mut CallRow,
        actor: &Actor,
        draft: Draft,
        status: Option<Status>,
    ) -> &mut Entry {
        call.status = status.unwrap_or(call.status);
        self.entries.push_mut(Entry {
            call: Some(call.id),
            owner: Some((call.subject, call.key)),
            step: call.step.clone(),
            phase: call.phase.clone(),
            event: status,
            ..Entry::new(call.run.clone(), draft, actor.clone())
        })
    }

    /// Ends a call that no tool has answered.
    pub(super) fn end_call(
        &mut self,
        call: &mut CallRow,
        actor: &Actor,
        draft: Draft,
        status: Status,
    ) {
        self.about_call(call, actor, draft, Some(status));
        self.ended.push((call.tool.clone(), status));
    }

    pub(super) fn put_call(&mut self, call: CallRow) {
        self.rows.push(Change::Call(Box::new(call)));
    }
}

impl RunRow {
    /// The writer fills in the position and the time.
    pub(super) fn new(run: RunName) -> Self {
        Self {
            run,
            position: 0,
            created_at: Timestamp::default(),
            subject: None,
            case_name: None,
            agent: None,
            epoch: 1,
            budget: None,
            state: RunState::Open,
            outcome: None,
        }
    }
}
