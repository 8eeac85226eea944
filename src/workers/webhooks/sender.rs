//! One signed request to an endpoint, and how long to wait when it fails.

use std::time::Duration;

use anyhow::{Context, anyhow};
use base64::{Engine, engine::general_purpose::STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use http::{StatusCode, header};
use reqwest::{Client, redirect};
use sha2::Sha256;
use url::Url;

use super::{WebhookSpec, event::Event, spec::Style};
use crate::model::Timestamp;

/// How long an endpoint has to answer.
const TIMEOUT: Duration = Duration::from_secs(15);

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3_600);

/// Why an attempt failed. It never holds the URL, which may be a secret.
#[derive(Debug, thiserror::Error)]
pub(super) enum Undelivered {
    #[error("the endpoint answered {0}")]
    Refused(StatusCode, Option<Duration>),
    #[error("the endpoint did not answer in time")]
    TimedOut,
    #[error("the endpoint cannot be reached")]
    Unreachable,
}

impl Undelivered {
    /// The wait after this many earlier failures in a row: doubling with jitter, or as was asked.
    pub fn pause(&self, earlier: u32) -> Duration {
        let doubled = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(earlier)).min(LONGEST_PAUSE);
        let own = doubled.mul_f64(rand::random_range(0.75..=1.0));
        match self {
            Self::Refused(_, Some(asked)) => own.max(LONGEST_RETRY_AFTER.min(*asked)),
            _ => own,
        }
    }
}

pub(super) fn client() -> anyhow::Result<Client> {
    Client::builder()
        .user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .no_proxy()
        .timeout(TIMEOUT)
        .build()
        .context("cannot set up the webhook client")
}

pub(super) struct Sender {
    client: Client,
    url: Url,
    style: Style,
    key: Option<Hmac<Sha256>>,
}

impl Sender {
    pub fn new(client: Client, spec: &WebhookSpec) -> anyhow::Result<Self> {
        let url = spec.url().map_err(|fault| anyhow!(fault))?;
        let key = spec.key().map_err(|fault| anyhow!(fault))?;
        let key = key.map(|key| Hmac::new_from_slice(&key)).transpose()?;
        Ok(Self { client, url, style: spec.format, key })
    }

    /// Makes one attempt. Only a 2xx counts as delivered.
    pub async fn send(&self, event: &Event) -> Result<(), Undelivered> {
        let body = event.body(self.style).to_string();
        let mut request =
            self.client.post(self.url.clone()).header(header::CONTENT_TYPE, "application/json");
        if let Some(key) = &self.key {
            let now = Timestamp::now().unix_seconds();
            let signed = key.clone().chain_update(format!("{}.{now}.{body}", event.id)).finalize();
            request =
                request.header("webhook-id", &event.id).header("webhook-timestamp", now).header(
                    "webhook-signature",
                    format!("v1,{}", STANDARD.encode(signed.into_bytes())),
                );
        }
        let answer = request.body(body).send().await.map_err(|error| {
            if error.is_timeout() { Undelivered::TimedOut } else { Undelivered::Unreachable }
        })?;
        if answer.status().is_success() {
            return Ok(());
        }
        let seconds = answer.headers().get(header::RETRY_AFTER);
        let seconds = seconds.and_then(|value| value.to_str().ok()?.parse().ok());
        Err(Undelivered::Refused(answer.status(), seconds.map(Duration::from_secs)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_a_minute_and_heed_retry_after() {
        let seconds = |failure: Undelivered, earlier| failure.pause(earlier).as_secs_f64();
        assert!((0.18..=0.25).contains(&seconds(Undelivered::TimedOut, 0)));
        assert!((3.0..=4.0).contains(&seconds(Undelivered::TimedOut, 4)));
        assert!((45.0..=60.0).contains(&seconds(Undelivered::TimedOut, u32::MAX)));
        let busy = |asked| {
            Undelivered::Refused(StatusCode::TOO_MANY_REQUESTS, Some(Duration::from_secs(asked)))
        };
        assert_eq!(seconds(busy(90), 0), 90.0);
        assert_eq!(seconds(busy(u64::MAX), 0), 3_600.0);
    }
}
