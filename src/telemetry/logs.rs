//! The log on stderr: JSON lines, or plain text on a terminal.

use std::{
    env,
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use anyhow::anyhow;
use parking_lot::Mutex;
use tracing::{Level, Subscriber};
use tracing_subscriber::{
    Layer,
    filter::{Targets, filter_fn},
    fmt::{self, writer::MakeWriterExt},
    registry::LookupSpan,
};

use super::json::JsonLines;

/// A system call for each request's line would slow every request, so lines wait this long at most.
const FLUSH_EVERY: Duration = Duration::from_millis(50);
const FLUSH_AT_BYTES: usize = 64 << 10;

static WAITING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub(super) fn layer<S>() -> anyhow::Result<impl Layer<S>>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    let levels = env::var("RUST_LOG").ok().filter(|levels| !levels.is_empty());
    let levels = levels.as_deref().unwrap_or("info").parse::<Targets>();
    let levels = levels
        .map_err(|error| anyhow!("RUST_LOG cannot be read ({error}); try `info` or `debug`"))?;
    let lines = fmt::layer().log_internal_errors(false);
    if io::stderr().is_terminal() {
        return Ok(lines.with_writer(io::stderr).with_target(false).boxed().with_filter(levels));
    }
    thread::Builder::new().name("log".into()).spawn(|| {
        loop {
            thread::sleep(FLUSH_EVERY);
            flush();
        }
    })?;
    let warnings = || Buffered { until_bytes: 0 };
    let writer =
        warnings.with_max_level(Level::WARN).or_else(|| Buffered { until_bytes: FLUSH_AT_BYTES });
    Ok(lines
        .with_writer(writer)
        .fmt_fields(JsonLines)
        .event_format(JsonLines)
        .boxed()
        .with_filter(levels))
}

pub(super) fn flush() {
    Buffered { until_bytes: 0 }.append(&[]).ok();
}

struct Buffered {
    until_bytes: usize,
}

impl Buffered {
    fn append(&self, line: &[u8]) -> io::Result<()> {
        let mut waiting = WAITING.lock();
        waiting.extend_from_slice(line);
        if waiting.len() <= self.until_bytes {
            return Ok(());
        }
        let written = io::stderr().write_all(&waiting);
        waiting.clear();
        written
    }
}

impl Write for Buffered {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.append(line).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
