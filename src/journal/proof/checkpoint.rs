//! C2SP checkpoints: an org's size and root, in a note signed with Ed25519.

use std::{fmt, str::FromStr};

use base64::{Engine, prelude::BASE64_STANDARD};
use ed25519_dalek::{Signer as _, SigningKey};
use signed_note::{Note, Signature, StandardVerifier, VerifierList};

use crate::model::{Digest, OrgName};

const ORIGIN_PREFIX: &str = "countersign/";
/// The signature type that a key's id commits to.
const ED25519: u8 = 1;

/// The state of an org's journal at one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub org: OrgName,
    pub size: u64,
    pub root: Digest,
}

/// Signs one org's checkpoints.
pub struct Signer {
    origin: String,
    key: SigningKey,
}

impl Signer {
    pub fn new(org: &OrgName, seed: &[u8; 32]) -> Self {
        Self { origin: format!("{ORIGIN_PREFIX}{org}"), key: SigningKey::from_bytes(seed) }
    }

    /// The public key, as `--key` takes it.
    pub fn verifier_key(&self) -> String {
        signed_note::new_ed25519_verifier_key(&self.origin, &self.key.verifying_key())
    }

    /// The signed note. Signing the same tree again gives the same text.
    pub fn sign(&self, size: u64, root: Digest) -> String {
        let text = format!("{}\n{size}\n{}\n", self.origin, BASE64_STANDARD.encode(root.0));
        let public = [&[ED25519][..], self.key.verifying_key().as_bytes()].concat();
        let id = signed_note::key_id(&self.origin, &public);
        let signature =
            Signature::new(self.origin.clone(), id, self.key.sign(text.as_bytes()).to_vec())
                .expect("an org's name has no space and no plus sign");
        format!("{text}\n{}", String::from_utf8_lossy(&signature.to_bytes()))
    }
}

/// Text that is not a checkpoint of a Countersign journal.
#[derive(Debug, thiserror::Error)]
#[error(
    "expected a signed note as GET /journal/checkpoint gives it: `countersign/<org>`, a size, a root hash, an empty line and a signature"
)]
pub struct NotACheckpoint;

/// A checkpoint as it was read. Its signature has not been checked.
#[derive(Debug)]
pub struct SignedCheckpoint {
    pub checkpoint: Checkpoint,
    note: Note,
}

impl FromStr for SignedCheckpoint {
    type Err = NotACheckpoint;

    /// Also reads a note that was saved with a byte-order mark, CRLF or no final newline.
    fn from_str(text: &str) -> Result<Self, NotACheckpoint> {
        let text = text.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n") + "\n";
        let note = Note::from_bytes(text.as_bytes()).map_err(|_| NotACheckpoint)?;
        let body = tlog_tiles::Checkpoint::from_bytes(note.text()).map_err(|_| NotACheckpoint)?;
        let org = body.origin().strip_prefix(ORIGIN_PREFIX).and_then(|org| org.parse().ok());
        let org = org.ok_or(NotACheckpoint)?;
        Ok(Self {
            checkpoint: Checkpoint { org, size: body.size(), root: Digest(body.hash().0) },
            note,
        })
    }
}

/// Text that is not a verifier key.
#[derive(Debug, thiserror::Error)]
#[error("{0}: expected `countersign/<org>+<id>+<key>`, as GET /journal/key gives it")]
pub struct NotAKey(#[from] signed_note::VerifierError);

/// The public half of an org's signing key.
#[derive(Clone)]
pub struct VerifierKey(StandardVerifier);

impl VerifierKey {
    /// Whether the note carries this key's valid signature.
    pub fn signed(&self, checkpoint: &SignedCheckpoint) -> bool {
        checkpoint.note.verify(&VerifierList::new(vec![Box::new(self.0.clone())])).is_ok()
    }
}

impl FromStr for VerifierKey {
    type Err = NotAKey;

    fn from_str(text: &str) -> Result<Self, NotAKey> {
        Ok(Self(StandardVerifier::new(text.trim_start_matches('\u{feff}').trim())?))
    }
}

/// The key's name and id.
impl fmt::Display for VerifierKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use signed_note::Verifier as _;
        write!(f, "{}+{:08x}", self.0.name(), self.0.key_id())
    }
}
