//! `countersign verify`.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use crate::journal::proof::{SignedCheckpoint, Trust, verify};

/// No signed note is longer.
const LONGEST_CHECKPOINT: u64 = 1 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The export, or - for standard input
    file: PathBuf,
    /// The org's key, as GET /journal/key gives it. Without it, no signature is checked
    #[arg(long, value_name = "VERIFIER_KEY")]
    key: Option<String>,
    /// An earlier answer of GET /journal/checkpoint, which the export must extend
    #[arg(long, value_name = "CHECKPOINT_FILE")]
    since: Option<PathBuf>,
}

pub(super) fn run(Args { file, key, since }: Args) -> anyhow::Result<ExitCode> {
    let key = key.map(|key| key.parse()).transpose().context("cannot use --key")?;
    let since = since.map(|path| {
        checkpoint(&path).with_context(|| format!("cannot use --since {}", path.display()))
    });
    let trust = Trust { key, since: since.transpose()? };

    let (export, size) = open(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let progress = progress(size)?;
    let verdict = verify(progress.wrap_read(export), &trust);
    progress.finish_and_clear();
    Ok(match verdict {
        Ok(report) => {
            write!(io::stdout(), "{report}")?;
            ExitCode::SUCCESS
        }
        Err(rejection) => {
            writeln!(io::stderr(), "{rejection}")?;
            ExitCode::FAILURE
        }
    })
}

fn checkpoint(path: &Path) -> anyhow::Result<SignedCheckpoint> {
    Ok(io::read_to_string(File::open(path)?.take(LONGEST_CHECKPOINT))?.parse()?)
}

/// The export, and its size unless it is a pipe.
fn open(path: &Path) -> io::Result<(Box<dyn Read + Send>, Option<u64>)> {
    if path == "-" {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path)?;
    let size = Some(file.metadata()?).filter(|about| about.is_file()).map(|about| about.len());
    Ok((Box::new(file), size))
}

/// It draws only if standard error is a terminal.
fn progress(size: Option<u64>) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match size {
        Some(size) => {
            (ProgressBar::new(size), "Verifying {wide_bar} {bytes} of {total_bytes}, {eta} left")
        }
        None => (ProgressBar::no_length(), "Verifying {spinner} {bytes}"),
    };
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}
