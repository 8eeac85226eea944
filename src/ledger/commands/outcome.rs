//! What becomes of an approved call: its attempts, their outcomes, and doubt.

use std::{collections::BTreeSet, time::Duration};

use super::CallRef;
use crate::{
    journal::{Body, Disposition, Draft},
    ledger::{
        Command, SEND_WINDOW,
        change::Changes,
        rows::CallRow,
        state::{Need, State},
    },
    model::{Actor, CallId, Code, Effect, Error, Result, Status, Timestamp},
};

/// The time that a replica has, after an attempt's timeout, to record its outcome.
const GRACE: Duration = Duration::from_secs(5);

/// The beginning of an attempt.
#[derive(Clone)]
pub struct Start {
    /// `EffectStarted`.
    pub record: Draft,
    pub timeout: Duration,
}

impl Start {
    /// The call is given up only after its permit has lapsed and its timeout has passed, so nothing
    /// is sent once an operator can reconcile it.
    pub(super) fn begin(
        &self,
        call: &mut CallRow,
        actor: &Actor,
        now: Timestamp,
        out: &mut Changes,
    ) -> u8 {
        call.attempt += 1;
        call.started_at = Some(now);
        call.deadline = now + (SEND_WINDOW + self.timeout + GRACE);
        let status = (call.status != Status::Running).then_some(Status::Running);
        out.about_call(call, actor, self.record.clone(), status).starts = Some(call.attempt);
        call.attempt
    }
}

/// Records one attempt's outcome, however late. Submitting it again changes nothing.
#[derive(Clone)]
pub struct Finish {
    pub call: CallRef,
    pub attempt: u8,
    /// `EffectDone` or `EffectFailed`.
    pub record: Draft,
    /// What this attempt alone shows: succeeded, failed or in doubt.
    pub outcome: Status,
    pub retry: Option<Start>,
}

pub struct Finished {
    /// The status that this gave the call, if the call was still running and nothing else happened to it.
    pub plainly: Option<Status>,
    pub(in crate::ledger) started: Option<u8>,
}

impl Command for Finish {
    type Output = Finished;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.call.needs(needs);
        needs.push(Need::Halts);
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<Finished> {
        let mut call = state.call(self.call.id)?.clone();
        // An attempt that the call never began: the database was restored to before it.
        if self.attempt <= call.reported || self.attempt > call.attempt {
            return Ok(Finished { plainly: None, started: None });
        }
        let erased = state.is_erased(call.subject, call.key);
        let running = call.status == Status::Running;
        let retry = self
            .retry
            .as_ref()
            .filter(|_| running && !erased && !state.is_halted(&call.tool, call.effect));
        call.reported = self.attempt;
        call.doubted |= self.outcome == Status::InDoubt;
        let status = match self.outcome {
            // The upstream's word outranks whatever was concluded without it.
            Status::Succeeded => Status::Succeeded,
            _ if retry.is_some() || !call.status.is_unsettled() => call.status,
            _ if call.doubted => Status::InDoubt,
            _ => Status::Failed,
        };
        let event = (status != call.status).then_some(status);
        out.about_call(&mut call, &Actor::system(), self.record.unless_erased(erased), event);
        let started = retry.map(|start| start.begin(&mut call, &Actor::system(), now, out));
        out.put_call(call);
        Ok(Finished { plainly: (running && !erased).then_some(status), started })
    }

    fn bytes(&self) -> usize {
        self.record.bytes() + self.retry.as_ref().map_or(0, |start| start.record.bytes())
    }
}

/// Ends those of `calls` whose time is up.
pub struct Sweep {
    pub calls: Vec<CallRef>,
    /// After a restore: pending calls expire whatever their deadline.
    pub expire_all: bool,
}

impl Command for Sweep {
    type Output = usize;

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend(
            self.calls.iter().flat_map(|call| [Need::Call(call.id), Need::Run(call.run.clone())]),
        );
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<usize> {
        let ids: BTreeSet<CallId> = self.calls.iter().map(|call| call.id).collect();
        let calls = ids.iter().filter_map(|id| state.calls.get(id));
        let as_of = |call: &CallRow| {
            if self.expire_all && call.status == Status::Pending { call.deadline } else { now }
        };
        Ok(calls.filter(|call| sweep(call, as_of(call), out)).count())
    }
}

/// Expires a pending call, or gives up a running one, if its time is up. Tells whether it was.
pub(super) fn sweep(call: &CallRow, now: Timestamp, out: &mut Changes) -> bool {
    if !call.is_overdue(now) {
        return false;
    }
    let outcome = match (call.status, call.effect) {
        (Status::Pending, _) => Status::Expired,
        (_, Effect::Write) => Status::InDoubt,
        (_, Effect::Read) => Status::Failed,
    };
    let mut call = call.clone();
    out.end_call(&mut call, &Actor::system(), Draft::new(Body::Swept { outcome }), outcome);
    out.put_call(call);
    true
}

/// An operator's finding about a write in doubt.
pub struct Reconcile {
    pub call: CallRef,
    pub actor: Actor,
    pub disposition: Disposition,
    /// `EffectReconciled`.
    pub record: Draft,
}

impl Command for Reconcile {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        self.call.needs(needs);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        let mut call = state.call(self.call.id)?.clone();
        if call.status != Status::InDoubt {
            return Err(Error::new(
                Code::NotInDoubt,
                format!("The call is `{}`, and only one in doubt can be reconciled.", call.status),
            ));
        }
        let status = match self.disposition {
            Disposition::Landed => Some(Status::Succeeded),
            Disposition::DidNotHappen => Some(Status::Failed),
            Disposition::InDoubt => None,
        };
        let record = self.record.unless_erased(state.is_erased(call.subject, call.key));
        out.about_call(&mut call, &self.actor, record, status);
        out.put_call(call);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.record.bytes()
    }
}
