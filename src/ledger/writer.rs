//! Commits one batch of an org's commands.
//!
//! While this replica was the last to write, what it has loaded is current, and one statement
//! compares and sets the head. Otherwise it locks the head, loads, writes and commits. Both ways run
//! the same commands and the same write.

use std::{
    collections::HashSet,
    time::{Instant, SystemTime},
};

use serde_json::value::to_raw_value;
use uuid::Uuid;

use super::{
    batch::Batch,
    change::Changes,
    command::Job,
    link::Link,
    rows::Head,
    sql::{self, Wanted, Write},
    state::{Fact, Need, State},
};
use crate::{
    db::Session,
    model::{Code, Error, OrgName, Result, Timestamp},
};

/// Two writers miss nearly every time, so the lock is kept until this many batches saw no other.
const CALM: u32 = 8;

pub(super) struct Writer {
    org: OrgName,
    /// It must be dropped after any failure.
    pub state: State,
    /// The batches since another writer was last seen. Below [`CALM`], it takes the lock.
    calm: u32,
    /// The database's clock, and when it was read.
    clock: (Timestamp, Instant),
    /// A moment no later than the time on the last batch that was written.
    since: (Instant, SystemTime),
}

impl Writer {
    pub(super) fn new(org: OrgName) -> Self {
        let (clock, since) =
            ((Timestamp::default(), Instant::now()), (Instant::now(), SystemTime::now()));
        Self { org, state: State::default(), calm: 0, clock, since }
    }

    /// Applies and commits `jobs`, and leaves what they read in `needs`. Gives the moment that their
    /// permits age from.
    pub(super) async fn commit(
        &mut self,
        link: &Link,
        jobs: &mut [Box<dyn Job>],
        needs: &mut Vec<Need>,
    ) -> Result<(Instant, SystemTime)> {
        self.state.trim();
        for job in &*jobs {
            job.needs(needs);
        }
        if self.calm >= CALM && !self.state.head.stamp.is_nil() {
            match self.shortcut(link, jobs, needs).await {
                Ok(true) => return Ok(self.since),
                Err(error) if error.code == Code::Unavailable => return Err(error),
                // A fault may be that of another org in the same statement. The head that remains
                // may never have been stored, which is harmless with nothing else remembered.
                Ok(false) | Err(_) => self.state.forget(),
            }
        }
        Box::pin(self.under_lock(link, jobs, needs)).await?;
        Ok(self.since)
    }

    /// Tells whether the batch stands. If not, nothing was stored, and the state is spoiled.
    async fn shortcut(
        &mut self,
        link: &Link,
        jobs: &mut [Box<dyn Job>],
        needs: &[Need],
    ) -> Result<bool> {
        let missing = self.state.missing(needs);
        let loads = !missing.is_empty();
        if loads && !self.load(link, missing).await? {
            return Ok(false);
        }
        let now = self.now();
        match self.apply(jobs, now)? {
            Some(batch) => self.store(link.write(Write { assumed: Some(now), ..batch }), now).await,
            // Answers that change nothing still need the state to have been current.
            None => Ok(loads || self.load(link, HashSet::new()).await?),
        }
    }

    async fn under_lock(
        &mut self,
        link: &Link,
        jobs: &mut [Box<dyn Job>],
        needs: &[Need],
    ) -> Result<()> {
        let Head { stamp, version, .. } = self.state.head;
        let mut session = link.session().await?;
        session.begin().await?;
        self.lock(&mut session, needs).await?;
        if self.state.head.version != version && !stamp.is_nil() {
            self.state.forget();
            self.lock(&mut session, needs).await?;
        }
        self.calm = match stamp {
            _ if stamp.is_nil() => CALM,
            _ if stamp == self.state.head.stamp => self.calm.saturating_add(1),
            _ => 0,
        };
        let now = self.now();
        if let Some(batch) = self.apply(jobs, now)?
            && !self.store(batch.alone(&mut session), now).await?
        {
            return Err(Error::internal("the head moved under its lock"));
        }
        Ok(session.commit().await?)
    }

    /// Tells whether the head is where this writer left it.
    async fn load(&mut self, link: &Link, needs: HashSet<Need>) -> Result<bool> {
        let facts = link.load(&self.org, &needs).await?;
        let undisturbed = self.head_among(&facts)?.stamp == self.state.head.stamp;
        if undisturbed {
            self.state.learn(needs, facts);
        }
        Ok(undisturbed)
    }

    /// Locks the head, and brings what `needs` name up to date, unless the version has changed.
    async fn lock(&mut self, session: &mut Session, needs: &[Need]) -> Result<()> {
        self.state.forget_calls();
        let missing = self.state.missing(needs);
        let held = needs.iter().filter_map(|need| match need {
            Need::Run(run) if !missing.contains(need) => Some(run),
            _ => None,
        });
        let (head, wanted) = (&self.state.head, Wanted::new(&missing));
        let facts = sql::lock(session, &self.org, wanted, head, held.collect()).await?;
        self.head_among(&facts)?;
        self.state.learn(needs.iter().cloned(), facts);
        Ok(())
    }

    /// Sets the clock by the head that was loaded.
    fn head_among<'f>(&mut self, facts: &'f [Fact]) -> Result<&'f Head> {
        let head = facts.iter().find_map(|fact| match fact {
            Fact::Head(head) => Some(head),
            _ => None,
        });
        let head = head.ok_or_else(|| Error::not_found("org"))?;
        self.clock = (head.now, Instant::now());
        Ok(head)
    }

    /// Moves the state on by `jobs`. Gives what must be stored for that to stand, if anything.
    fn apply(&mut self, jobs: &mut [Box<dyn Job>], now: Timestamp) -> Result<Option<Write>> {
        let (mut batch, mut changes) = (Batch::default(), Changes::default());
        for job in jobs {
            if job.apply(&self.state, now, &mut changes) {
                batch.absorb(&self.org, &mut self.state, now, &mut changes);
            } else {
                changes = Changes::default();
            }
        }
        if batch.is_empty() {
            return Ok(None);
        }
        let changed = batch.changed(&self.state).as_ref().map(to_raw_value).transpose();
        let head = &mut self.state.head;
        head.version += u64::from(batch.outdates_caches);
        Ok(Some(Write {
            org: self.org.clone(),
            after: std::mem::replace(&mut head.stamp, Uuid::new_v4()),
            head: head.clone(),
            assumed: None,
            changed: changed.map_err(Error::internal)?,
            lines: batch.lines,
        }))
    }

    /// Awaits the `write` of a batch that was decided `at` this time. Tells whether it was stored.
    async fn store(
        &mut self,
        write: impl Future<Output = Result<Option<Timestamp>>>,
        at: Timestamp,
    ) -> Result<bool> {
        let sent = (Instant::now(), SystemTime::now());
        let Some(now) = write.await? else { return Ok(false) };
        self.clock = (now, Instant::now());
        let lag = now.since(at);
        self.since = (sent.0 - lag, sent.1 - lag);
        Ok(true)
    }

    /// The database's time. Records never go back in time, even if its clock does.
    fn now(&self) -> Timestamp {
        (self.clock.0 + self.clock.1.elapsed()).max(self.state.head.at)
    }
}
