//! The `limits` section of the configuration.

use std::time::Duration;

use serde::{Deserialize, Deserializer, de::Error as _};

use super::{Code, Error, Input, Result, name};

/// Bounds on what one request, user or replica may take. Each refusal names its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The size of a request body.
    pub body_bytes: usize,
    /// The nesting of an input.
    pub json_depth: usize,
    /// How much of an upstream's response is read.
    pub upstream_response_bytes: usize,
    /// The length of user, run, case and key names, and of idempotency keys.
    pub name_bytes: usize,
    /// The tool calls in one batch.
    pub batch_calls: usize,
    /// The calls that may await approval for one user.
    pub pending_per_user: u32,
    /// Dispatches a second, per credential and replica.
    pub dispatches_per_second: u32,
    /// Calls in flight per replica. One org or one upstream can take half.
    pub in_flight_calls: usize,
    /// Bytes held for requests in flight per replica. One org or one upstream can take half.
    pub in_flight_bytes: usize,
    /// How long a withheld result is kept.
    #[serde(deserialize_with = "duration")]
    pub withheld_ttl: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 4 << 20,
            json_depth: 100,
            upstream_response_bytes: 16 << 20,
            name_bytes: 256,
            batch_calls: 128,
            pending_per_user: 1_000,
            dispatches_per_second: 50_000,
            in_flight_calls: 4_096,
            in_flight_bytes: 512 << 20,
            withheld_ttl: Duration::from_secs(7 * 86_400),
        }
    }
}

impl Limits {
    /// One sentence for each limit that is set to a value the service cannot work with.
    pub fn faults(&self) -> Vec<String> {
        const ANY: usize = u32::MAX as usize;
        [
            ("body_bytes", self.body_bytes, 1, 128 << 20),
            ("json_depth", self.json_depth, 1, Input::DEEPEST),
            ("upstream_response_bytes", self.upstream_response_bytes, 1, 128 << 20),
            ("name_bytes", self.name_bytes, 1, name::LONGEST),
            ("batch_calls", self.batch_calls, 1, ANY),
            ("pending_per_user", self.pending_per_user as usize, 1, ANY),
            ("dispatches_per_second", self.dispatches_per_second as usize, 1, 1_000_000_000),
            ("in_flight_calls", self.in_flight_calls, 2, ANY),
            ("in_flight_bytes", self.in_flight_bytes, 2, usize::MAX),
            ("withheld_ttl (in seconds)", self.withheld_ttl.as_secs() as usize, 1, ANY),
        ]
        .into_iter()
        .filter(|&(_, value, least, most)| !(least..=most).contains(&value))
        .map(|(key, value, least, most)| format!("limits.{key} is {value}; use {least} to {most}"))
        .collect()
    }

    /// Refuses a `name` longer than [`Limits::name_bytes`].
    pub(crate) fn check_name(&self, field: &str, name: Option<&str>) -> Result<()> {
        if name.is_some_and(|name| name.len() > self.name_bytes) {
            let limit = self.name_bytes;
            let detail = format!("`{field}` is longer than {limit} bytes (limits.name_bytes).");
            return Err(Error::new(Code::InvalidRequest, detail));
        }
        Ok(())
    }
}

/// Reads a span such as `30s`, `250ms` or `7d`.
pub fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let text = String::deserialize(deserializer)?;
    humantime::parse_duration(&text).map_err(|_| {
        D::Error::custom(format_args!(
            "`{text}` is not a span of time; write one like 30s, 15m or 7d"
        ))
    })
}
