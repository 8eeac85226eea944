//! Logs, metrics and traces. None of them ever holds a caller's data.

mod json;
mod logs;
pub mod metrics;
pub mod trace;

use std::panic;

use anyhow::Context;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing_subscriber::layer::SubscriberExt;

/// Writes the lines and exports the spans that are still buffered when it is dropped.
#[must_use]
pub struct Guard(Option<SdkTracerProvider>);

/// Starts logging to stderr, and exporting traces if the environment names a collector.
pub fn init() -> anyhow::Result<Guard> {
    let provider = trace::provider()?;
    let subscriber = tracing_subscriber::registry()
        .with(logs::own_targets())
        .with(logs::layer()?)
        .with(provider.as_ref().map(trace::layer));
    tracing::subscriber::set_global_default(subscriber).context("cannot start logging")?;
    // A panic's message may quote an input, so only its place is logged.
    panic::set_hook(Box::new(|panic| {
        tracing::error!(place = panic.location().map(tracing::field::display), "panic");
    }));
    Ok(Guard(provider))
}

impl Drop for Guard {
    fn drop(&mut self) {
        if self.0.take().is_some_and(|provider| provider.shutdown().is_err()) {
            tracing::warn!("the last spans could not be exported");
        }
        logs::flush();
    }
}
