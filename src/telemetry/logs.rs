//! The log on stderr: JSON lines, or plain text on a terminal.

use std::{
    env,
    io::{self, IsTerminal},
};

use anyhow::anyhow;
use tracing::{Subscriber, level_filters::LevelFilter};
use tracing_subscriber::{EnvFilter, Layer, filter::filter_fn, fmt, registry::LookupSpan};

pub(super) fn layer<S>() -> anyhow::Result<impl Layer<S>>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    let levels =
        EnvFilter::builder()
            .with_default_directive(LevelFilter::INFO.into())
            .from_env()
            .map_err(|error| anyhow!("RUST_LOG cannot be read ({error}); try `info` or `debug`"))?;
    let lines = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = if io::stderr().is_terminal() {
        lines.with_target(false).boxed()
    } else {
        lines.json().flatten_event(true).with_span_list(false).boxed()
    };
    Ok(lines.with_filter(levels))
}

/// Silences every dependency at every level: they log URLs, headers, messages and panics whole.
/// What is left is this crate, and the program that embeds it.
pub(super) fn own_targets<S: Subscriber>() -> impl Layer<S> {
    let program = env::current_exe()
        .ok()
        .and_then(|path| Some(path.file_stem()?.to_str()?.replace('-', "_")));
    filter_fn(move |site| {
        let source = site.target().split("::").next();
        source == Some(env!("CARGO_CRATE_NAME")) || source == program.as_deref()
    })
}
