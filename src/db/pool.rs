//! A pool whose every statement has a deadline, and works behind a transaction pooler.

use std::time::{Duration, Instant};

use anyhow::Context as _;
use deadpool::managed::{Object, Pool, PoolError, QueueMode};
use futures_util::future::join_all;
use sqlx::{
    Connection, FromRow, PgConnection, Postgres,
    postgres::{PgArguments, PgConnectOptions, PgRow},
};
use tokio::time::{sleep, timeout};

use super::connect::Connector;
use crate::model::{Code, Error, Result};

pub type Query<'q> = sqlx::query::Query<'q, Postgres, PgArguments>;

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// A connection is closed once it has been idle for this long, or up to twice as long.
const LONGEST_IDLE: Duration = Duration::from_secs(30);
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(15);

/// Settings are local to the transaction. The idle timeout frees the locks of a paused replica.
pub(super) const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; \
    SET LOCAL lock_timeout = '8s'; SET LOCAL idle_in_transaction_session_timeout = '5s'";

/// One database. sqlx's own pool would spend a round trip on each connection that it gets back.
#[derive(Clone)]
pub struct Db(Pool<Connector>);

impl Db {
    pub async fn connect(options: PgConnectOptions, size: u32) -> anyhow::Result<Self> {
        let probed = timeout(STATEMENT_TIMEOUT, Connector::probe(options)).await;
        Ok(Self::pooling(probed.context("it does not answer")??, size as usize))
    }

    /// Another pool like this one. A connection belongs to the runtime that opened it.
    pub fn sibling(&self) -> Self {
        Self::pooling(self.0.manager().sibling(), self.0.status().max_size)
    }

    fn pooling(connector: Connector, size: usize) -> Self {
        let pool = Pool::builder(connector).max_size(size).queue_mode(QueueMode::Lifo).build();
        let pool = pool.expect("a pool without timeouts needs no runtime");
        let watched = pool.weak();
        tokio::spawn(async move {
            while let Some(pool) = watched.upgrade() {
                Self(pool).close_idle(LONGEST_IDLE).await;
                sleep(LONGEST_IDLE).await;
            }
        });
        Self(pool)
    }

    /// A connection of the caller's own. Never ask for a second while holding one.
    pub async fn session(&self) -> sqlx::Result<Session> {
        match timeout(ACQUIRE_TIMEOUT, self.0.get()).await {
            Ok(Ok(pooled)) => Ok(Session {
                pooled: Some(pooled),
                db: self.clone(),
                in_transaction: false,
                broken: false,
            }),
            Ok(Err(PoolError::Backend(error))) => Err(error),
            Ok(Err(_)) => Err(sqlx::Error::PoolClosed),
            Err(_) => Err(sqlx::Error::PoolTimedOut),
        }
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

    pub async fn close(&self) {
        self.close_idle(Duration::ZERO).await;
        self.0.close();
    }

    /// Says goodbye on the connections that have been idle so long, unless the server has stopped listening.
    async fn close_idle(&self, span: Duration) {
        let idle = self.0.retain(|pooled, _| pooled.idle_since.elapsed() < span).removed;
        let goodbyes = join_all(idle.into_iter().map(|idle| idle.connection.close()));
        timeout(Duration::from_secs(1), goodbyes).await.ok();
    }
}

/// A connection. One that is dropped mid-statement or mid-transaction is closed, not reused, so a
/// cancelled request leaves no lock behind.
pub struct Session {
    /// Taken only by `drop`.
    pooled: Option<Object<Connector>>,
    db: Db,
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
        let wrap = self.db.0.manager().behind_pooler && !self.in_transaction;
        if wrap {
            self.begin().await?;
        }
        let rows = self.guard(async |connection| query.fetch_all(connection).await).await?;
        if wrap {
            self.commit().await?;
        }
        Ok(rows)
    }

    /// The connection itself, on which nothing has a deadline.
    pub(super) fn connection(&mut self) -> &mut PgConnection {
        &mut self.pooled.as_mut().expect("it is there until the session is dropped").connection
    }

    async fn guard<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> sqlx::Result<T> {
        self.broken = true;
        let done = timeout(STATEMENT_TIMEOUT, work(self.connection()))
            .await
            .map_err(std::io::Error::from)??;
        self.broken = false;
        Ok(done)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let Some(mut pooled) = self.pooled.take() else { return };
        pooled.idle_since = Instant::now();
        if self.broken {
            *self.db.0.manager().last_break.lock() = pooled.idle_since;
        }
        if self.broken || self.in_transaction {
            drop(Object::take(pooled));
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
