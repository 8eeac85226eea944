//! The `oidc` section of the configuration.

use std::fmt;

use serde::Deserialize;
use url::{Host, Url};

use crate::model::OrgName;

/// An OpenID Connect provider whose tokens are credentials.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OidcSpec {
    /// The provider, spelled exactly as the `iss` claim of its tokens.
    pub issuer: String,
    /// What an access token's `aud` claim must contain.
    pub audience: String,
    /// Where a token says who its holder is.
    #[serde(default)]
    pub claims: ClaimNames,
    /// The org of every token, in place of `claims.org`.
    pub org: Option<OrgName>,
    /// The client that signs people in to the inbox.
    pub client_id: Option<String>,
    /// That client's secret. A public client has none.
    pub client_secret: Option<String>,
    /// Scopes that sign-in asks for besides `openid`.
    #[serde(default)]
    pub scopes: Vec<String>,
}

/// Names of claims. Dots reach into objects, as in `realm_access.roles`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClaimNames {
    /// The user's id.
    pub user: String,
    /// The org's name.
    pub org: Option<String>,
    /// The roles, as a list or separated by spaces.
    pub roles: String,
}

impl Default for ClaimNames {
    fn default() -> Self {
        Self { user: "sub".into(), org: None, roles: "roles".into() }
    }
}

impl OidcSpec {
    /// Everything wrong with the section, one sentence each.
    pub fn faults(&self) -> Vec<String> {
        let issuer_is_sound = Url::parse(&self.issuer)
            .is_ok_and(|url| is_secure(&url) && url.query().is_none() && url.fragment().is_none());
        let checks = [
            (!issuer_is_sound, "`issuer` must be an https URL (or http on loopback) with no query"),
            (self.audience.is_empty(), "`audience` must not be empty"),
            (
                self.org.is_some() == self.claims.org.is_some(),
                "give exactly one of `claims.org` (the claim that names the org) and `org` (a fixed one)",
            ),
            (
                self.client_secret.is_some() && self.client_id.is_none(),
                "`client_secret` needs a `client_id`",
            ),
        ];
        checks.into_iter().filter(|(broken, _)| *broken).map(|(_, fault)| fault.into()).collect()
    }
}

/// Whether nobody on the network can change what `url` answers.
pub(super) fn is_secure(url: &Url) -> bool {
    match (url.scheme(), url.host()) {
        ("https", Some(_)) => true,
        ("http", Some(Host::Domain(name))) => name == "localhost",
        ("http", Some(Host::Ipv4(address))) => address.is_loopback(),
        ("http", Some(Host::Ipv6(address))) => address.is_loopback(),
        _ => false,
    }
}

impl fmt::Debug for OidcSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OidcSpec").field("issuer", &self.issuer).finish_non_exhaustive()
    }
}
