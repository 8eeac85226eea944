//! A pool whose every statement has a deadline, and works behind a transaction pooler.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context as _;
use parking_lot::Mutex;
use sqlx::{
    ConnectOptions, Connection, FromRow, PgConnection, PgPool, Postgres,
    pool::PoolConnection,
    postgres::{PgArguments, PgConnectOptions, PgPoolOptions, PgRow},
};
use tokio::time::timeout;

use crate::model::{Code, Error, Result};

pub type Query<'q> = sqlx::query::Query<'q, Postgres, PgArguments>;

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(15);
/// A connection that has been idle for longer is pinged before it is used.
const TRUSTED_IDLE: Duration = Duration::from_millis(250);
const OLDEST_SERVER: u32 = 15_00_00;

/// Settings are local to the transaction. The idle timeout frees the locks of a paused replica.
pub(super) const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; \
    SET LOCAL lock_timeout = '8s'; SET LOCAL idle_in_transaction_session_timeout = '5s'";

/// One database.
#[derive(Clone)]
pub struct Db {
    pub(super) pool: PgPool,
    behind_pooler: bool,
    /// When a statement last failed. Connections that were idle then may have broken with it.
    last_break: Arc<Mutex<Instant>>,
}

impl Db {
    pub async fn connect(options: PgConnectOptions, size: u32) -> anyhow::Result<Self> {
        let options = options.application_name("countersign").disable_statement_logging();
        let behind_pooler =
            timeout(STATEMENT_TIMEOUT, probe(&options)).await.context("it does not answer")??;
        let options = options.extra_float_digits(None);
        let last_break = Arc::new(Mutex::new(Instant::now()));
        let watched = last_break.clone();
        let pool = PgPoolOptions::new()
            .max_connections(size)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(move |connection, idle| {
                let trusted = idle.idle_for < TRUSTED_IDLE.min(watched.lock().elapsed());
                Box::pin(async move {
                    let ping = async { timeout(ACQUIRE_TIMEOUT / 3, connection.ping()).await };
                    Ok(trusted || matches!(ping.await, Ok(Ok(()))))
                })
            })
            .connect_lazy_with(if behind_pooler {
                options.statement_cache_capacity(0)
            } else {
                options
            });
        Ok(Self { pool, behind_pooler, last_break })
    }

    /// Another pool like this one. A connection belongs to the runtime that opened it.
    pub fn sibling(&self) -> Self {
        let options = PgConnectOptions::clone(&self.pool.connect_options());
        Self { pool: self.pool.options().clone().connect_lazy_with(options), ..self.clone() }
    }

    /// A connection of the caller's own. Never ask for a second while holding one.
    pub async fn session(&self) -> sqlx::Result<Session> {
        let connection = self.pool.acquire().await?;
        Ok(Session {
            connection,
            behind_pooler: self.behind_pooler,
            last_break: self.last_break.clone(),
            in_transaction: false,
            broken: false,
        })
    }

    /// Runs one statement, and reads its rows.
    pub async fn all<T: for<'r> FromRow<'r, PgRow>>(&self, query: Query<'_>) -> Result<Vec<T>> {
        // Boxed: it is large, and would be part of every request that might run a statement.
        Ok(Box::pin(async { self.session().await?.all(query).await }).await?)
    }

    /// Runs a statement that gives at most one row.
    pub async fn optional<T: for<'r> FromRow<'r, PgRow>>(
        &self,
        query: Query<'_>,
    ) -> Result<Option<T>> {
        Ok(self.all(query).await?.pop())
    }

    /// Runs a statement that gives exactly one row.
    pub async fn one<T: for<'r> FromRow<'r, PgRow>>(&self, query: Query<'_>) -> Result<T> {
        Ok(self.optional(query).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub async fn execute(&self, query: Query<'_>) -> Result<()> {
        self.all::<()>(query).await.map(drop)
    }

    /// Fails if the database cannot be reached, or is a standby.
    pub async fn check_writable(&self) -> Result<()> {
        match self
            .one(sqlx::query("SELECT current_setting('transaction_read_only') = 'off'"))
            .await?
        {
            (true,) => Ok(()),
            (false,) => Err(Error::new(Code::Unavailable, "The database is read-only.")),
        }
    }

    /// Whether holding on to a connection would keep nobody else waiting.
    pub fn has_spare(&self) -> bool {
        self.pool.num_idle() > 0 || self.pool.size() < self.pool.options().get_max_connections()
    }

    /// Says goodbye on each connection, unless the server has stopped listening.
    pub async fn close(&self) {
        timeout(Duration::from_secs(1), self.pool.close()).await.ok();
    }
}

/// Checks the server, and tells whether a pooler stands in front of it: one either refuses the
/// start-up parameter `extra_float_digits`, or swallows it.
async fn probe(options: &PgConnectOptions) -> anyhow::Result<bool> {
    let mut connection = match options.clone().extra_float_digits(3).connect().await {
        Err(sqlx::Error::Database(refusal)) if refusal.message().contains("extra_float_digits") => {
            options.clone().extra_float_digits(None).connect().await?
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
    Ok(behind_pooler)
}

/// A connection. One that is dropped mid-statement or mid-transaction is closed, not reused, so a
/// cancelled request leaves no lock behind.
pub struct Session {
    connection: PoolConnection<Postgres>,
    behind_pooler: bool,
    last_break: Arc<Mutex<Instant>>,
    in_transaction: bool,
    broken: bool,
}

impl Session {
    pub async fn begin(&mut self) -> sqlx::Result<()> {
        self.in_transaction = true;
        self.guard(async |connection| sqlx::raw_sql(BEGIN).execute(connection).await.map(drop))
            .await
    }

    pub async fn commit(&mut self) -> sqlx::Result<()> {
        self.guard(async |connection| sqlx::raw_sql("COMMIT").execute(connection).await).await?;
        self.in_transaction = false;
        Ok(())
    }

    pub async fn all<T: for<'r> FromRow<'r, PgRow>>(
        &mut self,
        query: Query<'_>,
    ) -> sqlx::Result<Vec<T>> {
        self.rows(query).await?.iter().map(T::from_row).collect()
    }

    pub async fn rows(&mut self, query: Query<'_>) -> sqlx::Result<Vec<PgRow>> {
        // Parsing and running take two round trips, and only a transaction keeps a pooler from
        // sending them to different servers.
        let wrap = self.behind_pooler && !self.in_transaction;
        if wrap {
            self.begin().await?;
        }
        let rows = self.guard(async |connection| query.fetch_all(connection).await).await?;
        if wrap {
            self.commit().await?;
        }
        Ok(rows)
    }

    async fn guard<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> sqlx::Result<T> {
        self.broken = true;
        let done = timeout(STATEMENT_TIMEOUT, work(&mut self.connection))
            .await
            .map_err(std::io::Error::from)??;
        self.broken = false;
        Ok(done)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.broken {
            *self.last_break.lock() = Instant::now();
        }
        if self.broken || self.in_transaction {
            self.connection.close_on_drop();
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{ColumnDecode, Database, Decode, Encode, RowNotFound};
        match &error {
            // Bad data, a broken constraint or bad SQL: trying again will not help.
            Database(refusal)
                if refusal.code().is_some_and(|code| matches!(&code[..2], "22" | "23" | "42")) =>
            {
                Self::internal(error)
            }
            ColumnDecode { .. } | Decode(_) | Encode(_) | RowNotFound => Self::internal(error),
            _ => {
                tracing::warn!(%error, "the database is unavailable");
                Self::new(Code::Unavailable, "The database cannot be reached. Try again shortly.")
            }
        }
    }
}
