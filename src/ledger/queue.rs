//! One org's queue: group commit, with no timer.

use std::{
    collections::{HashMap, VecDeque},
    panic::AssertUnwindSafe,
    sync::{Arc, LazyLock},
    thread,
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::runtime::{self, Runtime};

use super::{command::Job, rows::Run, sql::Link, state::Need, writer::Writer};
use crate::{
    db::{Db, Lanes},
    model::{Code, Error, OrgName, RunName},
    telemetry::metrics,
};

const BATCH_BYTES: usize = 4 << 20;
const BATCH_COMMANDS: usize = 512;
/// How long an idle writer keeps what it has loaded.
const KEEP_STATE: Duration = Duration::from_secs(30);
const REMEMBERED_RUNS: usize = 1_700;

/// Threads for busy writers. Every request waits for its writer, so that must not queue behind them.
static APART: LazyLock<Runtime> = LazyLock::new(|| {
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(4));
    let mut runtime = runtime::Builder::new_multi_thread();
    runtime
        .worker_threads(threads)
        .thread_name("ledger")
        .enable_all()
        .build()
        .expect("threads can be started")
});

/// Where writers run. A lone command is written on its caller's thread, which spares two wake-ups.
pub(super) struct Links {
    pub near: Link,
    /// For [`APART`], with a pool of its own, so that no list or export keeps a commit waiting.
    apart: Link,
}

impl Links {
    pub(super) fn new(db: Db) -> Self {
        Self { apart: Link::new(db.sibling()), near: Link::new(db) }
    }
}

pub(super) struct Queue {
    links: Arc<Links>,
    jobs: Lanes<Box<dyn Job>>,
    /// Held by the one lane.
    writer: tokio::sync::Mutex<Writer>,
    pub seen: Mutex<Seen>,
}

/// What the last batches showed, for those who do not wait for the writer.
#[derive(Default)]
pub(super) struct Seen {
    pub runs: HashMap<RunName, Run>,
    /// The org's version, and a moment before the database last confirmed it.
    pub version: Option<(u64, Instant)>,
    /// Whether the last batch held several commands.
    busy: bool,
}

impl Queue {
    pub(super) fn new(links: Arc<Links>, org: OrgName) -> Self {
        Self { links, jobs: Lanes::new(1), writer: Writer::new(org).into(), seen: Mutex::default() }
    }

    pub(super) fn push(self: Arc<Self>, job: Box<dyn Job>) {
        static NEAR: LazyLock<usize> = LazyLock::new(|| super::knob("CS_NEAR", 1));
        if !self.jobs.push(job) {
            return;
        }
        if *NEAR == 0 || (*NEAR == 1 && self.seen.lock().busy) || !self.links.near.db.has_spare() {
            APART.spawn(self.serve_apart());
        } else {
            tokio::spawn(async {
                while self.serve(&self.links.near).await {
                    if *NEAR == 1 && self.seen.lock().busy {
                        return drop(APART.spawn(self.serve_apart()));
                    }
                }
            });
        }
    }

    async fn serve_apart(self: Arc<Self>) {
        while self.serve(&self.links.apart).await {}
    }

    /// Commits what is queued and answers it. Tells whether there was anything.
    async fn serve(&self, link: &Link) -> bool {
        static MOST: LazyLock<usize> = LazyLock::new(|| super::knob("CS_BATCH", BATCH_COMMANDS));
        let weight = |job: &Box<dyn Job>| job.bytes().max(BATCH_BYTES / *MOST);
        let Some(jobs) = self.jobs.take(BATCH_BYTES, weight) else { return false };
        let mut writer = self.writer.lock().await;
        let mut batches = VecDeque::from([jobs]);
        while let Some(mut jobs) = batches.pop_front() {
            let (began, mut needs) = (Instant::now(), Vec::with_capacity(jobs.len() * 4));
            let commit = AssertUnwindSafe(writer.commit(link, &mut jobs, &mut needs));
            let commit = commit.catch_unwind().await;
            let commit = commit.unwrap_or_else(|_| Err(Error::internal("a command panicked")));
            match &commit {
                Ok(_) => {
                    self.remember(&writer, &needs, began, jobs.len());
                    metrics::batch_committed(jobs.len(), began.elapsed());
                }
                Err(error) if error.code == Code::Unavailable => {
                    writer.reset();
                    jobs.extend(batches.drain(..).flatten().chain(self.jobs.abandon()));
                }
                // After a fault in the data they run singly, so that it costs one.
                Err(_) => {
                    writer.reset();
                    if jobs.len() > 1 {
                        batches.extend(jobs.into_iter().map(|job| vec![job]));
                        continue;
                    }
                }
            }
            for job in jobs {
                job.reply(commit.clone());
            }
        }
        true
    }

    fn remember(&self, writer: &Writer, needs: &[Need], began: Instant, commands: usize) {
        let (state, mut seen) = (writer.state(), self.seen.lock());
        (seen.version, seen.busy) = (Some((state.head.version, began)), commands > 1);
        if seen.runs.len() > REMEMBERED_RUNS {
            seen.runs.clear();
        }
        for need in needs {
            if let Need::Run(name) = need
                && let Some(run) = state.runs.get(name)
            {
                seen.runs.insert(name.clone(), run.clone());
            }
        }
    }

    /// Frees what an idle writer has kept.
    pub(super) fn tidy(&self) {
        let mut seen = self.seen.lock();
        if seen.version.is_some_and(|(_, at)| at.elapsed() > KEEP_STATE)
            && let Ok(mut writer) = self.writer.try_lock()
        {
            writer.reset();
            *seen = Seen::default();
        }
    }
}
