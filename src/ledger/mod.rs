//! The one writer of audited state.
//!
//! Every change is a [`Command`]: a pure function from the state it asked for to changes and
//! records, or a refusal. Each org has one queue, and a writer that commits whatever is in it.
//! The ledger sees no key, tool or plaintext.

mod batch;
mod change;
mod command;
pub mod commands;
mod link;
mod permit;
#[cfg(test)]
mod properties;
mod queue;
mod rows;
mod sql;
mod state;
mod writer;

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

pub use command::{Command, Committed};
pub use link::threads;
use parking_lot::RwLock;
pub use permit::{Permit, SEND_WINDOW};
pub use rows::{
    AgentRow, CallRow, CredentialRow, ErasureRow, HaltRow, HoldRow, Run, RunState, Vote,
};

use self::{
    command::{Checked, Pending},
    commands::{Finish, Finished, Moved, Say},
    link::Links,
    queue::Queue,
};
use crate::{
    db::Db,
    model::{CredentialId, Error, OrgName, Result, RunName},
};

/// How long a replica may trust its cached view of an org. A change to that view answers only
/// after this long, so it binds every request begun afterwards.
pub const LEASE: Duration = Duration::from_millis(250);

/// The queues of every org that this replica has written to.
pub struct Ledger {
    db: Db,
    links: Arc<Links>,
    queues: RwLock<HashMap<OrgName, Arc<Queue>>>,
}

impl Ledger {
    pub fn new(db: Db) -> Self {
        Self { links: Arc::new(Links::new(&db)), db, queues: RwLock::default() }
    }

    /// Gives an org its head row, unless it has one.
    pub async fn create_org(&self, org: &OrgName) -> Result<()> {
        self.db
            .execute(
                sqlx::query("INSERT INTO orgs (org) VALUES ($1) ON CONFLICT DO NOTHING").bind(org),
            )
            .await
    }

    /// Applies `command`, and answers once it is committed. Dropping the future does not undo it,
    /// and after [`Code::Unavailable`](crate::model::Code) it may have been committed.
    pub async fn submit<C: Command>(
        &self,
        org: &OrgName,
        command: C,
    ) -> Result<Committed<C::Output>> {
        let (job, answer) = Pending::new(command);
        self.queue(org).push(job);
        let committed =
            answer.await.map_err(|_| Error::internal("the ledger dropped a command"))??;
        if committed.outdates_caches {
            tokio::time::sleep(LEASE + LEASE / 25).await;
        }
        Ok(committed)
    }

    /// As [`Ledger::submit`], but refused if `key` has been revoked meanwhile.
    pub async fn submit_as<C: Command>(
        &self,
        org: &OrgName,
        key: Option<CredentialId>,
        command: C,
    ) -> Result<Committed<C::Output>> {
        self.submit(org, Checked { key, command }).await
    }

    /// Records a decision. The one that completes the quorum gets the permit.
    pub async fn decide(
        &self,
        org: &OrgName,
        say: Say,
    ) -> Result<(Committed<Moved>, Option<Permit>)> {
        let call = say.call.id;
        let committed = self.submit_as(org, say.vote.key, say).await?;
        let permit =
            committed.value.started.map(|attempt| Permit::new(call, attempt, committed.since));
        Ok((committed, permit))
    }

    /// Records an attempt's outcome. A retry that it starts gets a permit.
    pub async fn finish(
        &self,
        org: &OrgName,
        finish: Finish,
    ) -> Result<(Committed<Finished>, Option<Permit>)> {
        let call = finish.call.id;
        let committed = self.submit(org, finish).await?;
        let permit =
            committed.value.started.map(|attempt| Permit::new(call, attempt, committed.since));
        Ok((committed, permit))
    }

    /// The run as this replica last saw it. Its case and owner are final; the rest may be stale.
    pub fn remembered_run(&self, org: &OrgName, run: &RunName) -> Option<Run> {
        self.queues.read().get(org)?.seen.lock().runs.get(run).cloned()
    }

    /// The org's version at this replica's last commit, and a moment before that began.
    pub fn seen_version(&self, org: &OrgName) -> Option<(u64, Instant)> {
        self.queues.read().get(org)?.seen.lock().version
    }

    /// Frees what idle writers have kept.
    pub fn tidy(&self) {
        self.queues.read().values().for_each(|queue| queue.tidy());
    }

    /// The run as it is now.
    pub async fn run(&self, org: &OrgName, run: &RunName) -> Result<Option<Run>> {
        self.queue(org).look_up(org, run).await
    }

    fn queue(&self, org: &OrgName) -> Arc<Queue> {
        if let Some(queue) = self.queues.read().get(org) {
            return queue.clone();
        }
        self.queues
            .write()
            .entry(org.clone())
            .or_insert_with(|| Arc::new(Queue::new(self.links.clone(), org.clone())))
            .clone()
    }
}
