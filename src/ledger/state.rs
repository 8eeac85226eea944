//! The part of an org's state that the writer has loaded.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::rows::{
    AgentRow, CallRow, CredentialRow, ErasureRow, HaltRow, Head, HoldRow, Run, Tombstone,
};
use crate::model::{
    AgentName, CallId, CaseName, Code, CredentialId, Digest, Effect, ErasureId, Error, HaltTarget,
    HoldId, KeyId, Result, RunName, SubjectId, ToolName,
};

/// The most that is kept from one batch to the next. Calls are searched, so few are.
const KEPT_FACTS: usize = 12_000;
/// Just under a size at which a hash table doubles.
pub(super) const KEPT_RUNS: usize = 1_700;
const KEPT_CALLS: usize = 128;

/// Something that a command reads. `ledger_load` has a query for each.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind", content = "key")]
pub enum Need {
    Run(RunName),
    Tombstone(KeyId),
    Credential(CredentialId),
    /// How many calls of this user are pending.
    Pending(SubjectId),
    Halts,
    Call(CallId),
    /// The call with this idempotency digest.
    Idempotency(Digest),
    /// Identical calls that a repeat could stand for.
    Twins(Digest),
    /// The identical call that ran last.
    LastRan(Digest),
    UnsettledOfRun(RunName),
    /// This case's unsettled calls, with their runs.
    UnsettledOfCase(CaseName),
    /// This user's unsettled calls, with their runs, and the user's credentials.
    Subject(SubjectId),
    Agent(AgentName),
    Erasure(ErasureId),
    Holds,
}

impl Need {
    /// Whether the answer can change only with the org's version.
    fn is_versioned(&self) -> bool {
        matches!(self, Self::Tombstone(_) | Self::Credential(_) | Self::Halts)
    }

    /// Whether the answer may take many rows to find.
    pub(super) fn is_unbounded(&self) -> bool {
        matches!(
            self,
            Self::UnsettledOfRun(_) | Self::UnsettledOfCase(_) | Self::Subject(_) | Self::Holds
        )
    }

    /// Whether the answer is kept for later batches.
    fn is_kept(&self) -> bool {
        self.is_versioned() || matches!(self, Self::Run(_) | Self::Pending(_))
    }
}

/// One row of `ledger_load`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact {
    /// The runs that have records which this writer has not seen. `None` if any run may have.
    StaleRuns(Option<Vec<RunName>>),
    Head(Head),
    Run(Run),
    Tombstone(Tombstone),
    Credential(CredentialRow),
    Pending(SubjectId, u32),
    Halt(HaltRow),
    Call(Box<CallRow>),
    Agent(AgentRow),
    Erasure(Box<ErasureRow>),
    Hold(HoldRow),
}

/// A stretch of one writer's work in which it saw no other writer, and kept every run that it knew.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Era(Uuid);

impl Default for Era {
    fn default() -> Self {
        Self(Uuid::new_v4())
    }
}

/// What has been needed, as of `head`. Something needed that is not here does not exist.
#[derive(Default)]
pub struct State {
    pub(super) head: Head,
    pub(super) era: Era,
    known: HashSet<Need>,
    pub(super) runs: HashMap<RunName, Run>,
    pub(super) tombstones: HashSet<KeyId>,
    pub(super) credentials: HashMap<CredentialId, CredentialRow>,
    pub(super) pending: HashMap<SubjectId, u32>,
    pub(super) halts: BTreeMap<HaltTarget, HaltRow>,
    pub(super) calls: BTreeMap<CallId, CallRow>,
    pub(super) agents: HashMap<AgentName, AgentRow>,
    pub(super) erasures: HashMap<ErasureId, ErasureRow>,
    pub(super) holds: BTreeMap<HoldId, HoldRow>,
}

impl State {
    /// Those of `needs` that must be loaded.
    pub(super) fn missing(&self, needs: &[Need]) -> HashSet<Need> {
        let is_known = |need: &Need| match need {
            Need::Call(id) => self.calls.contains_key(id),
            _ => self.known.contains(need),
        };
        needs.iter().filter(|need| !is_known(need)).cloned().collect()
    }

    /// Drops everything but the head.
    pub(super) fn forget(&mut self) {
        *self = Self { head: self.head.clone(), ..Self::default() };
    }

    /// Takes in the `facts` that were loaded for `needs`.
    pub(super) fn learn(&mut self, needs: impl IntoIterator<Item = Need>, facts: Vec<Fact>) {
        for fact in facts {
            match fact {
                Fact::StaleRuns(None) => self.keep_only_versioned(),
                Fact::StaleRuns(Some(runs)) => {
                    self.era = Era::default();
                    for run in runs {
                        self.runs.remove(&run);
                        self.known.remove(&Need::Run(run));
                    }
                }
                Fact::Head(head) => self.head = head,
                Fact::Run(run) => _ = self.runs.insert(run.row.run.clone(), run),
                Fact::Tombstone(tombstone) => _ = self.tombstones.insert(tombstone.id),
                Fact::Credential(row) => _ = self.credentials.insert(row.id, row),
                Fact::Pending(subject, count) => _ = self.pending.insert(subject, count),
                Fact::Halt(row) => _ = self.halts.insert(row.tool.clone(), row),
                Fact::Call(row) => _ = self.calls.insert(row.id, *row),
                Fact::Agent(row) => _ = self.agents.insert(row.name.clone(), row),
                Fact::Erasure(row) => _ = self.erasures.insert(row.id, *row),
                Fact::Hold(row) => _ = self.holds.insert(row.id, row),
            }
        }
        self.known.extend(needs.into_iter().filter(Need::is_kept));
    }

    /// Takes in that `run` did not exist at some moment of `era`. If that is still going on, only
    /// this writer can have begun the run since, or the head has moved.
    pub(super) fn learn_absent(&mut self, era: Era, run: RunName) {
        if era == self.era {
            self.known.insert(Need::Run(run));
        }
    }

    /// Drops whatever another writer can change without raising the version.
    fn keep_only_versioned(&mut self) {
        self.known.retain(Need::is_versioned);
        self.runs.clear();
        self.era = Era::default();
        self.forget_calls();
    }

    /// Drops the calls and their counts. No other writer tells of changes to those.
    pub(super) fn forget_calls(&mut self) {
        for (subject, _) in self.pending.drain() {
            self.known.remove(&Need::Pending(subject));
        }
        self.calls.clear();
    }

    /// Drops what is not kept between batches, and what there is too much of.
    pub(super) fn trim(&mut self) {
        if self.known.len() + self.tombstones.len() > KEPT_FACTS {
            self.forget();
        }
        if self.runs.len() > KEPT_RUNS {
            self.keep_only_versioned();
        }
        // An open call is about to be decided or finished. Ids are in the order of time.
        self.calls.retain(|_, call| call.status.is_open());
        while self.calls.len() > KEPT_CALLS {
            self.calls.pop_first();
        }
        self.agents.clear();
        self.erasures.clear();
        self.holds.clear();
    }

    pub(super) fn call(&self, id: CallId) -> Result<&CallRow> {
        self.calls.get(&id).ok_or_else(|| Error::not_found("call"))
    }

    pub(super) fn is_halted(&self, tool: &ToolName, effect: Effect) -> bool {
        self.halts.keys().any(|halt| halt.covers(tool, effect))
    }

    /// Whether `key` has been erased, by itself or with its user.
    pub(super) fn is_erased(&self, subject: SubjectId, key: KeyId) -> bool {
        self.tombstones.contains(&key) || self.tombstones.contains(&subject.into())
    }

    /// Refuses to store anything new under a key that has been erased.
    pub(super) fn require_key(&self, subject: SubjectId, key: KeyId) -> Result<()> {
        if self.is_erased(subject, key) {
            return Err(Error::new(
                Code::Erased,
                "The user or the case was erased during this request. Send it again.",
            ));
        }
        Ok(())
    }
}

/// What [`State::is_erased`] reads.
pub(super) fn erasure_of(subject: SubjectId, key: KeyId) -> [Need; 2] {
    [Need::Tombstone(key), Need::Tombstone(subject.into())]
}
