//! Authentication: from a bearer token to a principal.

pub mod oidc;

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use moka::sync::Cache;

use self::oidc::Oidc;
use crate::{
    keyring::Keyring,
    ledger::Ledger,
    model::{Code, Digest, Error, OrgName, Principal, Result},
    store::Store,
};

const KEY_PREFIX: &str = "cs_";
const CACHED_KEYS: u64 = 10_000;

pub struct Identity {
    store: Arc<Store>,
    keyring: Arc<Keyring>,
    ledger: Arc<Ledger>,
    oidc: Option<Oidc>,
    /// By hash, each with the org's version at which it was read.
    keys: Cache<Digest, (Arc<Principal>, u64)>,
}

/// A new API key, and the hash that is stored. It is random, so a fast hash is enough.
pub fn generate_key() -> (String, Digest) {
    let key = format!("{KEY_PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
    let hash = Digest::of(key.as_bytes());
    (key, hash)
}

impl Identity {
    pub fn new(
        store: Arc<Store>,
        keyring: Arc<Keyring>,
        ledger: Arc<Ledger>,
        oidc: Option<Oidc>,
    ) -> Self {
        Self { store, keyring, ledger, oidc, keys: Cache::new(CACHED_KEYS) }
    }

    pub fn oidc(&self) -> Option<&Oidc> {
        self.oidc.as_ref()
    }

    /// The principal behind an API key or an OIDC access token.
    pub async fn authenticate(&self, token: &str) -> Result<Arc<Principal>> {
        match &self.oidc {
            _ if token.starts_with(KEY_PREFIX) => self.api_key(Digest::of(token.as_bytes())).await,
            Some(oidc) => {
                let principal = Box::pin(oidc.authenticate(token)).await?;
                self.ensure_org(&principal.org).await?;
                Ok(Arc::new(principal))
            }
            None => Err(unknown_key()),
        }
    }

    /// Creates the org if it is new. Its key comes first, so every org that exists has one.
    pub async fn ensure_org(&self, org: &OrgName) -> Result<()> {
        match self.store.view(org).await {
            Err(error) if error.code == Code::NotFound => {
                Box::pin(self.keyring.create_org(org)).await?;
                self.ledger.create_org(org).await
            }
            view => view.map(drop),
        }
    }

    async fn api_key(&self, hash: Digest) -> Result<Arc<Principal>> {
        if let Some((principal, version)) = self.keys.get(&hash) {
            if self.store.view(&principal.org).await?.version == version {
                return Ok(principal);
            }
            self.keys.invalidate(&hash);
        }
        let (org, version, key) = self.store.credential(hash).await?.ok_or_else(unknown_key)?;
        let user = match key.subject {
            Some(subject) => Some(
                self.keyring
                    .users(&org, vec![subject])
                    .await?
                    .remove(&subject)
                    .ok_or_else(unknown_key)?,
            ),
            None => None,
        };
        let principal = Arc::new(Principal {
            org,
            key: Some(key.id),
            name: key.name,
            roles: key.roles,
            user,
            agent: key.agent,
        });
        self.keys.insert(hash, (principal.clone(), version));
        Ok(principal)
    }
}

fn unknown_key() -> Error {
    Error::new(Code::Unauthenticated, "The API key is unknown, or has been revoked.")
}
