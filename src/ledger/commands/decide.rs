//! Ending a call's wait: votes, denials and cancellations.

use super::{Start, outcome::sweep};
use crate::{
    journal::{Body, Draft},
    ledger::{
        Command,
        change::Changes,
        rows::{CallRow, Vote},
        state::{Need, State, erasure_of},
    },
    model::{
        Actor, CallId, Code, Error, KeyId, Policy, Result, RunName, Status, SubjectId, Timestamp,
    },
};

/// What a command must know of a stored call to name its needs.
#[derive(Clone)]
pub struct CallRef {
    pub id: CallId,
    pub run: RunName,
    pub subject: SubjectId,
    pub key: KeyId,
}

impl From<&CallRow> for CallRef {
    fn from(call: &CallRow) -> Self {
        Self { id: call.id, run: call.run.clone(), subject: call.subject, key: call.key }
    }
}

impl CallRef {
    pub(super) fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Call(self.id), Need::Run(self.run.clone())]);
        needs.extend(erasure_of(self.subject, self.key));
    }
}

/// One person's say on a pending call.
pub struct Say {
    pub call: CallRef,
    pub vote: Vote,
    pub actor: Actor,
    /// The stricter of the stored and the present policy.
    pub policy: Policy,
    /// `ConfirmationApproved` or `ConfirmationDenied`.
    pub record: Draft,
    pub then: Then,
}

/// What follows from a say.
pub enum Then {
    /// A denial ends the call.
    Denied,
    /// An approval starts the call once the quorum is met.
    Start(Start),
    /// An approval of a call that can no longer run ends it, with this record and status.
    Void(Draft, Status),
}

/// What a command did to a pending call.
#[derive(Default)]
pub struct Moved {
    /// If not, the command came too late and did nothing.
    pub was_pending: bool,
    /// For a command that started the call, the approvals on record, this one included.
    pub votes: usize,
    pub(in crate::ledger) started: Option<u8>,
}

/// The call, if it is still pending. One whose time is up expires here and now.
fn pending(
    state: &State,
    id: CallId,
    now: Timestamp,
    out: &mut Changes,
) -> Result<Option<CallRow>> {
    let call = state.call(id)?;
    let overdue = sweep(call, now, out);
    Ok((call.status == Status::Pending && !overdue).then(|| call.clone()))
}

impl Command for Say {
    type Output = Moved;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.call.needs(needs);
        needs.push(Need::Halts);
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<Moved> {
        let Some(mut call) = pending(state, self.call.id, now, out)? else {
            return Ok(Moved::default());
        };
        let policy = self.policy.stricter(call.policy());
        if !policy.approvers.admit(self.vote.capacity) {
            return Err(Error::new(Code::Forbidden, "This credential may not decide this call."));
        }
        let (record, mut started) = (self.record.clone(), None);
        match &self.then {
            Then::Denied => out.end_call(&mut call, &self.actor, record, Status::Denied),
            _ if state.is_halted(&call.tool, call.effect) => {
                let detail = format!(
                    "An operator has halted `{}`. The call stays pending until the halt is lifted.",
                    call.tool
                );
                return Err(Error::new(Code::Halted, detail));
            }
            Then::Void(end, status) => {
                out.about_call(&mut call, &self.actor, record, None);
                out.end_call(&mut call, &Actor::system(), end.clone(), *status);
            }
            Then::Start(start) => {
                let before = tally(&call.votes, policy);
                call.votes.push(self.vote);
                let after = tally(&call.votes, policy);
                if after == before && after < policy.quorum.into() {
                    return Ok(Moved { was_pending: true, ..Moved::default() });
                }
                out.about_call(&mut call, &self.actor, record, None);
                if after >= policy.quorum.into() {
                    let actor = self.vote.key.map_or_else(|| self.actor.clone(), Actor::from);
                    started = Some(start.begin(&mut call, &actor, now, out));
                }
            }
        }
        let votes = call.votes.len();
        out.put_call(call);
        Ok(Moved { was_pending: true, votes, started })
    }

    fn bytes(&self) -> usize {
        self.record.bytes()
            + if let Then::Start(start) = &self.then { start.record.bytes() } else { 0 }
    }
}

/// How many distinct people, on distinct credentials, have approved in a capacity that `policy` admits.
fn tally(votes: &[Vote], policy: Policy) -> usize {
    let mut counted: Vec<&Vote> = Vec::new();
    for vote in votes.iter().filter(|vote| policy.approvers.admit(vote.capacity)) {
        let same = |other: &&Vote| {
            (vote.voter.is_some() && vote.voter == other.voter)
                || (vote.key.is_some() && vote.key == other.key)
        };
        if !counted.iter().any(same) {
            counted.push(vote);
        }
    }
    counted.len()
}

/// Withdraws a pending call.
pub struct Cancel {
    pub call: CallRef,
    pub actor: Actor,
}

impl Command for Cancel {
    type Output = Moved;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.call.needs(needs);
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<Moved> {
        let Some(call) = pending(state, self.call.id, now, out)? else {
            return Ok(Moved::default());
        };
        cancel(&call, &self.actor, out);
        Ok(Moved { was_pending: true, ..Moved::default() })
    }
}

pub(super) fn cancel(call: &CallRow, actor: &Actor, out: &mut Changes) {
    let mut call = call.clone();
    out.end_call(&mut call, actor, Draft::new(Body::ConfirmationCancelled), Status::Cancelled);
    out.put_call(call);
}
