//! OpenID Connect: access tokens as credentials, and signing in to the inbox.

mod claims;
mod provider;
mod sign_in;
mod spec;

use std::time::Duration;

use jsonwebtoken::get_current_timestamp;
use moka::sync::Cache;

use self::provider::Provider;
pub use self::{sign_in::Attempt, spec::OidcSpec};
use crate::model::{Code, Digest, Error, Principal, Result};

/// How long a token is trusted without another look at the key that signed it.
const RECHECK_AFTER: Duration = Duration::from_secs(300);
const REMEMBERED_TOKENS: u64 = 20_000;

/// The configured provider, and the tokens of its that have been verified.
pub struct Oidc {
    spec: OidcSpec,
    provider: Provider,
    verified: Cache<Digest, Verified>,
}

#[derive(Clone)]
struct Verified {
    principal: Principal,
    expires: u64,
}

impl Oidc {
    /// Touches no network: the provider is first asked when a token arrives.
    pub fn new(spec: OidcSpec) -> anyhow::Result<Self> {
        let verified =
            Cache::builder().max_capacity(REMEMBERED_TOKENS).time_to_live(RECHECK_AFTER).build();
        Ok(Self { provider: Provider::new(&spec.issuer)?, spec, verified })
    }

    /// The provider's identifier.
    pub fn issuer(&self) -> &str {
        &self.spec.issuer
    }

    /// Who holds this access token.
    pub async fn authenticate(&self, token: &str) -> Result<Principal> {
        let digest = Digest::of(token.as_bytes());
        if let Some(known) = self.verified.get(&digest)
            && get_current_timestamp() < known.expires
        {
            return Ok(known.principal);
        }
        // Boxed, so that every request's future does not carry room for an HTTP exchange.
        let claims = Box::pin(self.provider.verify(token, &self.spec.audience)).await?;
        let principal = claims.principal(&self.spec)?;
        let verified = Verified { principal: principal.clone(), expires: claims.expires() };
        self.verified.insert(digest, verified);
        Ok(principal)
    }
}

fn refused(why: impl std::fmt::Display) -> Error {
    Error::new(Code::Unauthenticated, format!("The token is refused: {why}."))
}
