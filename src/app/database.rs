//! One database at start: where it is, and what to do if it cannot be used.

use anyhow::{anyhow, ensure};
use sqlx::{migrate::MigrateError, postgres::PgConnectOptions};
use tokio::time::error::Elapsed;

use crate::db::{Db, Schema};

const URL_FORM: &str = "a URL such as postgres://user:password@host/database";
const UNREACHABLE: &str =
    "check the URL's host, port and `sslmode`, and that PostgreSQL is running there";
const OF_ITS_OWN: &str = "give Countersign a database of its own";

#[derive(Clone)]
pub(super) struct Database {
    options: PgConnectOptions,
    /// What the operator knows it by. It never holds the URL, which may hold a password.
    name: String,
}

impl Database {
    /// The database at `url`, which the environment's `variable` holds.
    pub fn named(variable: &str, url: &str) -> anyhow::Result<Self> {
        ensure!(url.starts_with("postgres"), "{variable} is not {URL_FORM}");
        let options: PgConnectOptions = url.parse().map_err(|why: sqlx::Error| {
            let why = std::error::Error::source(&why).unwrap_or(&why);
            anyhow!(
                "{variable} cannot be used: {why}; write {URL_FORM}, with any / ? # in the password percent-encoded"
            )
        })?;
        let place = match options.get_socket() {
            Some(socket) => socket.display().to_string(),
            None => format!("{}:{}", options.get_host(), options.get_port()),
        };
        Ok(Self { options, name: format!("the database in {variable} (at {place})") })
    }

    pub fn private(options: PgConnectOptions) -> Self {
        Self { options, name: "the private PostgreSQL".into() }
    }

    pub async fn connect(&self, size: u32) -> anyhow::Result<Db> {
        let connected = Db::connect(self.options.clone(), size).await;
        connected.map_err(|error| anyhow!("cannot connect to {}: {}", self.name, explain(&error)))
    }

    pub async fn migrate(&self, db: &Db, schema: Schema) -> anyhow::Result<()> {
        let migrated = db.migrate(schema).await;
        migrated.map_err(|error| anyhow!("cannot migrate {}: {}", self.name, explain(&error)))
    }
}

/// The cause, and what to do about it.
fn explain(error: &anyhow::Error) -> String {
    if let Some(MigrateError::VersionMissing(_) | MigrateError::VersionMismatch(_)) =
        error.downcast_ref()
    {
        return format!(
            "another release or another program has migrated it; run that release or a later one, or {OF_ITS_OWN}"
        );
    }
    let cause = error.chain().find_map(|cause| cause.downcast_ref::<sqlx::Error>());
    let (cause, advice) = match cause {
        Some(sqlx::Error::Database(refusal)) => {
            let advice = match refusal.code().as_deref() {
                Some("3D000") => "create it with CREATE DATABASE; the tables are made at start",
                Some("28000" | "28P01") => "check the URL's user and password",
                Some("42501") => "start once as a role that owns the database and its tables",
                Some("42P07" | "42723") => OF_ITS_OWN,
                Some("25006") => "name the primary, not a standby",
                _ => "the server's log may say more",
            };
            (refusal.message().to_owned(), advice)
        }
        Some(sqlx::Error::Io(cause)) => (cause.to_string(), UNREACHABLE),
        Some(cause) => (cause.to_string(), UNREACHABLE),
        None if error.is::<Elapsed>() => (error.to_string(), UNREACHABLE),
        None => return format!("{error:#}"),
    };
    format!("{cause}; {advice}")
}
