//! A key, and what it does: sealing, opening and keyed digests.

use std::fmt;

use aes_gcm::{AeadInOut, Aes256Gcm, KeyInit, Nonce, aead::Aead, aead::Payload};
use hkdf::Hkdf;
use hmac::{Hmac, Mac};
use sha2::Sha256;
use zeroize::Zeroizing;

use super::envelope::{DoesNotOpen, Envelope, HEADER, SALT_AT, VERSION};
use crate::model::{Digest, KeyId, frame};

const TAG: usize = 16;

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
        Envelope::from_bytes(&bytes)
    }

    pub fn open(&self, place: &[&[u8]], envelope: &Envelope) -> Result<Vec<u8>, DoesNotOpen> {
        let bytes = envelope.to_bytes()?;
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
