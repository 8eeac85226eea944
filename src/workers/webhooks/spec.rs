//! One entry of the configuration's `webhooks`.

use std::fmt;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use serde::Deserialize;
use url::Url;

use crate::model::{Digest, OrgName};

pub(super) const CHECKPOINT: &str = "journal.checkpoint";

const TYPES: [&str; 9] = [
    "call.pending",
    "call.running",
    "call.succeeded",
    "call.failed",
    "call.denied",
    "call.expired",
    "call.cancelled",
    "call.in_doubt",
    CHECKPOINT,
];

const SHORTEST_SECRET: usize = 16;

/// An endpoint that is told what happens in one org.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebhookSpec {
    pub(super) org: OrgName,
    /// It may hold a secret, as Slack's do.
    url: String,
    secret: Option<String>,
    #[serde(default)]
    pub(super) format: Style,
    #[serde(default = "every_call")]
    events: Vec<String>,
    #[serde(default)]
    pub(super) preview: bool,
}

/// What a delivery's body looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Style {
    #[default]
    Standard,
    Slack,
}

fn every_call() -> Vec<String> {
    vec!["call.*".into()]
}

impl WebhookSpec {
    /// One sentence for each reason that the entry cannot be used. None quotes the URL or the secret.
    pub fn faults(&self) -> Vec<String> {
        let mut faults: Vec<String> =
            [self.url().err(), self.key().err()].into_iter().flatten().map(Into::into).collect();
        if self.events.is_empty() {
            faults.push("`events` is empty; list some, or leave it out for `call.*`".into());
        }
        for pattern in &self.events {
            if !TYPES.iter().any(|kind| matches(pattern, kind)) {
                let types = TYPES.join(", ");
                faults.push(format!("`events` has `{pattern}`, which matches none of {types}"));
            }
        }
        if self.preview && self.format != Style::Slack {
            faults.push("`preview` needs `format: slack`: other webhooks carry no payload".into());
        }
        faults
    }

    pub(super) fn url(&self) -> Result<Url, &'static str> {
        Url::parse(&self.url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or("`url` is not an http or https URL")
    }

    /// The signing key. Only Slack, which checks no signature, may go without.
    pub(super) fn key(&self) -> Result<Option<Vec<u8>>, &'static str> {
        match (&self.secret, self.format) {
            (None, Style::Slack) => Ok(None),
            (None, Style::Standard) => Err(
                "`secret` is missing; make one with: echo whsec_$(openssl rand -base64 32)",
            ),
            (Some(secret), _) => STANDARD_PAD_INDIFFERENT
                .decode(secret.trim().trim_start_matches("whsec_"))
                .ok()
                .filter(|key| key.len() >= SHORTEST_SECRET)
                .map(Some)
                .ok_or("`secret` is not 16 or more bytes in base64; make one with: echo whsec_$(openssl rand -base64 32)"),
        }
    }

    /// Whether the endpoint asked for events of this type.
    pub(super) fn wants(&self, kind: &str) -> bool {
        self.events.iter().any(|pattern| matches(pattern, kind))
    }

    /// What the endpoint is known by, given the entries `before` it. It does not reveal the URL.
    pub(super) fn identity(&self, before: &[Self]) -> String {
        let twins = before.iter().filter(|other| other.org == self.org && other.url == self.url);
        format!("{}-{}", Digest::of(self.url.as_bytes()), twins.count())
    }
}

fn matches(pattern: &str, kind: &str) -> bool {
    glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches(kind))
}

impl fmt::Debug for WebhookSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebhookSpec").field("org", &self.org).finish_non_exhaustive()
    }
}
