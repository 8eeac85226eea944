//! The sealed form of one payload: `version ‖ key id ‖ salt ‖ ciphertext ‖ tag`, in base64.

use std::{fmt, sync::Arc};

use aes_gcm::{AeadInOut, Aes256Gcm, KeyInit, Nonce, aead::Aead, aead::Payload};
use base64::{Engine, prelude::BASE64_STANDARD};
use hkdf::Hkdf;
use hmac::{Hmac, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use uuid::Uuid;
use zeroize::Zeroizing;

use crate::model::{Code, Digest, Error, KeyId, frame};

const VERSION: u8 = 1;
const SALT_AT: usize = 1 + 16;
const HEADER: usize = SALT_AT + 16;
const TAG: usize = 16;

/// A sealed payload.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Envelope(Arc<str>);

/// An envelope that is damaged, or was sealed for another place.
#[derive(Debug, thiserror::Error)]
#[error(
    "A sealed payload does not open: it is damaged, or was copied from another record or field."
)]
pub struct DoesNotOpen;

impl From<DoesNotOpen> for Error {
    fn from(error: DoesNotOpen) -> Self {
        tracing::error!(%error);
        Self::new(Code::KeyUnavailable, error.to_string())
    }
}

impl Envelope {
    pub fn from_base64(text: &str) -> Self {
        Self(text.into())
    }

    pub fn as_base64(&self) -> &str {
        &self.0
    }

    /// The key that opens it.
    pub fn key_id(&self) -> Result<KeyId, DoesNotOpen> {
        let start = BASE64_STANDARD.decode(self.0.get(..24).ok_or(DoesNotOpen)?);
        let id = start.ok().and_then(|start| Uuid::from_slice(start.get(1..SALT_AT)?).ok());
        id.map(KeyId).ok_or(DoesNotOpen)
    }
}

/// A 256-bit key. It is never used directly: each use derives its own key with HKDF.
#[derive(Clone)]
pub struct Key {
    id: KeyId,
    secret: Zeroizing<[u8; 32]>,
}

impl Key {
    pub fn new(id: KeyId, secret: [u8; 32]) -> Self {
        Self { id, secret: Zeroizing::new(secret) }
    }

    pub fn generate() -> Self {
        Self::new(KeyId::generate(), rand::random())
    }

    pub fn id(&self) -> KeyId {
        self.id
    }

    pub(super) fn secret(&self) -> &[u8; 32] {
        &self.secret
    }

    /// Seals `plain` so that it opens only with the same `place`.
    pub fn seal(&self, place: &[&[u8]], plain: &[u8]) -> Envelope {
        let mut bytes = Vec::with_capacity(HEADER + plain.len() + TAG);
        bytes.push(VERSION);
        bytes.extend(self.id.0.as_bytes());
        bytes.extend(rand::random::<[u8; HEADER - SALT_AT]>());
        bytes.extend_from_slice(plain);
        let (header, body) = bytes.split_at_mut(HEADER);
        let tag = self
            .cipher(header)
            .encrypt_inout_detached(&Nonce::default(), &associated(place), body.into())
            .expect("payloads are far below AES-GCM's 64 GiB");
        bytes.extend(tag);
        Envelope(BASE64_STANDARD.encode(bytes).into())
    }

    pub fn open(&self, place: &[&[u8]], envelope: &Envelope) -> Result<Vec<u8>, DoesNotOpen> {
        let bytes = BASE64_STANDARD.decode(&*envelope.0).map_err(|_| DoesNotOpen)?;
        let (header, msg) = bytes.split_at_checked(HEADER).ok_or(DoesNotOpen)?;
        self.cipher(header)
            .decrypt(&Nonce::default(), Payload { msg, aad: &associated(place) })
            .map_err(|_| DoesNotOpen)
    }

    pub fn open_text(&self, place: &[&[u8]], envelope: &Envelope) -> Result<String, DoesNotOpen> {
        String::from_utf8(self.open(place, envelope)?).map_err(|_| DoesNotOpen)
    }

    /// A keyed digest of `parts`, unrelated to any made for another `purpose`.
    pub fn mac(&self, purpose: &str, parts: &[&[u8]]) -> Digest {
        let key = self.derive(&[b"countersign mac ", purpose.as_bytes()]);
        let mut mac = Hmac::<Sha256>::new_from_slice(&*key).expect("HMAC takes any key");
        frame(parts, |bytes| mac.update(bytes));
        Digest(mac.finalize().into_bytes().into())
    }

    /// The header's random salt makes this key one-use, which is why the nonce can be zero.
    fn cipher(&self, header: &[u8]) -> Aes256Gcm {
        Aes256Gcm::new((&*self.derive(&[b"countersign envelope ", header])).into())
    }

    fn derive(&self, info: &[&[u8]]) -> Zeroizing<[u8; 32]> {
        let mut derived = Zeroizing::new([0; 32]);
        Hkdf::<Sha256>::from_prk(&*self.secret)
            .expect("the key is one hash long")
            .expand_multi_info(info, &mut *derived)
            .expect("the output is one hash long");
        derived
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").field("id", &self.id).finish_non_exhaustive()
    }
}

fn associated(place: &[&[u8]]) -> Vec<u8> {
    let mut data = Vec::with_capacity(192);
    frame(place, |bytes| data.extend_from_slice(bytes));
    data
}
