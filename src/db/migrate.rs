//! The two sets of migrations.

use sqlx::{Connection, migrate::Migrator};

use super::{Db, pool::BEGIN};

/// What a database holds. One database may hold both.
#[derive(Clone, Copy)]
pub enum Schema {
    Journal,
    Keyring,
}

impl Schema {
    fn migrator(self) -> Migrator {
        let mut migrator = match self {
            Self::Journal => sqlx::migrate!("migrations/journal"),
            Self::Keyring => {
                let mut migrator = sqlx::migrate!("migrations/keyring");
                migrator.create_schema("keyring");
                migrator.dangerous_set_table_name("keyring._sqlx_migrations");
                migrator
            }
        };
        // Its own lock is held by the session, which a pooler does not keep.
        migrator.set_locking(false);
        migrator
    }
}

impl Db {
    /// Brings the schema up to date. A role that may not change it can start on a current one.
    pub async fn migrate(&self, schema: Schema) -> anyhow::Result<()> {
        let migrator = schema.migrator();
        let applied = sqlx::AssertSqlSafe(format!(
            "SELECT checksum FROM {} ORDER BY version",
            migrator.table_name
        ));
        let applied = self.session().await?.all::<(Vec<u8>,)>(sqlx::query(applied)).await;
        if applied.is_ok_and(|applied| {
            applied.iter().map(|row| &*row.0).eq(migrator.iter().map(|m| &*m.checksum))
        }) {
            return Ok(());
        }
        let mut session = self.session().await?;
        let mut transaction = session.connection().begin_with(BEGIN).await?;
        sqlx::raw_sql(
            "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(hashtext('countersign'))",
        )
        .execute(&mut *transaction)
        .await?;
        migrator.run_direct(None, &mut *transaction, false).await?;
        Ok(transaction.commit().await?)
    }
}
