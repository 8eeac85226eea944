//! Each run's own chain, and that nothing new begins in a run that is closed.

use super::{
    entry::Entry,
    groups::{Group, Groups, Words},
    lines::Line,
    report::Rejection,
};
use crate::model::Effect;

const CLOSES: u64 = 1;
/// The record finishes work that was under way, so it may follow the close.
const MAY_BE_LATE: u64 = 2;

#[derive(Default)]
pub struct Runs(Groups);

impl Runs {
    pub fn push(&mut self, line: &Line<'_>, entry: &Entry<'_>) -> Result<(), Rejection> {
        let link = |seq: u64, hex: &[u8]| self.0.fingerprint((seq, hex));
        let follows = match (entry.seq, entry.run_prev) {
            (1, None) => 0,
            (seq, previous) => link(seq.wrapping_sub(1), previous.unwrap_or_default().as_bytes()),
        };
        let role = match entry.kind {
            "RunSealed" | "RunCancelled" => CLOSES,
            "EffectStarted" if entry.effect == Some(Effect::Write) && entry.attempt == Some(1) => 0,
            "EffectStarted"
            | "EffectDone"
            | "EffectFailed"
            | "EffectReconciled"
            | "Swept"
            | "ConfirmationCancelled"
            | "PolicyDenied"
            | "BudgetRefused" => MAY_BE_LATE,
            _ if entry.is_of_known_kind() => 0,
            _ => MAY_BE_LATE,
        };
        self.0.push(&entry.run, line.number, [follows, link(entry.seq, line.hex), role])
    }

    /// Checks every run, and counts them.
    pub fn finish(self) -> Result<u64, Rejection> {
        self.0.replay::<Run>()
    }
}

#[derive(Default)]
struct Run {
    /// The fingerprint of the last record's `seq` and hash, or 0 before the first.
    head: u64,
    head_line: u64,
    closed_on: Option<u64>,
}

impl Group for Run {
    fn apply(&mut self, line: u64, [follows, head, role]: Words) -> Result<bool, String> {
        let expected = std::mem::replace(&mut self.head, head);
        let before = std::mem::replace(&mut self.head_line, line);
        if follows != expected {
            return Err(match (expected, follows) {
                (0, _) => {
                    "The run's chain breaks here: the records before this one are missing.".into()
                }
                (_, 0) => {
                    format!("The run's chain breaks here: it begins again, after line {before}.")
                }
                _ => format!(
                    "The run's chain breaks here: this record does not follow the one on line {before}. A record was changed, removed, repeated or moved."
                ),
            });
        }
        if let Some(closed) = self.closed_on.filter(|_| role != MAY_BE_LATE) {
            return Err(format!("The run goes on here, though it was closed on line {closed}."));
        }
        if role == CLOSES {
            self.closed_on = Some(line);
        }
        Ok(follows == 0)
    }
}
