//! The authorization code flow, with PKCE, `state` and `nonce`.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    Oidc,
    claims::Claims,
    provider::{Discovery, json, unreachable},
    refused,
};
use crate::model::{Code, Digest, Error, Principal, Result};

/// What RFC 6749 has a client escape in its id and secret before Basic authentication.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The secrets of one sign-in. The browser that began it keeps them, sealed, until it comes back.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    state: String,
    nonce: String,
    verifier: String,
    redirect_uri: String,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    access_token: String,
}

impl Oidc {
    /// Whether a client is configured for the inbox.
    pub fn offers_sign_in(&self) -> bool {
        self.spec.client_id.is_some()
    }

    /// Where to send the browser, which the provider will send back to `redirect_uri`.
    pub async fn begin_sign_in(&self, redirect_uri: String) -> Result<(Url, Attempt)> {
        let client_id = self.client_id()?;
        let published = self.provider.published(|_| true).await?;
        let mut url =
            published.discovery.authorization_endpoint.clone().ok_or_else(no_code_flow)?;
        let secret = || BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>());
        let attempt =
            Attempt { state: secret(), nonce: secret(), verifier: secret(), redirect_uri };
        let challenge = BASE64_URL_SAFE_NO_PAD.encode(Digest::of(attempt.verifier.as_bytes()).0);
        url.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", client_id),
            ("redirect_uri", &attempt.redirect_uri),
            ("scope", format!("openid {}", self.spec.scopes.join(" ")).trim_end()),
            ("state", &attempt.state),
            ("nonce", &attempt.nonce),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
        ]);
        Ok((url, attempt))
    }

    /// Who signed in, given the `state` and `code` that the browser came back with.
    pub async fn finish_sign_in(
        &self,
        attempt: &Attempt,
        state: &str,
        code: &str,
    ) -> Result<Principal> {
        if Digest::of(state.as_bytes()) != Digest::of(attempt.state.as_bytes()) {
            return Err(Error::new(
                Code::Unauthenticated,
                "This sign-in was not begun in this browser.",
            ));
        }
        let published = self.provider.published(|_| true).await?;
        let tokens = self.exchange(&published.discovery, attempt, code).await?;
        let client_id = self.client_id()?;
        let mut claims = self.provider.verify(&tokens.id_token, client_id).await?;
        if claims.text("nonce") != Some(&attempt.nonce)
            || claims.text("azp").is_some_and(|party| party != client_id)
        {
            return Err(refused("it belongs to another sign-in"));
        }
        if !claims.suffice_for(&self.spec)
            && let Some(more) = self.more_claims(&published.discovery, &tokens.access_token).await
        {
            claims.complete_with(more);
        }
        claims.principal(&self.spec)
    }

    async fn exchange(
        &self,
        discovery: &Discovery,
        attempt: &Attempt,
        code: &str,
    ) -> Result<Tokens> {
        let client_id = self.client_id()?;
        let endpoint = discovery.token_endpoint.clone().ok_or_else(no_code_flow)?;
        let mut request = self.provider.http.post(endpoint);
        let mut form = vec![
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &attempt.redirect_uri),
            ("code_verifier", &attempt.verifier),
        ];
        match &self.spec.client_secret {
            Some(secret) => {
                let escape = |text| utf8_percent_encode(text, ESCAPED);
                request = request.basic_auth(escape(client_id), Some(escape(secret)));
            }
            None => form.push(("client_id", client_id)),
        }
        json(request.form(&form)).await.map_err(|cause| {
            tracing::warn!("the identity provider did not exchange a sign-in code: {cause:#}");
            match cause.downcast_ref().and_then(reqwest::Error::status) {
                Some(status) if status.is_client_error() => {
                    Error::new(Code::Unauthenticated, "The identity provider refused this sign-in.")
                }
                _ => unreachable(),
            }
        })
    }

    /// Many providers keep roles out of the ID token, and give them in the access token or on request.
    async fn more_claims(&self, discovery: &Discovery, access_token: &str) -> Option<Claims> {
        if let Ok(claims) = self.provider.verify(access_token, &self.spec.audience).await {
            return Some(claims);
        }
        let request = self.provider.http.get(discovery.userinfo_endpoint.clone()?);
        (json(request.bearer_auth(access_token)).await)
            .inspect_err(|cause| tracing::warn!("cannot read the provider's userinfo: {cause:#}"))
            .ok()
    }

    fn client_id(&self) -> Result<&str> {
        self.spec.client_id.as_deref().ok_or_else(|| Error::not_found("way to sign in"))
    }
}

fn no_code_flow() -> Error {
    Error::new(
        Code::Unavailable,
        "The identity provider does not offer the authorization code flow.",
    )
}
