//! Finds the databases and the master key, from the environment or in the data directory.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};
use sqlx::postgres::PgConnectOptions;

use crate::{
    db::{Db, Schema, private::PrivatePostgres},
    keyring::{Keyring, MasterKeys},
    service::{Services, Settings},
    store,
    tool::Registry,
};

const POOL_SIZE: u32 = 16;
const KEYRING_POOL_SIZE: u32 = 4;
const JOURNAL: &str = "the journal's database (DATABASE_URL)";
const KEY_STORE: &str = "the key store (COUNTERSIGN_KEYRING_URL)";

/// Both databases, migrated, with the master key checked.
pub struct Storage {
    pub(super) db: Db,
    pub(super) keyring: Arc<Keyring>,
    /// The file of a master key that the service generated itself.
    own_master: Option<PathBuf>,
    private: Option<PrivatePostgres>,
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn database(name: &str) -> anyhow::Result<Option<PgConnectOptions>> {
    let parse = |url: String| {
        let options = url.parse().ok().filter(|_| url.starts_with("postgres"));
        options.with_context(|| {
            format!("{name} is not a URL such as postgres://user:password@host/database")
        })
    };
    variable(name).map(parse).transpose()
}

fn given_masters() -> anyhow::Result<Option<MasterKeys>> {
    match (variable("COUNTERSIGN_MASTER_KEY"), variable("COUNTERSIGN_MASTER_KEY_FILE")) {
        (Some(_), Some(_)) => {
            bail!("COUNTERSIGN_MASTER_KEY and COUNTERSIGN_MASTER_KEY_FILE are both set; keep one")
        }
        (Some(keys), None) => {
            MasterKeys::parse(&keys).context("COUNTERSIGN_MASTER_KEY cannot be used").map(Some)
        }
        (None, Some(file)) => MasterKeys::read(file.as_ref()).map(Some),
        (None, None) => Ok(None),
    }
}

impl Storage {
    pub async fn open(data_dir: &Path) -> anyhow::Result<Self> {
        let size = variable("COUNTERSIGN_POOL_SIZE")
            .map_or(Some(POOL_SIZE), |size| size.parse().ok().filter(|size| *size > 0));
        let size =
            size.context("COUNTERSIGN_POOL_SIZE must be a number of connections, at least 1")?;
        let (masters, keyring_url) = (given_masters()?, database("COUNTERSIGN_KEYRING_URL")?);
        let (journal, keyring, private) = match database("DATABASE_URL")? {
            Some(journal) => {
                ensure!(
                    masters.is_some(),
                    "with DATABASE_URL, set COUNTERSIGN_MASTER_KEY or COUNTERSIGN_MASTER_KEY_FILE; `countersign keygen` prints a new key"
                );
                (journal.clone(), journal, None)
            }
            None => {
                let private = PrivatePostgres::start(data_dir).await?;
                (private.journal(), private.keyring(), Some(private))
            }
        };
        let (masters, own_master) = match masters {
            Some(masters) => (masters, None),
            None => {
                let file = std::path::absolute(data_dir.join("master.key"))?;
                if !file.exists() {
                    MasterKeys::write(&file, &MasterKeys::generate(), false)
                        .with_context(|| format!("cannot write {}", file.display()))?;
                }
                (MasterKeys::read(&file)?, Some(file))
            }
        };
        let db = Db::connect(journal, size)
            .await
            .with_context(|| format!("cannot connect to {JOURNAL}"))?;
        db.migrate(Schema::Journal).await.with_context(|| format!("cannot migrate {JOURNAL}"))?;
        let keyring = Db::connect(keyring_url.unwrap_or(keyring), size.min(KEYRING_POOL_SIZE))
            .await
            .with_context(|| format!("cannot connect to {KEY_STORE}"))?;
        // A new key store takes any master key, so it fits only a new journal. The journal is asked
        // first: an org's key is stored before the org, so no first start can race this.
        let orgs = store::orgs(&db).await?;
        ensure!(
            orgs.is_empty() || Keyring::knows_any(&keyring, &orgs).await?,
            "the journal has orgs, but the key store has a key for none of them: set COUNTERSIGN_KEYRING_URL to the key store that this journal was written with, or restore that store"
        );
        keyring
            .migrate(Schema::Keyring)
            .await
            .with_context(|| format!("cannot migrate {KEY_STORE}"))?;
        let keyring = Keyring::open(keyring, masters).await.map_err(|error| match &own_master {
            Some(file) => {
                error.context(format!("cannot open the key store with {}", file.display()))
            }
            None => error,
        })?;
        Ok(Self { db, keyring: Arc::new(keyring), own_master, private })
    }

    /// The services of a command that calls no tool.
    pub fn services(&self) -> Arc<Services> {
        Services::new(
            self.db.clone(),
            self.keyring.clone(),
            Settings::default(),
            Registry::default(),
            None,
        )
    }

    /// Moves every key to the new master key, and tells how many. A master key that the service
    /// generated is replaced here; running servers read its file again when they meet the new one.
    pub async fn rotate_master_key(&self) -> anyhow::Result<usize> {
        let Some(file) = &self.own_master else { return self.keyring.rotate().await };
        let lock = fs::File::create(file.with_extension("lock"))?;
        lock.try_lock().context("another rotation is running")?;
        let mut keys = fs::read_to_string(file)?.trim().to_owned();
        if !keys.contains(',') {
            keys = format!("{},{keys}", MasterKeys::generate());
            MasterKeys::write(file, &keys, true)?;
        }
        let rewrapped = Keyring::open(self.keyring.db().clone(), MasterKeys::parse(&keys)?)
            .await?
            .rotate()
            .await?;
        MasterKeys::write(file, keys.split(',').next().unwrap_or_default(), true)?;
        Ok(rewrapped)
    }

    pub async fn close(self) {
        tokio::join!(self.db.close(), self.keyring.db().close());
        if let Some(private) = self.private {
            private.stop().await;
        }
    }
}
