//! Where a user's request writes, and whether it may.

use crate::{
    journal::Draft,
    ledger::{
        change::{Change, Changes, Entry},
        rows::{Run, RunRow, RunState},
        state::{Need, State, erasure_of},
    },
    model::{Actor, CallId, CaseName, Code, Error, KeyId, Label, Result, RunName, SubjectId},
};

/// A user's position in a run, as the request's records were sealed for it.
#[derive(Clone)]
pub struct Place {
    pub run: RunName,
    /// The run is named after a call that has just been given its id, so it cannot exist yet.
    pub fresh: bool,
    pub case: Option<CaseName>,
    pub epoch: Option<u32>,
    pub subject: SubjectId,
    pub key: KeyId,
    /// The credential reaches only the runs that its user began.
    pub own_runs_only: bool,
    pub actor: Actor,
    pub step: Option<Label>,
    pub phase: Option<Label>,
}

impl Place {
    /// Refuses a request that `run` does not take, or that cannot begin it.
    pub fn fits(&self, run: Option<&RunRow>) -> Result<()> {
        let Some(run) = run else { return self.new_run().admits(None, self.epoch) };
        run.admits(self.own_runs_only.then_some(self.subject), self.epoch)?;
        if run.case_name != self.case {
            let detail = "The run's first record fixed its case, and this request names another. Leave `case` out, or use a new run.";
            return Err(Error::new(Code::CaseMismatch, detail));
        }
        Ok(())
    }

    pub(super) fn needs(&self, needs: &mut Vec<Need>) {
        if !self.fresh {
            needs.push(Need::Run(self.run.clone()));
        }
        needs.extend(erasure_of(self.subject, self.key));
    }

    /// Checks the request against its run, if there is one yet.
    pub(super) fn check<'s>(&self, state: &'s State) -> Result<Option<&'s Run>> {
        let run = state.runs.get(&self.run);
        self.fits(run.map(|run| &run.row))?;
        Ok(run)
    }

    /// As [`Place::check`], and begins the run if it is new.
    pub(super) fn enter<'s>(&self, state: &'s State, out: &mut Changes) -> Result<Option<&'s Run>> {
        let run = self.check(state)?;
        if run.is_none() {
            out.rows.push(Change::Run(self.new_run()));
        }
        Ok(run)
    }

    pub(super) fn new_run(&self) -> RunRow {
        RunRow {
            subject: Some(self.subject),
            case_name: self.case.clone(),
            ..RunRow::new(self.run.clone())
        }
    }

    pub(super) fn entry(&self, draft: Draft, call: Option<CallId>) -> Entry {
        Entry {
            call,
            owner: Some((self.subject, self.key)),
            step: self.step.clone(),
            phase: self.phase.clone(),
            ..Entry::new(self.run.clone(), draft, self.actor.clone())
        }
    }
}

impl RunRow {
    /// Refuses a request that is not the `owner`'s, comes after the end, or names another `epoch`.
    pub(super) fn admits(&self, owner: Option<SubjectId>, epoch: Option<u32>) -> Result<()> {
        if self.run.is_org() {
            return Err(Error::new(
                Code::InvalidRequest,
                "The run `_org` holds records about the org. Use another name.",
            ));
        }
        if owner.is_some() && owner != self.subject {
            return Err(Error::not_found("run"));
        }
        match self.state {
            RunState::Open => {}
            RunState::Sealed => {
                return Err(Error::new(Code::RunClosed, "The run is sealed. Use a new one."));
            }
            RunState::Cancelled => {
                return Err(Error::new(Code::RunClosed, "The run is cancelled. Use a new one."));
            }
        }
        match epoch {
            Some(epoch) if epoch != self.epoch => Err(Error::new(
                Code::StaleEpoch,
                format!(
                    "The run is in epoch {}, and this request names epoch {epoch}.",
                    self.epoch
                ),
            )),
            _ => Ok(()),
        }
    }
}
