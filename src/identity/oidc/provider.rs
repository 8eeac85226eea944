//! What the provider publishes (its endpoints and signing keys), and checking a token against that.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, anyhow, ensure};
use arc_swap::ArcSwapOption;
use http_body_util::{BodyExt, Limited};
use jsonwebtoken::{
    AlgorithmFamily, DecodingKey, Header, Validation,
    errors::ErrorKind,
    jwk::{JwkSet, PublicKeyUse},
};
use reqwest::{Client, RequestBuilder, redirect};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::{sync::Mutex, time::Instant};
use url::Url;

use super::{claims::Claims, refused, spec::is_secure};
use crate::model::{Code, Error, Result};

/// The least time between two fetches, however many tokens name unknown keys.
const FETCH_GAP: Duration = Duration::from_secs(1);
const REFRESH_AFTER: Duration = Duration::from_secs(300);
/// How long keys outlast an outage of the provider.
const DISTRUST_AFTER: Duration = Duration::from_secs(3600);
const TIMEOUT: Duration = Duration::from_secs(5);
const LARGEST_ANSWER: usize = 1 << 20;
/// Allowed for a provider whose clock is ahead. Expiry gets no such grace.
const CLOCK_SKEW_SECONDS: u64 = 60;

pub(super) struct Provider {
    issuer: String,
    pub(super) http: Client,
    published: ArcSwapOption<Published>,
    fetches: Mutex<Fetches>,
}

/// When the latest fetch began, and the latest that was not cancelled half-way.
#[derive(Default)]
struct Fetches {
    begun: Option<Instant>,
    finished: Option<Instant>,
}

pub(super) struct Published {
    pub(super) discovery: Discovery,
    keys: Vec<(Option<String>, DecodingKey)>,
    fetched: Instant,
}

#[derive(Deserialize)]
pub(super) struct Discovery {
    issuer: String,
    jwks_uri: Url,
    pub(super) authorization_endpoint: Option<Url>,
    pub(super) token_endpoint: Option<Url>,
    pub(super) userinfo_endpoint: Option<Url>,
}

impl Provider {
    pub(super) fn new(issuer: &str) -> reqwest::Result<Self> {
        Ok(Self {
            issuer: issuer.to_owned(),
            http: Client::builder()
                .no_proxy()
                .redirect(redirect::Policy::none())
                .timeout(TIMEOUT)
                .build()?,
            published: ArcSwapOption::empty(),
            fetches: Mutex::default(),
        })
    }

    /// The claims of a current token that this provider signed for `audience`.
    pub(super) async fn verify(&self, token: &str, audience: &str) -> Result<Claims> {
        let header = jsonwebtoken::decode_header(token)
            .ok()
            .filter(|header| header.alg.family() != AlgorithmFamily::Hmac)
            .ok_or_else(|| refused("it is not a JWT signed with a public-key algorithm"))?;
        let published = self.published(|known| known.keys_for(&header).next().is_some()).await?;

        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.set_issuer(&[&self.issuer]);
        validation.set_audience(&[audience]);
        validation.validate_nbf = true;
        validation.leeway = CLOCK_SKEW_SECONDS;
        validation.reject_tokens_expiring_in_less_than = CLOCK_SKEW_SECONDS + 1;

        for key in published.keys_for(&header) {
            match jsonwebtoken::decode(token, key, &validation) {
                Ok(token) => return Ok(token.claims),
                Err(error) if *error.kind() == ErrorKind::InvalidSignature => {}
                Err(error) => return Err(refusal(error.kind())),
            }
        }
        Err(refused("it is not signed by a key of the identity provider"))
    }

    /// What the provider publishes, fetched again if it is old or does not `suffice`.
    pub(super) async fn published(
        &self,
        suffice: impl Fn(&Published) -> bool,
    ) -> Result<Arc<Published>> {
        let asked = Instant::now();
        let usable = self
            .published
            .load_full()
            .filter(|known| known.fetched.elapsed() < DISTRUST_AFTER && suffice(known));
        if let Some(known) = &usable {
            // One request pays for a routine refresh, and the others do not queue behind it.
            let busy = || self.fetches.try_lock().map_or(true, |last| last.next() > Instant::now());
            if known.fetched.elapsed() < REFRESH_AFTER || busy() {
                return Ok(known.clone());
            }
        }
        self.refresh(asked).await;
        let fresh = self.published.load_full().filter(|known| known.fetched >= asked);
        fresh.or(usable).ok_or_else(unreachable)
    }

    /// Waits for a fetch that began after `asked`. All who wait share one.
    async fn refresh(&self, asked: Instant) {
        let mut fetches = self.fetches.lock().await;
        if fetches.finished >= Some(asked) {
            return;
        }
        tokio::time::sleep_until(fetches.next()).await;
        fetches.begun = Some(Instant::now());
        match self.fetch().await {
            Ok(published) => self.published.store(Some(Arc::new(published))),
            Err(cause) => tracing::warn!("cannot read the identity provider's keys: {cause:#}"),
        }
        fetches.finished = fetches.begun;
    }

    async fn fetch(&self) -> anyhow::Result<Published> {
        let fetched = Instant::now();
        let url = format!("{}/.well-known/openid-configuration", self.issuer.trim_end_matches('/'));
        let discovery: Discovery = json(self.http.get(url)).await.context("discovery")?;
        let Discovery { issuer, jwks_uri, .. } = &discovery;
        ensure!(
            *issuer == self.issuer,
            "it calls itself {issuer:?}: `oidc.issuer` must be exactly that"
        );
        let endpoints = [
            &discovery.authorization_endpoint,
            &discovery.token_endpoint,
            &discovery.userinfo_endpoint,
        ];
        ensure!(
            endpoints.into_iter().flatten().chain([jwks_uri]).all(is_secure),
            "it names an endpoint that is not https"
        );
        let set: JwkSet = json(self.http.get(jwks_uri.clone())).await.context("the key set")?;
        let keys = (set.keys.iter())
            .filter(|jwk| jwk.common.public_key_use != Some(PublicKeyUse::Encryption))
            .filter_map(|jwk| Some((jwk.common.key_id.clone(), DecodingKey::from_jwk(jwk).ok()?)))
            .collect();
        Ok(Published { discovery, keys, fetched })
    }
}

impl Fetches {
    /// The earliest that another may begin.
    fn next(&self) -> Instant {
        self.begun.map_or_else(Instant::now, |begun| begun + FETCH_GAP)
    }
}

impl Published {
    fn keys_for(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        (self.keys.iter())
            .filter(|(id, _)| header.kid.is_none() || *id == header.kid)
            .map(|(_, key)| key)
            .filter(|key| key.family() == header.alg.family())
    }
}

/// Sends a request to the provider and reads its answer, which no error quotes.
pub(super) async fn json<T: DeserializeOwned>(request: RequestBuilder) -> anyhow::Result<T> {
    let response = request.header("accept", "application/json").send().await?.error_for_status()?;
    let body = Limited::new(reqwest::Body::from(response), LARGEST_ANSWER).collect().await;
    serde_json::from_slice(&body.map_err(|cause| anyhow!(cause))?.to_bytes())
        .map_err(|_| anyhow!("the answer is not the JSON that OpenID Connect specifies"))
}

pub(super) fn unreachable() -> Error {
    Error::new(Code::Unavailable, "The identity provider cannot be reached. Try again shortly.")
}

fn refusal(kind: &ErrorKind) -> Error {
    match kind {
        ErrorKind::ExpiredSignature => refused("it has expired"),
        ErrorKind::ImmatureSignature => refused("it is not valid yet"),
        ErrorKind::InvalidAudience => refused("it is meant for another audience"),
        ErrorKind::InvalidIssuer => refused("it is from another issuer"),
        ErrorKind::MissingRequiredClaim(name) => refused(format_args!("it has no claim `{name}`")),
        _ => refused("it is malformed"),
    }
}
