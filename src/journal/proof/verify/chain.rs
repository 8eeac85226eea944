//! The org's chain, and the tree that ties it to checkpoints.

use super::{
    entry::Entry,
    lines::Line,
    report::{Rejection, count, quote},
};
use crate::{
    journal::proof::{Checkpoint, Frontier, Proof},
    model::Digest,
};

/// Only the last line says whether an export is one run, whose indexes may skip. So until a
/// second run shows up, a break in the org's chain is held back.
pub struct Chain {
    org: String,
    /// The run of every record so far.
    only_run: Option<String>,
    held_back: Option<(u64, String)>,
    last: Option<Last>,
    tree: Frontier,
    /// The size of the earlier checkpoint, and the root that the records had there.
    since: Option<u64>,
    root_then: Option<Digest>,
}

struct Last {
    index: u64,
    hash: Digest,
    hex: [u8; 64],
}

impl Chain {
    pub fn new(since: Option<u64>) -> Self {
        let tree = Frontier::default();
        let root_then = (since == Some(0)).then(|| tree.root());
        Self {
            org: String::new(),
            only_run: None,
            held_back: None,
            last: None,
            tree,
            since,
            root_then,
        }
    }

    pub fn push(&mut self, line: &Line<'_>, entry: &Entry<'_>) -> Result<(), Rejection> {
        if self.last.is_none() {
            self.org = entry.org.into();
            self.only_run = Some(entry.run.to_string());
        }
        self.only_run.take_if(|run| *run != entry.run);
        if self.held_back.is_none() {
            self.held_back = self.flaw(line.number, entry).map(|what| (line.number, what));
        }
        if self.only_run.is_none() {
            self.is_unbroken()?;
        }
        if entry.org != self.org {
            let (found, first) = (quote(entry.org), quote(&self.org));
            let what =
                format!("This record is of the org {found}, and those before it of {first}.");
            return Err(Rejection::at(line.number, what));
        }
        self.last = Some(Last { index: entry.index, hash: line.hash, hex: *line.hex });
        self.tree.push(line.hash, |_, _| {});
        if self.since == Some(self.tree.size()) {
            self.root_then = Some(self.tree.root());
        }
        Ok(())
    }

    fn flaw(&self, line: u64, entry: &Entry<'_>) -> Option<String> {
        let (expected, found) = (self.tree.size(), entry.index);
        let why = if found > expected {
            format!(
                "record {found} is where record {expected} belongs. Records were removed or moved"
            )
        } else if found < expected {
            format!("record {found} is where record {expected} belongs. It was repeated or moved")
        } else if entry.prev.map(str::as_bytes) == self.last.as_ref().map(|last| &last.hex[..]) {
            return None;
        } else if expected == 0 {
            "the first record links to an earlier one".into()
        } else {
            let (before, above) = (expected - 1, line - 1);
            format!(
                "record {found} does not link to record {before} on line {above}. One of the two was changed"
            )
        };
        Some(format!("The org's chain breaks here: {why}."))
    }

    fn is_unbroken(&self) -> Result<(), Rejection> {
        self.held_back.as_ref().map_or(Ok(()), |(line, what)| Err(Rejection::at(*line, what)))
    }

    /// Checks that the checkpoint covers exactly the records.
    pub fn is_whole(&self, checkpoint: &Checkpoint) -> Result<(), Rejection> {
        self.is_unbroken()?;
        let (size, covered) = (self.tree.size(), checkpoint.size);
        if size != covered {
            let ends = if size < covered { "Its tail was removed" } else { "Records were added" };
            let (size, covered) = (count(size, "record"), count(covered, "record"));
            return Err(self.at_trailer(format!(
                "The chain ends after {size}, and the checkpoint covers {covered}. {ends}."
            )));
        }
        if self.tree.root() != checkpoint.root {
            return Err(self.at_trailer(format!(
                "The records do not have the checkpoint's root hash. The last record (line {size}) was changed, or the chain was rewritten."
            )));
        }
        self.is_of(checkpoint)
    }

    /// Checks that the records are one run whose last record is in the tree, and names the run.
    pub fn is_run_in(&self, checkpoint: &Checkpoint, proof: &Proof) -> Result<String, Rejection> {
        let (Some(run), Some(last)) = (&self.only_run, &self.last) else {
            return Err(self.at_trailer(
                "This line closes the export of one run, and the records are not those of one run.",
            ));
        };
        if !proof.includes(last.index, last.hash, checkpoint.size, checkpoint.root) {
            return Err(self.at_trailer(format!(
                "The proof does not lead from the last record (line {}) to the checkpoint. That record was changed, or the run's tail was removed.",
                self.tree.size()
            )));
        }
        self.is_of(checkpoint).map(|()| run.clone())
    }

    fn is_of(&self, checkpoint: &Checkpoint) -> Result<(), Rejection> {
        if self.last.is_none() || self.org == checkpoint.org.as_str() {
            return Ok(());
        }
        let (signed, records) = (quote(&checkpoint.org), quote(&self.org));
        Err(self.at_trailer(format!(
            "The checkpoint is of the org {signed}, and the records of {records}."
        )))
    }

    /// Checks that the journal has only grown from `then` to `now`.
    pub fn extends(
        &self,
        then: &Checkpoint,
        now: &Checkpoint,
        one_run: bool,
    ) -> Result<(), Rejection> {
        let records = count(then.size, "record");
        let what = if then.org != now.org {
            format!("The earlier checkpoint is of another org, {}.", quote(&then.org))
        } else if then.size > now.size {
            format!(
                "The earlier checkpoint covers {records}, and the export's only {}. The journal has shrunk, or this export is the older of the two.",
                now.size
            )
        } else if then == now || (!one_run && self.root_then == Some(then.root)) {
            return Ok(());
        } else if one_run && then.size < now.size {
            return Err(Rejection::SinceNeedsOrg);
        } else {
            format!(
                "The journal was rewritten: its first {records} are not those that the earlier checkpoint covers."
            )
        };
        Err(Rejection::Unsound(what))
    }

    fn at_trailer(&self, what: impl Into<String>) -> Rejection {
        Rejection::at(self.tree.size() + 1, what)
    }
}
