//! The threads and connections that writers work on, and the statements that orgs share.

use std::{collections::HashSet, sync::LazyLock, thread};

use tokio::runtime::{self, Runtime};

use super::{
    rows::Run,
    sql::{self, Wanted, Write},
    state::{Fact, Need},
};
use crate::{
    db::{Batcher, Db, Session},
    model::{Error, OrgName, Result, RunName, Timestamp},
};

/// How many loads, and how many writes, run side by side. What comes meanwhile shares the next one.
const LANES: usize = 2;
const ORGS_PER_STATEMENT: usize = 64;
const RUNS_PER_STATEMENT: usize = 512;
/// A batch with more bytes than this would keep other orgs waiting.
const SHARED_BYTES: usize = 256 << 10;

/// How many threads busy writers have to themselves.
pub fn threads() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(4))
}

/// Every request waits for its writer, so a busy one must not queue behind them.
pub(super) static APART: LazyLock<Runtime> = LazyLock::new(|| {
    let mut runtime = runtime::Builder::new_multi_thread();
    runtime.worker_threads(threads()).thread_name("ledger").enable_all();
    runtime.build().expect("threads can be started")
});

/// Neither uses the pool of queries, so no list or export keeps a commit waiting.
pub(super) struct Links {
    /// For the threads of requests. A lone command is written there, which spares two wake-ups.
    pub near: Link,
    /// For [`APART`].
    pub apart: Link,
}

impl Links {
    pub(super) fn new(db: &Db) -> Self {
        let apart = db.sibling();
        Self {
            near: Link::new(db.sibling(), apart.clone()),
            apart: Link::new(apart.clone(), apart),
        }
    }
}

/// A way to the database. Outside a lock, orgs share its statements, and so its commits.
pub(super) struct Link {
    runs: Batcher<(OrgName, RunName), Option<Run>>,
    loads: Batcher<(OrgName, Wanted), Vec<Fact>>,
    writes: Batcher<Write, Option<Timestamp>>,
    /// The pool of [`APART`].
    apart: Db,
}

impl Link {
    fn new(db: Db, apart: Db) -> Self {
        Self {
            runs: Batcher::new(db.clone(), 1, RUNS_PER_STATEMENT, |db, all| async move {
                Ok(sql::runs(&mut db.session().await?, &all).await?)
            }),
            loads: Batcher::new(db.clone(), LANES, ORGS_PER_STATEMENT, |db, all| async move {
                Ok(sql::load(&mut db.session().await?, &all).await?)
            }),
            writes: Batcher::new(db, LANES, ORGS_PER_STATEMENT, |db, all| async move {
                Ok(sql::write(&mut db.session().await?, &all).await?)
            }),
            apart,
        }
    }

    /// A connection for work that may take long. It is opened on the runtime that its pool serves.
    pub(super) async fn session(&self) -> Result<Session> {
        let db = self.apart.clone();
        Ok(APART.spawn(async move { db.session().await }).await.map_err(Error::internal)??)
    }

    pub(super) async fn run(&self, org: &OrgName, run: &RunName) -> Result<Option<Run>> {
        self.runs.ask((org.clone(), run.clone())).await
    }

    /// The head and whatever `needs` name, from one snapshot.
    pub(super) async fn load(&self, org: &OrgName, needs: &HashSet<Need>) -> Result<Vec<Fact>> {
        let wanted = (org.clone(), Wanted::new(needs));
        if needs.iter().any(Need::is_unbounded) {
            return Ok(sql::load(&mut self.session().await?, &[wanted]).await?.remove(0));
        }
        self.loads.ask(wanted).await
    }

    /// Commits `batch`. Answers with the database's time, or `None` if nothing was stored.
    pub(super) async fn write(&self, batch: Write) -> Result<Option<Timestamp>> {
        if batch.bytes() > SHARED_BYTES {
            return batch.alone(&mut self.session().await?).await;
        }
        self.writes.ask(batch).await
    }
}
