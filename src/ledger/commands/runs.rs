//! A run's own life: admission, the orchestrator's records, and its end.

use super::{Place, decide::cancel};
use crate::{
    journal::{Body, Draft},
    ledger::{
        Command,
        change::{Change, Changes, Entry},
        rows::{RunRow, RunState},
        state::{Need, State, erasure_of},
    },
    model::{
        Actor, AgentName, Code, Error, KeyId, Label, Result, RunName, Status, SubjectId, Timestamp,
    },
};

/// Begins a run explicitly.
pub struct Admit {
    pub place: Place,
    pub agent: Option<AgentName>,
    pub budget: Option<u32>,
    pub records: Vec<Draft>,
}

impl Command for Admit {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        self.place.needs(needs);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        state.require_key(self.place.subject, self.place.key)?;
        if self.place.check(state)?.is_some() {
            return Err(Error::new(
                Code::RunExists,
                "The run has already begun. Admit a run before its first call.",
            ));
        }
        out.rows.push(Change::Run(RunRow {
            agent: self.agent.clone(),
            budget: self.budget,
            ..self.place.new_run()
        }));
        out.entries
            .extend(self.records.iter().map(|record| self.place.entry(record.clone(), None)));
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.records.iter().map(Draft::bytes).sum()
    }
}

/// Appends the orchestrator's own records, each with its step and phase.
pub struct Append {
    pub place: Place,
    pub records: Vec<(Draft, Option<Label>, Option<Label>)>,
}

impl Command for Append {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        self.place.needs(needs);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        state.require_key(self.place.subject, self.place.key)?;
        self.place.enter(state, out)?;
        for (record, step, phase) in self.records.iter().cloned() {
            out.entries.push(Entry { step, phase, ..self.place.entry(record, None) });
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.records.iter().map(|record| record.0.bytes()).sum()
    }
}

/// Changes a run that exists.
pub struct ControlRun {
    pub run: RunName,
    /// The user that must have begun it, if the credential reaches only their runs.
    pub owner: Option<SubjectId>,
    pub epoch: Option<u32>,
    pub actor: Actor,
    pub control: Control,
}

pub enum Control {
    Seal(Label),
    /// `RunCancelled`, and whose key seals its reason.
    Cancel(Draft, Option<(SubjectId, KeyId)>),
    TakeOver,
    /// The calls that the run may make in all.
    Budget(u32),
}

impl Command for ControlRun {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.push(Need::Run(self.run.clone()));
        if let Control::Seal(_) | Control::Cancel(..) = self.control {
            needs.push(Need::UnsettledOfRun(self.run.clone()));
        }
        if let Control::Cancel(_, Some((subject, key))) = self.control {
            needs.extend(erasure_of(subject, key));
        }
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        let mut run = state.runs.get(&self.run).ok_or_else(|| Error::not_found("run"))?.row.clone();
        run.admits(self.owner, self.epoch)?;
        let open =
            state.calls.values().filter(|call| call.run == self.run && call.status.is_open());
        let (record, owner) = match &self.control {
            Control::Seal(outcome) => {
                if let open @ 1.. = open.count() {
                    let detail = format!(
                        "The run has {open} pending or running calls. Let them end, or cancel the run."
                    );
                    return Err(Error::new(Code::CallsOpen, detail));
                }
                (run.state, run.outcome) = (RunState::Sealed, Some(outcome.clone()));
                (Draft::new(Body::RunSealed { outcome: outcome.clone() }), None)
            }
            Control::Cancel(record, owner) => {
                for call in open.filter(|call| call.status == Status::Pending) {
                    cancel(call, &self.actor, out);
                }
                (run.state, run.outcome) = (RunState::Cancelled, Some(Label::cancelled()));
                (
                    record.unless_erased(
                        owner.is_some_and(|(subject, key)| state.is_erased(subject, key)),
                    ),
                    *owner,
                )
            }
            Control::TakeOver => {
                run.epoch += 1;
                (Draft::new(Body::RunTakenOver), None)
            }
            Control::Budget(budget) => {
                run.budget = Some(*budget);
                (Draft::new(Body::BudgetReadmitted { budget: *budget }), None)
            }
        };
        out.rows.push(Change::Run(run));
        out.entries
            .push(Entry { owner, ..Entry::new(self.run.clone(), record, self.actor.clone()) });
        Ok(())
    }
}
