//! Opening connections, and deciding whether an idle one can be used again.

use std::{
    io::ErrorKind,
    time::{Duration, Instant},
};

use deadpool::managed::{Manager, Metrics, RecycleError, RecycleResult};
use parking_lot::Mutex;
use sqlx::{ConnectOptions, Connection, FromRow, PgConnection, postgres::PgConnectOptions};
use tokio::time::{sleep, timeout};

/// A connection that has been idle for longer is pinged before it is used.
const TRUSTED_IDLE: Duration = Duration::from_millis(250);
const PING_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_millis(100);
const OLDEST_SERVER: u32 = 15_00_00;

pub(super) struct Connector {
    options: PgConnectOptions,
    pub behind_pooler: bool,
    /// When a statement last failed. Connections that were idle then may have broken with it.
    pub last_break: Mutex<Instant>,
}

pub(super) struct Pooled {
    pub connection: PgConnection,
    pub idle_since: Instant,
}

impl Connector {
    /// Checks the server, and finds out whether a pooler stands in front of it: one either refuses
    /// the start-up parameter `extra_float_digits`, or swallows it.
    pub(super) async fn probe(options: PgConnectOptions) -> anyhow::Result<Self> {
        let options = options.application_name("countersign").disable_statement_logging();
        let options = options.extra_float_digits(None);
        let mut connection = match options.clone().extra_float_digits(3).connect().await {
            Err(sqlx::Error::Database(why)) if why.message().contains("extra_float_digits") => {
                options.connect().await?
            }
            connection => connection?,
        };
        let settings =
            "SELECT current_setting('extra_float_digits') <> '3', current_setting('fsync') = 'on'";
        let (behind_pooler, fsync): (bool, bool) =
            FromRow::from_row(&sqlx::raw_sql(settings).fetch_one(&mut connection).await?)?;
        anyhow::ensure!(
            connection.server_version_num().is_none_or(|version| version >= OLDEST_SERVER),
            "the server is older than PostgreSQL 15; upgrade it, or name a newer one"
        );
        if !fsync {
            tracing::warn!(
                "PostgreSQL runs with fsync off: a power cut can lose records and revive spent approvals"
            );
        }
        connection.close().await?;
        let options = if behind_pooler { options.statement_cache_capacity(0) } else { options };
        Ok(Self { options, behind_pooler, last_break: Mutex::new(Instant::now()) })
    }

    pub(super) fn sibling(&self) -> Self {
        Self { options: self.options.clone(), last_break: Mutex::new(Instant::now()), ..*self }
    }
}

impl Manager for Connector {
    type Type = Pooled;
    type Error = sqlx::Error;

    /// Waits out a server that is restarting or full. The caller sets the deadline.
    async fn create(&self) -> sqlx::Result<Pooled> {
        loop {
            match Box::pin(self.options.connect()).await {
                Ok(connection) => return Ok(Pooled { connection, idle_since: Instant::now() }),
                Err(sqlx::Error::Io(why)) if why.kind() == ErrorKind::ConnectionRefused => {}
                Err(sqlx::Error::Database(why)) if why.is_transient_in_connect_phase() => {}
                Err(error) => return Err(error),
            }
            sleep(RETRY_AFTER).await;
        }
    }

    async fn recycle(&self, pooled: &mut Pooled, _: &Metrics) -> RecycleResult<sqlx::Error> {
        let idle = pooled.idle_since.elapsed();
        let usable = idle < TRUSTED_IDLE.min(self.last_break.lock().elapsed())
            || matches!(timeout(PING_TIMEOUT, pooled.connection.ping()).await, Ok(Ok(())));
        usable.then_some(()).ok_or(RecycleError::message("the connection is stale"))
    }
}
