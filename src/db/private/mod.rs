//! The PostgreSQL server that runs in the data directory when no other is named.

mod account;
mod anchor;
mod binaries;
mod cluster;
mod download;
mod server;

use std::{
    fs::DirBuilder,
    os::unix::fs::DirBuilderExt,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Context, Result};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tokio::task::spawn_blocking;

use self::{cluster::Cluster, server::Server};

const WATCH_EVERY: Duration = Duration::from_millis(250);
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// Keeps the data directory's server running, and restarts it if it dies.
///
/// Any number of processes may hold one. The server stops when the last lets go, by
/// [`PrivatePostgres::stop`] or by a drop, which blocks instead.
#[derive(Debug)]
pub struct PrivatePostgres {
    options: PgConnectOptions,
    release: mpsc::Sender<()>,
    watcher: Option<JoinHandle<()>>,
}

impl PrivatePostgres {
    /// Joins the server that runs in `data_dir`, first creating or starting it if need be.
    pub async fn start(data_dir: &Path) -> Result<Self> {
        let server = join(data_dir).await.with_context(|| {
            format!("cannot start the private PostgreSQL in {}", data_dir.display())
        })?;
        let options = PgConnectOptions::new_without_pgpass()
            .socket(server.socket_dir())
            .port(cluster::PORT)
            .username(cluster::ROLE)
            .ssl_mode(PgSslMode::Disable);
        let (release, released) = mpsc::channel();
        let watcher = thread::Builder::new().name("postgres-watcher".into());
        let watcher = watcher.spawn(move || watch(&server, &released))?;
        Ok(Self { options, release, watcher: Some(watcher) })
    }

    /// How to reach the journal's database, for as long as `self` lives.
    pub fn journal(&self) -> PgConnectOptions {
        self.options.clone().database(cluster::JOURNAL)
    }

    /// How to reach the key store's database, for as long as `self` lives.
    pub fn keyring(&self) -> PgConnectOptions {
        self.options.clone().database(cluster::KEYRING)
    }

    /// Lets go of the server, and waits for it to stop if no other process uses it.
    pub async fn stop(self) {
        spawn_blocking(move || drop(self)).await.ok();
    }
}

impl Drop for PrivatePostgres {
    fn drop(&mut self) {
        self.release.send(()).ok();
        if let Some(watcher) = self.watcher.take() {
            watcher.join().ok();
        }
    }
}

async fn join(data_dir: &Path) -> Result<Server> {
    let home = std::path::absolute(data_dir)?.join("postgres");
    DirBuilder::new().recursive(true).mode(0o700).create(&home)?;
    let cluster = Cluster::at(home.join("cluster")).await?;
    spawn_blocking(move || Server::join(home, cluster)).await?
}

fn watch(server: &Server, released: &mpsc::Receiver<()>) {
    let mut pause = WATCH_EVERY;
    while released.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        pause = WATCH_EVERY;
        if server.is_alive().unwrap_or(false) {
            continue;
        }
        tracing::warn!("the private PostgreSQL has died; starting it again");
        if let Err(error) = server.ensure_ready() {
            tracing::error!("cannot restart the private PostgreSQL: {error:#}");
            pause = RETRY_AFTER;
        }
    }
}
