//! The verdict, worded for a person.

use std::{fmt, io};

use crate::journal::proof::Checkpoint;

/// What was found in a sound export, and what could not be checked.
#[derive(Debug)]
pub struct Report {
    pub checkpoint: Checkpoint,
    /// The run, if the export is of one alone.
    pub run: Option<String>,
    pub records: u64,
    pub runs: u64,
    pub writes: u64,
    /// The name and id of the key whose signature was checked.
    pub key: Option<String>,
    /// The size of the earlier checkpoint that the export extends.
    pub since: Option<u64>,
    pub crlf: bool,
}

/// Why an export was not found sound.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("NOT SOUND at line {line}. {what}")]
    At { line: u64, what: String },
    #[error("NOT SOUND. {0}")]
    Unsound(String),
    #[error(
        "No verdict: cannot read line {line}. The record {what}. Verify this export with a newer countersign."
    )]
    Newer { line: u64, what: String },
    #[error(
        "No verdict: one run cannot show that the journal extends an earlier checkpoint. Use --since with an export of the whole org."
    )]
    SinceNeedsOrg,
    #[error("No verdict: cannot read the export: {0}.")]
    Unreadable(io::Error),
    #[error("No verdict: a large export needs room in the temporary directory (set TMPDIR): {0}.")]
    NoScratchSpace(io::Error),
}

impl Rejection {
    pub(super) fn at(line: u64, what: impl Into<String>) -> Self {
        Self::At { line, what: what.into() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (org, records) = (quote(&self.checkpoint.org), count(self.records, "record"));
        match &self.run {
            None => {
                writeln!(
                    f,
                    "Sound: the journal of {org}, {records} in {}.",
                    count(self.runs, "run")
                )?;
                writeln!(f, "  ok  The org's chain and each run's chain are unbroken.")?;
                writeln!(f, "  ok  The checkpoint covers exactly these records.")?;
            }
            Some(run) => {
                let size = count(self.checkpoint.size, "record");
                writeln!(f, "Sound: the run {} of {org}, {records}.", quote(run))?;
                writeln!(f, "  ok  The run's chain is unbroken from its first record.")?;
                writeln!(f, "  ok  Its last record is in the checkpoint, which covers {size}.")?;
            }
        }
        let writes = count(self.writes, "write");
        writeln!(
            f,
            "  ok  Every write started after its approvals, and once per attempt ({writes})."
        )?;
        if let Some(key) = &self.key {
            writeln!(f, "  ok  The checkpoint is signed by {key}.")?;
        }
        if let Some(size) = self.since {
            writeln!(
                f,
                "  ok  The journal extends the earlier checkpoint of {}.",
                count(size, "record")
            )?;
        }
        if self.key.is_none() {
            writeln!(
                f,
                "Not checked: the checkpoint's signature. Anyone could have written this file. Pass --key with the org's verifier key."
            )?;
        }
        if self.run.is_some() {
            writeln!(
                f,
                "Not checked: that the run has no later records. Only an export of the whole org shows that."
            )?;
        } else if self.since.is_none() {
            writeln!(
                f,
                "Not checked: that the key's holder has not rewritten the journal. Pass --since with a checkpoint that you kept."
            )?;
        }
        if self.crlf {
            writeln!(f, "Note: the file's CRLF line endings were read as LF.")?;
        }
        Ok(())
    }
}

/// `1 record`, `2 records`.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text from the export, made short and harmless to a terminal.
pub(super) fn printable(text: &str) -> String {
    let short: String = text.chars().take(300).collect();
    short.escape_debug().to_string().replace("\\\"", "\"").replace("\\'", "'")
}

pub(super) fn quote(name: &str) -> String {
    format!("`{}`", printable(name))
}
