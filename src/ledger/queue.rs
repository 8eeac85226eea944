//! One org's queue: group commit, with no timer.

use std::{
    collections::{HashMap, VecDeque},
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use parking_lot::Mutex;

use super::{
    command::Job,
    link::{APART, Link, Links},
    rows::Run,
    state::{Era, KEPT_RUNS, Need, State},
    writer::Writer,
};
use crate::{
    db::Lanes,
    model::{Code, Error, OrgName, Result, RunName},
    telemetry::metrics,
};

const BATCH_BYTES: usize = 4 << 20;
const BATCH_COMMANDS: usize = 512;
/// How long an idle writer keeps what it has loaded.
const KEEP_STATE: Duration = Duration::from_secs(30);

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
    era: Era,
    /// Runs that were looked up and not found. The writer need not look again.
    absent: Vec<(Era, RunName)>,
    /// Whether the last batch held several commands.
    busy: bool,
}

impl Seen {
    fn trim(&mut self) {
        if self.runs.len() + self.absent.len() > KEPT_RUNS {
            self.runs.clear();
            self.absent.clear();
        }
    }
}

impl Queue {
    pub(super) fn new(links: Arc<Links>, org: OrgName) -> Self {
        Self { links, jobs: Lanes::new(1), writer: Writer::new(org).into(), seen: Mutex::default() }
    }

    pub(super) fn push(self: Arc<Self>, job: Box<dyn Job>) {
        if !self.jobs.push(job) {
            return;
        }
        if self.seen.lock().busy {
            APART.spawn(self.serve_apart());
        } else {
            tokio::spawn(async {
                while self.serve(&self.links.near).await {
                    if self.seen.lock().busy {
                        return drop(APART.spawn(self.serve_apart()));
                    }
                }
            });
        }
    }

    /// The run as it is now. It is looked up beside the writer, whom every call is waiting for.
    pub(super) async fn look_up(&self, org: &OrgName, name: &RunName) -> Result<Option<Run>> {
        let era = self.seen.lock().era;
        let run = self.links.near.run(org, name).await?;
        let mut seen = self.seen.lock();
        seen.trim();
        match &run {
            Some(run) => _ = seen.runs.insert(name.clone(), run.clone()),
            None => seen.absent.push((era, name.clone())),
        }
        Ok(run)
    }

    async fn serve_apart(self: Arc<Self>) {
        while self.serve(&self.links.apart).await {}
    }

    /// Commits what is queued and answers it. Tells whether there was anything.
    async fn serve(&self, link: &Link) -> bool {
        let jobs = self.jobs.take(BATCH_BYTES, |job| job.bytes().max(BATCH_BYTES / BATCH_COMMANDS));
        let Some(jobs) = jobs else { return false };
        let mut writer = self.writer.lock().await;
        for (era, run) in self.seen.lock().absent.drain(..) {
            writer.state.learn_absent(era, run);
        }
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
                    writer.state = State::default();
                    jobs.extend(batches.drain(..).flatten().chain(self.jobs.abandon()));
                }
                // After a fault in the data they run singly, so that it costs one.
                Err(_) => {
                    writer.state = State::default();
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
        let (state, mut seen) = (&writer.state, self.seen.lock());
        (seen.version, seen.busy) = (Some((state.head.version, began)), commands > 1);
        seen.era = state.era;
        seen.trim();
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
        if seen.version.is_none_or(|(_, at)| at.elapsed() > KEEP_STATE)
            && let Ok(mut writer) = self.writer.try_lock()
        {
            writer.state = State::default();
            *seen = Seen::default();
        }
    }
}
