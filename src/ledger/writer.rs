//! One org's writer: group commit, with no timer.
//!
//! While this replica was the last to write, what it has loaded is current, and one statement
//! compares and sets the head. Otherwise it locks the head, loads, writes and commits. Both ways run
//! the same commands and the same write.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    panic::AssertUnwindSafe,
    sync::{Arc, LazyLock},
    thread,
    time::{Duration, Instant, SystemTime},
};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::{
    runtime::{self, Runtime},
    sync::mpsc,
    time::timeout,
};
use uuid::Uuid;

use super::{
    batch::Batch,
    change::Changes,
    command::Job,
    rows::Run,
    sql,
    state::{Fact, Need, State},
};
use crate::{
    db::{Db, Session},
    model::{Code, Error, OrgName, Result, RunName, Timestamp},
    telemetry::metrics,
};

const BATCH_COMMANDS: usize = 512;
const BATCH_BYTES: usize = 4 << 20;
/// Two writers miss nearly every time, so the lock is kept until this many batches saw no other.
const CALM: u32 = 8;
/// How long an idle writer keeps its connection, and its cache.
const KEEP_SESSION: Duration = Duration::from_millis(2);
const KEEP_STATE: Duration = Duration::from_secs(30);
const REMEMBERED_RUNS: usize = 1_700;

/// Writers have threads of their own. Every request waits for one, so it must not queue behind them.
static WRITERS: LazyLock<Runtime> = LazyLock::new(|| {
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(4));
    let mut runtime = runtime::Builder::new_multi_thread();
    runtime
        .worker_threads(threads)
        .thread_name("ledger")
        .enable_all()
        .build()
        .expect("threads can be started")
});

type Remembered = Arc<Mutex<HashMap<RunName, Run>>>;

pub(super) struct Queue {
    jobs: mpsc::UnboundedSender<Box<dyn Job>>,
    runs: Remembered,
}

impl Queue {
    pub(super) fn start(db: Db, org: OrgName) -> Arc<Self> {
        let (jobs, queued) = mpsc::unbounded_channel();
        let runs = Remembered::default();
        let clock = (Timestamp::default(), Instant::now());
        let writer = Writer {
            db,
            org,
            state: State::default(),
            calm: 0,
            clock,
            since: (Instant::now(), SystemTime::now()),
            session: None,
            runs: runs.clone(),
        };
        WRITERS.spawn(writer.serve(queued));
        Arc::new(Self { jobs, runs })
    }

    pub(super) fn push(&self, job: Box<dyn Job>) {
        self.jobs.send(job).ok();
    }

    pub(super) fn remembered(&self, run: &RunName) -> Option<Run> {
        self.runs.lock().get(run).cloned()
    }
}

struct Writer {
    db: Db,
    org: OrgName,
    state: State,
    /// The batches since another writer was last seen. Below [`CALM`], `state` is not relied on.
    calm: u32,
    /// The database's clock, and when it was read.
    clock: (Timestamp, Instant),
    /// A moment no later than the time on the last batch that was written. Permits age from it.
    since: (Instant, SystemTime),
    session: Option<Session>,
    runs: Remembered,
}

impl Writer {
    async fn serve(mut self, mut queued: mpsc::UnboundedReceiver<Box<dyn Job>>) {
        while let Some(first) = self.next(&mut queued).await {
            let mut bytes = first.bytes();
            let mut jobs = vec![first];
            while jobs.len() < BATCH_COMMANDS && bytes < BATCH_BYTES {
                let Ok(job) = queued.try_recv() else { break };
                bytes += job.bytes();
                jobs.push(job);
            }
            self.settle(jobs, &mut queued).await;
        }
    }

    async fn next(
        &mut self,
        queued: &mut mpsc::UnboundedReceiver<Box<dyn Job>>,
    ) -> Option<Box<dyn Job>> {
        if self.session.is_some()
            && self.db.has_spare()
            && let Ok(job) = timeout(KEEP_SESSION, queued.recv()).await
        {
            return job;
        }
        self.session = None;
        if let Ok(job) = timeout(KEEP_STATE, queued.recv()).await {
            return job;
        }
        self.state = State::default();
        *self.runs.lock() = HashMap::new();
        queued.recv().await
    }

    /// Commits `jobs` and answers them. After a fault in the data they run singly, so it costs one.
    async fn settle(
        &mut self,
        jobs: Vec<Box<dyn Job>>,
        queued: &mut mpsc::UnboundedReceiver<Box<dyn Job>>,
    ) {
        let mut batches = VecDeque::from([jobs]);
        while let Some(mut jobs) = batches.pop_front() {
            let began = Instant::now();
            let commit = AssertUnwindSafe(self.commit(&mut jobs)).catch_unwind().await;
            let commit = commit.unwrap_or_else(|_| Err(Error::internal("a command panicked")));
            if let Err(error) = &commit {
                self.state = State::default();
                self.session = None;
                if error.code == Code::Unavailable {
                    // What is queued would wait out the same timeout. It is taken before anyone is
                    // answered, so that a caller's retry gets a try of its own.
                    jobs.extend(batches.drain(..).flatten());
                    jobs.extend(std::iter::from_fn(|| queued.try_recv().ok()));
                } else if jobs.len() > 1 {
                    batches.extend(jobs.into_iter().map(|job| vec![job]));
                    continue;
                }
            } else {
                metrics::batch_committed(jobs.len(), began.elapsed());
            }
            for job in jobs {
                job.reply(commit.clone().map(|()| self.since));
            }
        }
    }

    async fn commit(&mut self, jobs: &mut [Box<dyn Job>]) -> Result<()> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => self.db.session().await?,
        };
        let mut needs = Vec::with_capacity(jobs.len() * 4);
        for job in &*jobs {
            job.needs(&mut needs);
        }
        let alone = self.calm >= CALM && !self.state.head.stamp.is_nil();
        if !alone {
            self.under_lock(&mut session, jobs, &needs).await?;
        } else if !self.shortcut(&mut session, jobs, &needs).await? {
            // The state may hold changes that were not stored.
            self.state.forget();
            self.under_lock(&mut session, jobs, &needs).await?;
        }
        self.remember(&needs);
        self.state.trim();
        self.session = Some(session);
        Ok(())
    }

    /// Tells whether the batch stands. If not, nothing was stored.
    async fn shortcut(
        &mut self,
        session: &mut Session,
        jobs: &mut [Box<dyn Job>],
        needs: &[Need],
    ) -> Result<bool> {
        let missing = self.state.missing(needs);
        let loads = !missing.is_empty();
        if loads && !self.load(session, missing, false).await? {
            return Ok(false);
        }
        let now = self.now();
        let batch = self.apply(jobs, now);
        if batch.is_empty() {
            // Answers that change nothing still need the state to have been current.
            return Ok(loads || self.load(session, HashSet::new(), false).await?);
        }
        self.write(session, &batch, Some(now)).await
    }

    async fn under_lock(
        &mut self,
        session: &mut Session,
        jobs: &mut [Box<dyn Job>],
        needs: &[Need],
    ) -> Result<()> {
        let (fresh, version) = (self.state.head.stamp.is_nil(), self.state.head.version);
        self.state.keep_only_versioned();
        session.begin().await?;
        let undisturbed = self.load(session, self.state.missing(needs), true).await?;
        if self.state.head.version != version {
            self.state.forget();
            self.load(session, self.state.missing(needs), true).await?;
        }
        self.calm = if fresh {
            CALM
        } else if undisturbed {
            self.calm.saturating_add(1)
        } else {
            0
        };
        let batch = self.apply(jobs, self.now());
        if !batch.is_empty() && !self.write(session, &batch, None).await? {
            return Err(Error::internal("the head moved under its lock"));
        }
        Ok(session.commit().await?)
    }

    /// Tells whether the head is where this writer left it.
    async fn load(
        &mut self,
        session: &mut Session,
        needs: HashSet<Need>,
        lock: bool,
    ) -> Result<bool> {
        let facts = sql::load(session, &self.org, &needs, lock).await?;
        let Some(Fact::Head(head)) = facts.first() else { return Err(Error::not_found("org")) };
        self.clock = (head.now, Instant::now());
        let undisturbed = head.stamp == self.state.head.stamp;
        if undisturbed || lock {
            self.state.learn(needs, facts);
        }
        Ok(undisturbed)
    }

    fn apply(&mut self, jobs: &mut [Box<dyn Job>], now: Timestamp) -> Batch {
        let (mut batch, mut changes) = (Batch::default(), Changes::default());
        for job in jobs {
            if job.apply(&self.state, now, &mut changes) {
                batch.absorb(&self.org, &mut self.state, now, &mut changes);
            } else {
                changes = Changes::default();
            }
        }
        batch
    }

    async fn write(
        &mut self,
        session: &mut Session,
        batch: &Batch,
        assumed: Option<Timestamp>,
    ) -> Result<bool> {
        let (stamp, sent) = (Uuid::new_v4(), (Instant::now(), SystemTime::now()));
        let Some(now) = sql::write(session, &self.org, &self.state, batch, stamp, assumed).await?
        else {
            return Ok(false);
        };
        self.clock = (now, Instant::now());
        if !batch.lines.is_empty() {
            let lag = now.since(self.state.head.at);
            self.since = (sent.0 - lag, sent.1 - lag);
        }
        self.state.head.stamp = stamp;
        self.state.head.version += u64::from(batch.outdates_caches);
        Ok(true)
    }

    /// The database's time. Records never go back in time, even if its clock does.
    fn now(&self) -> Timestamp {
        (self.clock.0 + self.clock.1.elapsed()).max(self.state.head.at)
    }

    fn remember(&self, needs: &[Need]) {
        let mut runs = self.runs.lock();
        if runs.len() > REMEMBERED_RUNS {
            runs.clear();
        }
        for need in needs {
            if let Need::Run(name) = need
                && let Some(run) = self.state.runs.get(name)
            {
                runs.insert(name.clone(), run.clone());
            }
        }
    }
}
