//! The offline verifier. It reads an export once, in flat memory, and needs no secret.

mod calls;
mod chain;
mod entry;
mod groups;
mod lines;
mod report;
mod runs;
#[cfg(test)]
mod tests;

use std::io::Read;

use self::{
    calls::Calls,
    chain::Chain,
    entry::{Entry, Parsed},
    lines::Line,
    report::{Rejection, Report},
    runs::Runs,
};
use super::{SignedCheckpoint, Trailer, VerifierKey};

/// What the auditor knows from elsewhere than the export.
#[derive(Default)]
pub struct Trust {
    /// The org's key, which must have signed the checkpoints.
    pub key: Option<VerifierKey>,
    /// An earlier checkpoint, which the export must extend.
    pub since: Option<SignedCheckpoint>,
}

/// Checks both chains, the checkpoint, and that each write started once per attempt after its
/// quorum of approvals. Large exports need room in the temporary directory.
pub fn verify(export: impl Read + Send, trust: &Trust) -> Result<Report, Rejection> {
    let mut verifier = Verifier {
        chain: Chain::new(trust.since.as_ref().map(|since| since.checkpoint.size)),
        runs: Runs::default(),
        calls: Calls::default(),
        unknown_kind: None,
        trailer: None,
        lines: 0,
        crlf: false,
    };
    lines::each(export, |line| verifier.read(line))?;
    verifier.finish(trust)
}

struct Verifier {
    chain: Chain,
    runs: Runs,
    calls: Calls,
    /// Held back until the end: if the chain then breaks, the kind was damaged, not new.
    unknown_kind: Option<Rejection>,
    trailer: Option<Trailer>,
    lines: u64,
    crlf: bool,
}

impl Verifier {
    fn read(&mut self, line: &Line<'_>) -> Result<(), Rejection> {
        if self.trailer.is_some() {
            if line.bytes.trim_ascii().is_empty() {
                return Ok(());
            }
            return Err(Rejection::at(line.number, "Nothing may follow the checkpoint."));
        }
        self.lines = line.number;
        self.crlf |= line.crlf;
        match entry::parse(line)? {
            Parsed::Record(entry) => self.record(line, &entry),
            Parsed::Trailer(trailer) => {
                self.trailer = Some(trailer);
                Ok(())
            }
        }
    }

    fn record(&mut self, line: &Line<'_>, entry: &Entry<'_>) -> Result<(), Rejection> {
        self.chain.push(line, entry)?;
        self.runs.push(line, entry)?;
        if self.unknown_kind.is_none() && !entry.is_of_known_kind() {
            let what = format!("is of the unknown kind {}", report::quote(entry.kind));
            self.unknown_kind = Some(Rejection::Newer { line: line.number, what });
        }
        self.calls.push(line.number, entry)
    }

    fn finish(self, trust: &Trust) -> Result<Report, Rejection> {
        let Some(trailer) = self.trailer else {
            return Err(match self.lines {
                0 => Rejection::Unsound("The file is empty.".into()),
                line => {
                    Rejection::at(line, "The export is cut off: no checkpoint follows this line.")
                }
            });
        };
        let signed: SignedCheckpoint = trailer.checkpoint.parse().map_err(|error| {
            Rejection::at(self.lines, format!("The checkpoint is damaged: {error}."))
        })?;

        // The order makes the first complaint the one that names the place most exactly.
        if trailer.proof.is_none() {
            self.chain.is_whole(&signed.checkpoint)?;
        }
        let runs = self.runs.finish()?;
        let run = match &trailer.proof {
            Some(proof) => Some(self.chain.is_run_in(&signed.checkpoint, proof)?),
            None => None,
        };
        if let Some(key) = &trust.key {
            is_signed(key, &signed, "The export's checkpoint")?;
        }
        if let Some(since) = &trust.since {
            if let Some(key) = &trust.key {
                is_signed(key, since, "The earlier checkpoint")?;
            }
            self.chain.extends(&since.checkpoint, &signed.checkpoint, run.is_some())?;
        }
        if let Some(unknown) = self.unknown_kind {
            return Err(unknown);
        }
        Ok(Report {
            records: self.lines - 1,
            runs,
            writes: self.calls.finish()?,
            run,
            checkpoint: signed.checkpoint,
            key: trust.key.as_ref().map(VerifierKey::to_string),
            since: trust.since.as_ref().map(|since| since.checkpoint.size),
            crlf: self.crlf,
        })
    }
}

fn is_signed(
    key: &VerifierKey,
    checkpoint: &SignedCheckpoint,
    which: &str,
) -> Result<(), Rejection> {
    if key.signed(checkpoint) {
        return Ok(());
    }
    Err(Rejection::Unsound(format!(
        "{which} has no valid signature from the key {key}. It was altered, or signed with another key."
    )))
}
