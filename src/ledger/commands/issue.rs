//! Storing a call that needs confirmation, unless it repeats one.

use std::time::Duration;

use super::Place;
use crate::{
    journal::{Body, Draft},
    keyring::Envelope,
    ledger::{
        Command,
        change::Changes,
        rows::{CallRow, Run},
        state::{Need, State},
    },
    model::{AgentName, CallId, Code, Digest, Error, Result, Status, Timestamp, ToolName},
};

/// How long after an identical call ran its repeat carries a warning.
const RECENT: Duration = Duration::from_secs(86_400);

/// Finds the call that a dispatch repeats.
#[derive(Clone)]
pub struct Repeat {
    pub place: Place,
    /// `None` if the name is not even valid.
    pub tool: Option<ToolName>,
    pub definition: Option<Digest>,
    pub fingerprint: Digest,
    pub twin: Digest,
    pub idempotency: Option<Digest>,
    /// The caller has no idempotency keys, so a call stands for its twins until it has seen the outcome.
    pub collecting: bool,
}

impl Repeat {
    fn find<'s>(&self, state: &'s State, now: Timestamp) -> Result<Option<&'s CallRow>> {
        let mut calls = state.calls.values();
        if self.idempotency.is_none() {
            return Ok(calls.find(|call| call.twin == self.twin && self.stands_for(call, now)));
        }
        let Some(call) = calls.find(|call| call.idempotency == self.idempotency) else {
            return Ok(None);
        };
        // The same case under another key: the call was erased, and its input cannot be compared.
        let erased = call.key != self.place.key && call.case_name == self.place.case;
        if call.fingerprint == self.fingerprint
            || (erased && self.tool.as_ref() == Some(&call.tool))
        {
            return Ok(Some(call));
        }
        let detail = "This idempotency key was used with another tool, input or case. Use a new key for a new call.";
        Err(Error::new(Code::IdempotencyMismatch, detail))
    }

    fn stands_for(&self, call: &CallRow, now: Timestamp) -> bool {
        match call.status {
            Status::Pending if !call.is_overdue(now) => Some(call.definition) == self.definition,
            Status::Running | Status::InDoubt => true,
            _ => self.collecting && call.uncollected,
        }
    }
}

impl Command for Repeat {
    type Output = Option<CallId>;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.place.needs(needs);
        needs.push(self.idempotency.map_or(Need::Twins(self.twin), Need::Idempotency));
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<Option<CallId>> {
        self.place.check(state)?;
        let call = self.find(state, now)?;
        if let Some(call) = call.filter(|call| self.collecting && !call.uncollected) {
            out.put_call(CallRow { uncollected: true, ..call.clone() });
        }
        Ok(call.map(|call| call.id))
    }
}

/// Notes that a collecting caller has been given a call's outcome.
pub struct Collect(pub CallId);

impl Command for Collect {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.push(Need::Call(self.0));
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        if let Some(call) =
            state.calls.get(&self.0).filter(|call| call.uncollected && !call.status.is_unsettled())
        {
            out.put_call(CallRow { uncollected: false, ..call.clone() });
        }
        Ok(())
    }
}

/// Stores a pending call.
pub struct Issue {
    pub repeat: Repeat,
    pub id: CallId,
    pub agent: Option<AgentName>,
    pub token_hash: Digest,
    pub token: Envelope,
    /// `ConfirmationIssued`. The ledger sets `expires_at` and `repeat`.
    pub issued: Draft,
    pub ttl: Duration,
    pub pending_limit: u32,
}

pub enum Issued {
    New {
        expires_at: Timestamp,
        ran_recently: bool,
    },
    Repeats(CallId),
    /// Recorded as a refusal.
    OverBudget(u32),
}

impl Issue {
    /// The call's row, which says what its first record says, and that record.
    fn call(&self, now: Timestamp, ran_recently: bool) -> Result<(CallRow, Draft)> {
        let (Repeat { place, fingerprint, twin, idempotency, collecting, .. }, mut issued) =
            (self.repeat.clone(), self.issued.clone());
        let Body::ConfirmationIssued {
            tool,
            effect,
            definition,
            approvers,
            quorum,
            expires_at,
            repeat,
            ..
        } = &mut issued.body
        else {
            return Err(Error::internal("a call was issued with another kind of record"));
        };
        (*expires_at, *repeat) = (now + self.ttl, ran_recently);
        let call = CallRow {
            id: self.id,
            run: place.run,
            case_name: place.case,
            subject: place.subject,
            key: place.key,
            agent: self.agent.clone(),
            step: place.step,
            phase: place.phase,
            tool: tool.clone(),
            effect: *effect,
            definition: *definition,
            fingerprint,
            twin,
            idempotency,
            token_hash: self.token_hash,
            token: self.token.clone(),
            approvers: *approvers,
            quorum: *quorum,
            status: Status::Pending,
            votes: Vec::new(),
            attempt: 0,
            reported: 0,
            doubted: false,
            uncollected: collecting,
            deadline: *expires_at,
            started_at: None,
        };
        Ok((call, issued))
    }
}

impl Command for Issue {
    type Output = Issued;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.repeat.needs(needs);
        needs.extend([
            Need::Pending(self.repeat.place.subject),
            Need::LastRan(self.repeat.fingerprint),
        ]);
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<Issued> {
        if let Some(call) = self.repeat.apply(state, now, out)? {
            return Ok(Issued::Repeats(call));
        }
        let place = &self.repeat.place;
        state.require_key(place.subject, place.key)?;
        let ran_recently = state.calls.values().any(|other| {
            other.fingerprint == self.repeat.fingerprint
                && matches!(other.status, Status::Running | Status::Succeeded | Status::InDoubt)
                && other.started_at.is_some_and(|started| now.since(started) < RECENT)
        });
        let (mut call, issued) = self.call(now, ran_recently)?;
        if let Some(budget) = place.enter(state, out)?.and_then(Run::spent_budget) {
            let refusal = Body::BudgetRefused { tool: call.tool, effect: call.effect, budget };
            out.entries.push(place.entry(Draft::new(refusal), Some(call.id)));
            return Ok(Issued::OverBudget(budget));
        }
        if state.pending.get(&call.subject).is_some_and(|pending| *pending >= self.pending_limit) {
            let limit = self.pending_limit;
            let detail = format!(
                "This user already has {limit} pending calls (limits.pending_per_user). Decide or cancel some."
            );
            return Err(Error::new(Code::TooManyPending, detail));
        }
        out.about_call(&mut call, &place.actor, issued, Some(Status::Pending)).charged = true;
        let expires_at = call.deadline;
        out.put_call(call);
        Ok(Issued::New { expires_at, ran_recently })
    }

    fn bytes(&self) -> usize {
        self.issued.bytes()
    }
}
