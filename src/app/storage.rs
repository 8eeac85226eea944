//! Finds the databases and the master key, from the environment or in the data directory.

use std::{
    env, fs,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow, bail, ensure};

use super::database::Database;
use crate::{
    db::{Db, Schema, private::PrivatePostgres},
    keyring::{Keyring, MasterKeys},
    service::{Services, Settings},
    store,
    tool::Registry,
};

const POOL_SIZE: u32 = 16;
const KEYRING_POOL_SIZE: u32 = 4;
const DATABASE_URL: &str = "DATABASE_URL";
const MASTER_KEY: &str = "COUNTERSIGN_MASTER_KEY";
const MASTER_KEY_FILE: &str = "COUNTERSIGN_MASTER_KEY_FILE";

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

fn database(name: &str) -> anyhow::Result<Option<Database>> {
    variable(name).map(|url| Database::named(name, &url)).transpose()
}

/// The master keys of the environment, and where they are from.
fn given_masters() -> anyhow::Result<Option<(MasterKeys, String)>> {
    Ok(match (variable(MASTER_KEY), variable(MASTER_KEY_FILE)) {
        (Some(_), Some(_)) => bail!("{MASTER_KEY} and {MASTER_KEY_FILE} are both set; keep one"),
        (Some(keys), None) => {
            let keys = MasterKeys::parse(&keys).context(format!("{MASTER_KEY} cannot be used"))?;
            Some((keys, MASTER_KEY.into()))
        }
        (None, Some(file)) => {
            let keys = MasterKeys::read(file.as_ref());
            Some((keys.context(format!("{MASTER_KEY_FILE} cannot be used"))?, file))
        }
        (None, None) => None,
    })
}

/// The master key in `file`. One is generated only for an unused journal: it would open no other.
fn own_masters(file: &Path, unused: bool) -> anyhow::Result<(MasterKeys, String)> {
    let name = file.display().to_string();
    if !file.exists() {
        ensure!(
            unused,
            "the master key {name} is missing, and the data beside it opens with no other; restore that file, or set {MASTER_KEY}"
        );
        MasterKeys::write(file, &MasterKeys::generate(), false)
            .with_context(|| format!("cannot write {name}"))?;
    }
    Ok((MasterKeys::read(file)?, name))
}

/// Creates the data directory for its owner alone, if it is new, and checks that it takes files.
pub(super) fn prepare_data_dir(dir: &Path) -> anyhow::Result<()> {
    let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(dir);
    created.and_then(|()| tempfile::tempfile_in(dir)).map(drop).map_err(|why| {
        anyhow!(
            "cannot write to the data directory {}: {why}; name a directory that this user can write to with --data-dir",
            dir.display()
        )
    })
}

impl Storage {
    /// As [`Storage::open`], but makes no private PostgreSQL. After a mistyped directory or a
    /// forgotten variable, a command would report success on an empty one.
    pub async fn open_existing(data_dir: &Path) -> anyhow::Result<Self> {
        ensure!(
            variable(DATABASE_URL).is_some()
                || data_dir.join("postgres").try_exists().unwrap_or(true),
            "there is no database in {}; give the --data-dir or the {DATABASE_URL} that the service has",
            data_dir.display()
        );
        Self::open(data_dir).await
    }

    pub async fn open(data_dir: &Path) -> anyhow::Result<Self> {
        let size = variable("COUNTERSIGN_POOL_SIZE")
            .map_or(Some(POOL_SIZE), |size| size.parse().ok().filter(|size| *size > 0));
        let size =
            size.context("COUNTERSIGN_POOL_SIZE must be a number of connections, at least 1")?;
        let (masters, keyring_url) = (given_masters()?, database("COUNTERSIGN_KEYRING_URL")?);
        let (journal, keyring, private) = match database(DATABASE_URL)? {
            Some(journal) => {
                ensure!(
                    masters.is_some(),
                    "with DATABASE_URL, set COUNTERSIGN_MASTER_KEY or COUNTERSIGN_MASTER_KEY_FILE; `countersign keygen` prints a new key"
                );
                (journal.clone(), journal, None)
            }
            None => {
                prepare_data_dir(data_dir)?;
                let private = PrivatePostgres::start(data_dir).await?;
                let [journal, keyring] =
                    [private.journal(), private.keyring()].map(Database::private);
                (journal, keyring, Some(private))
            }
        };
        let keyring = keyring_url.unwrap_or(keyring);
        let db = journal.connect(size).await?;
        journal.migrate(&db, Schema::Journal).await?;
        let keyring_db = keyring.connect(size.min(KEYRING_POOL_SIZE)).await?;
        // A new key store takes any master key, so it fits only a new journal. The journal is asked
        // first: an org's key is stored before the org, so no first start can race this.
        let orgs = store::orgs(&db).await?;
        ensure!(
            orgs.is_empty() || Keyring::knows_any(&keyring_db, &orgs).await?,
            "the journal has orgs, but the key store has a key for none of them: set COUNTERSIGN_KEYRING_URL to the key store that this journal was written with, or restore that store"
        );
        keyring.migrate(&keyring_db, Schema::Keyring).await?;
        let ((masters, source), own_master) = match masters {
            Some(given) => (given, None),
            None => {
                let file = std::path::absolute(data_dir.join("master.key"))?;
                (own_masters(&file, orgs.is_empty())?, Some(file))
            }
        };
        let keyring = Keyring::open(keyring_db, masters)
            .await
            .with_context(|| format!("cannot open the key store with {source}"))?;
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
