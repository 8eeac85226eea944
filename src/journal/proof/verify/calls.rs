//! That no write starts without its quorum of approvals, and that an approval buys one write.

use super::{
    entry::Entry,
    groups::{Group, Groups, Words},
    report::{Rejection, count},
};
use crate::model::{Approvers, Capacity, Effect, Policy};

/// Enough for the largest quorum in each capacity. Later votes are not needed, and not kept.
const MOST_VOTES: usize = 2 * u8::MAX as usize;

#[derive(Default)]
pub struct Calls(Groups);

impl Calls {
    pub fn push(&mut self, line: u64, entry: &Entry<'_>) -> Result<(), Rejection> {
        let Some(event) = self.event(entry) else {
            return Ok(());
        };
        match (entry.effect_key, event) {
            (Some(call), event) => self.0.push(call, line, event.to_words()),
            (None, Event::Started { .. }) => {
                Err(Rejection::at(line, "This start belongs to no call."))
            }
            (None, _) => Ok(()),
        }
    }

    /// Checks every call, and counts the writes that were started.
    pub fn finish(self) -> Result<u64, Rejection> {
        self.0.replay::<Call>()
    }

    /// A missing field is read in the way that lets the least through.
    fn event(&self, entry: &Entry<'_>) -> Option<Event> {
        let what = || self.0.fingerprint((&entry.run, entry.tool, entry.effect, entry.definition));
        let who = |id: Option<&str>| id.map_or(0, |id| self.0.fingerprint(id));
        let policy = Policy {
            approvers: entry.approvers.unwrap_or(Approvers::Operator),
            quorum: entry.quorum.unwrap_or(u8::MAX),
        };
        let attempt = entry.attempt.unwrap_or(0);
        Some(match entry.kind {
            "ConfirmationIssued" => Event::Issued { policy, what: what() },
            "ConfirmationApproved" => {
                let (voter, key) = (who(entry.voter), who(entry.key));
                Event::Approved { policy, vote: Vote { capacity: entry.capacity?, voter, key } }
            }
            "EffectStarted" => {
                Event::Started { attempt, write: entry.effect != Some(Effect::Read), what: what() }
            }
            "EffectFailed" if attempt > 0 => Event::Failed { attempt },
            "EffectFailed"
            | "EffectDone"
            | "EffectReconciled"
            | "PolicyDenied"
            | "BudgetRefused"
            | "ConfirmationDenied"
            | "ConfirmationCancelled"
            | "Swept" => Event::Ended,
            _ => return None,
        })
    }
}

/// `what` stands for the run, the tool, its effect and its definition.
#[derive(Clone, Copy)]
enum Event {
    Issued { policy: Policy, what: u64 },
    Approved { policy: Policy, vote: Vote },
    Started { attempt: u8, write: bool, what: u64 },
    Failed { attempt: u8 },
    Ended,
}

/// `voter` and `key` are 0 where the record has none.
#[derive(Clone, Copy)]
struct Vote {
    capacity: Capacity,
    voter: u64,
    key: u64,
}

impl Event {
    fn to_words(self) -> Words {
        let head = |tag, a, b, c| u64::from_le_bytes([tag, a, b, c, 0, 0, 0, 0]);
        match self {
            Self::Issued { policy, what } => {
                [head(0, policy.quorum, policy.approvers as u8, 0), what, 0]
            }
            Self::Approved { policy, vote: Vote { capacity, voter, key } } => {
                [head(1, policy.quorum, policy.approvers as u8, capacity as u8), voter, key]
            }
            Self::Started { attempt, write, what } => [head(2, attempt, write.into(), 0), what, 0],
            Self::Failed { attempt } => [head(3, attempt, 0, 0), 0, 0],
            Self::Ended => [head(4, 0, 0, 0), 0, 0],
        }
    }

    fn from_words([head, first, second]: Words) -> Self {
        let [tag, a, b, c, ..] = head.to_le_bytes();
        let approvers =
            [Approvers::Either, Approvers::Requester].into_iter().find(|it| *it as u8 == b);
        let policy = Policy { approvers: approvers.unwrap_or(Approvers::Operator), quorum: a };
        let capacity =
            if c == Capacity::Requester as u8 { Capacity::Requester } else { Capacity::Operator };
        match tag {
            0 => Self::Issued { policy, what: first },
            1 => Self::Approved { policy, vote: Vote { capacity, voter: first, key: second } },
            2 => Self::Started { attempt: a, write: b != 0, what: first },
            3 => Self::Failed { attempt: a },
            _ => Self::Ended,
        }
    }
}

/// A call's state. `on` is the line that brought it there.
#[derive(Default)]
enum Call {
    #[default]
    New,
    Pending {
        on: u64,
        what: u64,
        issued: Policy,
        policy: Policy,
        votes: Vec<Vote>,
    },
    Running {
        on: u64,
        what: u64,
        attempt: u8,
        failed: bool,
    },
    Ended {
        on: u64,
    },
}

impl Group for Call {
    fn apply(&mut self, line: u64, words: Words) -> Result<bool, String> {
        match (Event::from_words(words), &mut *self) {
            (Event::Issued { policy, what }, Self::New) => {
                *self = Self::Pending { on: line, what, issued: policy, policy, votes: Vec::new() };
            }
            (
                Event::Issued { .. },
                Self::Pending { on, .. } | Self::Running { on, .. } | Self::Ended { on },
            ) => {
                return Err(format!(
                    "A confirmation is issued for a call that is already on line {on}."
                ));
            }
            (
                Event::Approved { policy: now, vote },
                Self::Pending { issued, policy, votes, .. },
            ) => {
                *policy = issued.stricter(now);
                if votes.len() < MOST_VOTES {
                    votes.push(vote);
                }
            }
            (Event::Approved { .. }, _)
            | (Event::Failed { .. } | Event::Ended, Self::Ended { .. }) => {}
            (Event::Started { attempt, write, what }, _) => {
                self.may_start(attempt, write, what).map_err(|why| {
                    format!(
                        "A {} starts here {why}.",
                        if write { Effect::Write } else { Effect::Read }
                    )
                })?;
                *self = Self::Running { on: line, what, attempt, failed: false };
                return Ok(write && attempt == 1);
            }
            (Event::Failed { attempt }, Self::Running { attempt: last, failed, .. })
                if attempt == *last =>
            {
                *failed = true;
            }
            (Event::Failed { .. } | Event::Ended, _) => *self = Self::Ended { on: line },
        }
        Ok(false)
    }
}

impl Call {
    fn may_start(&self, next: u8, write: bool, started: u64) -> Result<(), String> {
        Err(match *self {
            Self::New if write => "without an approval: none was asked for".into(),
            Self::New => return Ok(()),
            Self::Ended { on } => format!("without a living approval: its call ended on line {on}"),
            Self::Pending { on, what, .. } | Self::Running { on, what, .. } if what != started => {
                format!(
                    "that is not what was approved: its tool, definition or run differs from line {on}"
                )
            }
            Self::Pending { .. } if next != 1 => {
                format!("as attempt {next}, with no attempt before it")
            }
            Self::Pending { on, policy, ref votes, .. } => {
                let (has, needs) =
                    (approvals(votes, policy.approvers), u64::from(policy.quorum.max(1)));
                if has >= needs {
                    return Ok(());
                }
                format!(
                    "without its approval: the call on line {on} needs {} (approvers: {}) and has {has}",
                    count(needs, "approval"),
                    policy.approvers
                )
            }
            Self::Running { attempt, failed: true, .. } if attempt.checked_add(1) == Some(next) => {
                return Ok(());
            }
            Self::Running { on, attempt, .. } => {
                format!(
                    "again on one approval: this is no retry of a failed attempt {attempt}, which started on line {on}"
                )
            }
        })
    }
}

/// How many distinct people, on distinct credentials, voted in a capacity that counts.
fn approvals(votes: &[Vote], approvers: Approvers) -> u64 {
    let same = |a: u64, b: u64| a != 0 && a == b;
    let mut counted = Vec::<&Vote>::new();
    for vote in votes {
        let is_named = vote.voter != 0 || vote.key != 0;
        let is_repeat =
            counted.iter().any(|it| same(it.voter, vote.voter) || same(it.key, vote.key));
        if approvers.admit(vote.capacity) && is_named && !is_repeat {
            counted.push(vote);
        }
    }
    counted.len() as u64
}
