//! Access tokens from the OAuth 2 client credentials grant (RFC 6749, section 4.4).

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use arc_swap::ArcSwapOption;
use http::header::{ACCEPT, AUTHORIZATION};
use http_body_util::{BodyExt, Limited};
use rustls::ClientConfig;
use serde_json::Value;
use tokio::sync::Mutex;
use url::Url;

use super::{
    Credentials,
    endpoint::sensitive,
    root_cause,
    spec::{ClientAuth, OAuthSpec},
};
use crate::tool::ToolError;

const TIMEOUT: Duration = Duration::from_secs(5);
const LARGEST_ANSWER: usize = 256 << 10;
/// The life of a token whose issuer states none.
const ASSUMED_SECONDS: u32 = 300;

struct Token {
    credentials: Arc<Credentials>,
    renew_at: Instant,
}

/// Keeps one token. Callers that need a new one share one request for it, and its failure.
pub(super) struct OAuth {
    spec: OAuthSpec,
    url: Url,
    client: reqwest::Client,
    token: ArcSwapOption<Token>,
    last_failure: Mutex<Option<(Instant, ToolError)>>,
}

impl OAuth {
    pub fn new(spec: OAuthSpec, url: Url, tls: ClientConfig) -> Result<Self, String> {
        let client = reqwest::Client::builder()
            .tls_backend_preconfigured(tls)
            .redirect(reqwest::redirect::Policy::none())
            .no_proxy()
            .pool_max_idle_per_host(0)
            .timeout(TIMEOUT)
            .build()
            .map_err(|error| format!("no client for `oauth` can be made: {error}"))?;
        Ok(Self {
            spec,
            url,
            client,
            token: ArcSwapOption::empty(),
            last_failure: Mutex::default(),
        })
    }

    /// `fixed` with a current token added.
    pub async fn credentials(&self, fixed: &Credentials) -> Result<Arc<Credentials>, ToolError> {
        let asked = Instant::now();
        if let Some(current) = self.current(asked) {
            return Ok(current);
        }
        let mut last_failure = self.last_failure.lock().await;
        if let Some(current) = self.current(asked) {
            return Ok(current);
        }
        if let Some((_, error)) = last_failure.as_ref().filter(|(at, _)| *at > asked) {
            return Err(error.clone());
        }
        // Boxed, or every call's future would be as large as this rare one.
        match Box::pin(self.fetch(fixed)).await {
            Ok(token) => {
                let credentials = Arc::clone(&token.credentials);
                self.token.store(Some(Arc::new(token)));
                Ok(credentials)
            }
            Err(why) => {
                let error = ToolError::unavailable(format!(
                    "No access token for the upstream could be obtained: {}. Nothing was sent.",
                    fixed.redactor.text(&why)
                ));
                *last_failure = Some((Instant::now(), error.clone()));
                Err(error)
            }
        }
    }

    /// Drops the token if it is still the one in `used`.
    pub fn forget(&self, used: &Arc<Credentials>) {
        self.token.rcu(|kept| kept.clone().filter(|kept| !Arc::ptr_eq(&kept.credentials, used)));
    }

    fn current(&self, now: Instant) -> Option<Arc<Credentials>> {
        let token = self.token.load();
        token.as_ref().filter(|it| now < it.renew_at).map(|it| Arc::clone(&it.credentials))
    }

    async fn fetch(&self, fixed: &Credentials) -> Result<Token, String> {
        let started = Instant::now();
        let response = self.request().send().await.map_err(|error| {
            format!("the token endpoint cannot be reached ({})", root_cause(&error.without_url()))
        })?;
        let status = response.status();
        let body = Limited::new(reqwest::Body::from(response), LARGEST_ANSWER).collect().await;
        let answer: Value = body
            .ok()
            .and_then(|body| serde_json::from_slice(&body.to_bytes()).ok())
            .unwrap_or_default();
        let Some(token) = answer["access_token"].as_str().filter(|_| status.is_success()) else {
            let code = fixed.redactor.text(answer["error"].as_str().unwrap_or("no token"));
            return Err(format!("the token endpoint answered {status} ({code:.80})"));
        };

        let mut headers = fixed.headers.clone();
        headers.insert(AUTHORIZATION, sensitive(&format!("Bearer {token}"))?);
        let redactor = fixed.redactor.clone().with([token]);
        // Some issuers write the number as a string.
        let seconds = answer["expires_in"].to_string().trim_matches('"').parse();
        let life = Duration::from_secs(seconds.unwrap_or(ASSUMED_SECONDS).into());
        let margin = (life / 2).min(Duration::from_secs(60));
        let credentials = Arc::new(Credentials { headers, redactor });
        Ok(Token { credentials, renew_at: started + life - margin })
    }

    fn request(&self) -> reqwest::RequestBuilder {
        let OAuthSpec { client_id, client_secret, scopes, audience, resource, .. } = &self.spec;
        let scope = scopes.join(" ");
        let mut form = vec![("grant_type", "client_credentials")];
        form.extend((!scope.is_empty()).then_some(("scope", scope.as_str())));
        form.extend(audience.as_deref().map(|audience| ("audience", audience)));
        form.extend(resource.as_deref().map(|resource| ("resource", resource)));
        let mut request = self.client.post(self.url.clone());
        match self.spec.client_auth {
            ClientAuth::Basic => {
                let encode = |text: &str| {
                    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>()
                };
                request = request.basic_auth(encode(client_id), Some(encode(client_secret)));
            }
            ClientAuth::Body => {
                form.extend([("client_id", client_id.as_str()), ("client_secret", client_secret)]);
            }
        }
        request.header(ACCEPT, "application/json").form(&form)
    }
}
