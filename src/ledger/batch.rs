//! Folds commands' changes into the state, chains their records, and gathers what must be stored.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    change::{Change, Changes, Entry},
    rows::{
        AgentRow, CallRow, CredentialRow, ErasureRow, HaltRow, HoldRow, Progress, Run, RunRow, Tip,
        Tombstone,
    },
    state::State,
};
use crate::{
    journal::{Record, VERSION, leaf_hash},
    model::{
        AgentName, CallId, CaseName, CredentialId, Digest, ErasureId, HaltTarget, HoldId, KeyId,
        OrgName, RunName, Status, SubjectId, Timestamp,
    },
};

/// A chained record, with the columns that find it.
pub(super) struct Line {
    pub index: u64,
    pub seq: u64,
    pub call: Option<CallId>,
    pub owner: Option<(SubjectId, KeyId)>,
    pub calls: u32,
    pub starts: Option<u8>,
    pub run: RunName,
    pub case: Option<CaseName>,
    pub kind: &'static str,
    pub event: Option<Status>,
    pub hash: Digest,
    pub bytes: Vec<u8>,
}

/// Everything that one commit stores.
#[derive(Default)]
pub(super) struct Batch {
    pub lines: Vec<Line>,
    pub outdates_caches: bool,
    touched: bool,
    /// For each run and each call that changed, whether it is new.
    runs: BTreeMap<RunName, bool>,
    calls: BTreeMap<CallId, bool>,
    credentials: BTreeSet<CredentialId>,
    agents: BTreeSet<AgentName>,
    halts: BTreeSet<HaltTarget>,
    holds: BTreeSet<HoldId>,
    erasures: BTreeSet<ErasureId>,
    tombstones: Vec<Tombstone>,
}

impl Batch {
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty() && !self.touched
    }

    /// Makes `changes` visible to the commands that follow, and leaves it empty.
    pub(super) fn absorb(
        &mut self,
        org: &OrgName,
        state: &mut State,
        now: Timestamp,
        changes: &mut Changes,
    ) {
        self.outdates_caches |= changes.outdates_caches();
        for change in changes.rows.drain(..) {
            self.change(state, now, change);
        }
        for entry in changes.entries.drain(..) {
            self.lines.push(chain(org, state, now, entry));
        }
    }

    fn change(&mut self, state: &mut State, now: Timestamp, change: Change) {
        macro_rules! put {
            ($table:ident, $id:ident, $row:ident) => {{
                self.$table.insert($id.clone());
                match $row {
                    Some(row) => _ = state.$table.insert($id, row),
                    None => _ = state.$table.remove(&$id),
                }
            }};
        }
        self.touched = true;
        match change {
            Change::Run(row) => {
                let stored = state
                    .runs
                    .get(&row.run)
                    .map(|run| (run.row.position, run.row.created_at, run.tip));
                self.runs.entry(row.run.clone()).or_insert(stored.is_none());
                let (position, created_at, tip) =
                    stored.unwrap_or((state.head.size, now, Tip::default()));
                state.runs.insert(
                    row.run.clone(),
                    Run { row: RunRow { position, created_at, ..row }, tip },
                );
            }
            Change::Call(row) => {
                let pending = |call: &CallRow| u32::from(call.status == Status::Pending);
                if let Some(count) = state.pending.get_mut(&row.subject) {
                    *count = (*count + pending(&row))
                        .saturating_sub(state.calls.get(&row.id).map_or(0, pending));
                }
                self.calls.entry(row.id).or_insert(!state.calls.contains_key(&row.id));
                state.calls.insert(row.id, *row);
            }
            Change::Credential(id, row) => put!(credentials, id, row),
            Change::Agent(name, row) => put!(agents, name, row),
            Change::Halt(tool, row) => put!(halts, tool, row),
            Change::Hold(id, row) => put!(holds, id, row),
            Change::Erasure(row) => {
                self.erasures.insert(row.id);
                state.erasures.insert(row.id, *row);
            }
            Change::Tombstone(tombstone) => {
                if state.tombstones.insert(tombstone.id) {
                    self.tombstones.push(tombstone);
                }
            }
        }
    }

    /// The rows that changed, as they now are.
    pub(super) fn changed<'a>(&'a self, state: &'a State) -> Option<Changed<'a>> {
        macro_rules! present {
            ($table:ident) => {
                self.$table.iter().filter_map(|id| state.$table.get(id)).collect()
            };
        }
        let runs = |new: bool| {
            let names = self.runs.iter().filter(|run| *run.1 == new);
            names.filter_map(|(name, _)| Some(&state.runs.get(name)?.row)).collect()
        };
        let calls = |new: bool| {
            let ids = self.calls.iter().filter(move |call| *call.1 == new);
            ids.filter_map(|(id, _)| state.calls.get(id))
        };
        self.touched.then(|| Changed {
            new_runs: runs(true),
            runs: runs(false),
            new_calls: calls(true).collect(),
            calls: calls(false).map(CallRow::progress).collect(),
            credentials: present!(credentials),
            agents: present!(agents),
            halts: present!(halts),
            holds: present!(holds),
            erasures: present!(erasures),
            tombstones: self.tombstones.iter().collect(),
            drop_credentials: self.credentials.iter().collect(),
            drop_agents: self.agents.iter().collect(),
            drop_halts: self.halts.iter().collect(),
            drop_holds: self.holds.iter().collect(),
        })
    }
}

macro_rules! changed {
    ($($table:ident: $row:ty,)*) => {
        /// The `changed` argument of `ledger_change`.
        #[derive(Serialize)]
        pub(super) struct Changed<'a> {
            $(#[serde(skip_serializing_if = "Vec::is_empty")] $table: Vec<$row>,)*
        }
    };
}

changed! {
    new_runs: &'a RunRow,
    runs: &'a RunRow,
    new_calls: &'a CallRow,
    calls: Progress<'a>,
    credentials: &'a CredentialRow,
    agents: &'a AgentRow,
    halts: &'a HaltRow,
    holds: &'a HoldRow,
    erasures: &'a ErasureRow,
    tombstones: &'a Tombstone,
    drop_credentials: &'a CredentialId,
    drop_agents: &'a AgentName,
    drop_halts: &'a HaltTarget,
    drop_holds: &'a HoldId,
}

/// Links a record into both chains. This is the only place where a record becomes bytes.
fn chain(org: &OrgName, state: &mut State, now: Timestamp, entry: Entry) -> Line {
    let run = state
        .runs
        .get_mut(&entry.run)
        .expect("a command loads or opens the runs that it writes to");
    let mut bytes = Vec::with_capacity(1024 + entry.draft.bytes());
    let record = Record {
        v: VERSION,
        org: org.clone(),
        index: state.head.size,
        prev: state.head.hash,
        id: entry.draft.id,
        at: now,
        run: entry.run,
        seq: run.tip.seq + 1,
        run_prev: run.tip.hash,
        case: run.row.case_name.clone(),
        epoch: run.row.epoch,
        effect_key: entry.call,
        actor: entry.actor,
        step: entry.step,
        phase: entry.phase,
        body: entry.draft.body,
    };
    serde_json::to_writer(&mut bytes, &record).expect("a record has a JSON form");
    let hash = leaf_hash(&bytes);

    run.tip =
        Tip { seq: record.seq, hash: Some(hash), calls: run.tip.calls + u32::from(entry.charged) };
    state.head.size += 1;
    state.head.hash = Some(hash);
    state.head.at = now;
    Line {
        index: record.index,
        seq: record.seq,
        call: entry.call,
        owner: entry.owner,
        calls: run.tip.calls,
        starts: entry.starts,
        kind: record.body.kind(),
        run: record.run,
        case: record.case,
        event: entry.event,
        hash,
        bytes,
    }
}
