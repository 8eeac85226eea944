//! The master keys that this process holds. They are never in the database.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Context as _;
use base64::{Engine, prelude::BASE64_STANDARD};
use parking_lot::RwLock;
use uuid::Uuid;
use zeroize::Zeroizing;

use super::{DoesNotOpen, Envelope, Key};
use crate::model::{Code, Error, KeyId, Result};

/// One master key or, during a rotation, two: the new one first.
pub struct MasterKeys {
    keys: RwLock<Vec<Key>>,
    /// Read again when the store names a key that is not held, so a rotation needs no restart.
    file: Option<PathBuf>,
}

impl MasterKeys {
    /// A new master key, as text.
    pub fn generate() -> String {
        BASE64_STANDARD.encode(rand::random::<[u8; 32]>())
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        Ok(Self { keys: parse(text)?.into(), file: None })
    }

    pub fn read(file: &Path) -> anyhow::Result<Self> {
        Ok(Self { keys: read(file)?.into(), file: Some(file.to_owned()) })
    }

    /// Writes a file that only its owner can read, whole and durably. Tells whether it was written.
    pub fn write(file: &Path, text: &str, replace: bool) -> anyhow::Result<bool> {
        let directory = file.parent().context("the file has no directory")?;
        let mut draft = tempfile::NamedTempFile::new_in(directory)?;
        writeln!(draft, "{text}")?;
        draft.as_file().sync_all()?;
        match if replace { draft.persist(file) } else { draft.persist_noclobber(file) } {
            Err(taken) if taken.error.kind() == std::io::ErrorKind::AlreadyExists => {
                return Ok(false);
            }
            written => written?,
        };
        fs::File::open(directory)?.sync_all()?;
        Ok(true)
    }

    /// The key that the operator listed first.
    pub(super) fn first(&self) -> Key {
        self.keys.read()[0].clone()
    }

    pub(super) fn find(&self, id: KeyId) -> Option<Key> {
        let held = || self.keys.read().iter().find(|key| key.id() == id).cloned();
        held().or_else(|| {
            let fresh = read(self.file.as_ref()?).ok()?.into_iter().find(|key| key.id() == id)?;
            self.keys.write().push(fresh.clone());
            Some(fresh)
        })
    }

    pub(super) fn get(&self, id: KeyId) -> Result<Key> {
        self.find(id).ok_or_else(|| {
            tracing::error!(master = %id, "the master key has been rotated; restart this replica with the new one");
            Error::new(Code::KeyUnavailable, "This replica does not hold the present master key.")
        })
    }

    pub(super) fn unwrap(&self, org: &str, id: KeyId, wrapped: &Envelope) -> Result<Key> {
        let secret = Zeroizing::new(self.get(wrapped.key_id()?)?.open(&place(org, &id), wrapped)?);
        Ok(Key::new(id, secret.as_slice().try_into().map_err(|_| DoesNotOpen)?))
    }
}

pub(super) fn wrap(master: &Key, org: &str, key: &Key) -> Envelope {
    master.seal(&place(org, &key.id()), key.secret())
}

fn place<'a>(org: &'a str, id: &'a KeyId) -> [&'a [u8]; 3] {
    [b"key", org.as_bytes(), id.0.as_bytes()]
}

fn read(file: &Path) -> anyhow::Result<Vec<Key>> {
    fs::read_to_string(file)
        .map_err(anyhow::Error::from)
        .and_then(|text| parse(&Zeroizing::new(text)))
        .with_context(|| format!("cannot read the master key from {}", file.display()))
}

fn parse(text: &str) -> anyhow::Result<Vec<Key>> {
    let key = |text: &str| {
        let bytes = Zeroizing::new(BASE64_STANDARD.decode(text.trim()).ok()?);
        let secret = bytes.as_slice().try_into().ok()?;
        let id = Key::new(KeyId(Uuid::nil()), secret).mac("master key id", &[]);
        Some(Key::new(KeyId(Uuid::from_slice(&id.0[..16]).ok()?), secret))
    };
    text.trim_start_matches('\u{feff}')
        .split(',')
        .map(key)
        .collect::<Option<_>>()
        .context("a master key is 32 bytes in base64, as `countersign keygen` prints it")
}
