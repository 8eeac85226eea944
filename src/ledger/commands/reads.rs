//! Calls that need no confirmation: reads, and refusals.

use super::Place;
use crate::{
    journal::{Body, Draft},
    ledger::{
        Command,
        change::{Changes, Entry},
        rows::Run,
        state::{Need, State},
    },
    model::{CallId, Effect, Error, Result, Timestamp, ToolName},
};

/// Records a whole call, or the start of a read that is about to run.
pub struct RecordCall {
    pub place: Place,
    pub call: CallId,
    pub drafts: Vec<Draft>,
    /// The tool, if the call counts against the run's budget.
    pub charge: Option<ToolName>,
}

pub enum Recorded {
    Whole,
    /// The key was erased meanwhile. The records have no payloads, and none may be returned.
    WithoutPayloads,
    /// This budget is used up. A refusal took the last draft's place, and no result may be returned.
    OverBudget(ToolName, u32),
}

impl Recorded {
    fn unless(erased: bool) -> Self {
        if erased { Self::WithoutPayloads } else { Self::Whole }
    }
}

impl Command for RecordCall {
    type Output = Recorded;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.place.needs(needs);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<Recorded> {
        let spent = self.place.enter(state, out)?.and_then(Run::spent_budget);
        let erased = state.is_erased(self.place.subject, self.place.key);
        let entry = |draft: &Draft| self.place.entry(draft.unless_erased(erased), Some(self.call));
        if let (Some(tool), Some(budget)) = (&self.charge, spent) {
            let refusal = Body::BudgetRefused { tool: tool.clone(), effect: Effect::Read, budget };
            let kept = self.drafts.split_last().map_or(&[][..], |(_, kept)| kept);
            out.entries.extend(kept.iter().chain([&Draft::new(refusal)]).map(entry));
            return Ok(Recorded::OverBudget(tool.clone(), budget));
        }
        for (n, draft) in self.drafts.iter().enumerate() {
            out.entries.push(Entry { charged: n == 0 && self.charge.is_some(), ..entry(draft) });
        }
        Ok(Recorded::unless(erased))
    }

    fn bytes(&self) -> usize {
        self.drafts.iter().map(Draft::bytes).sum()
    }
}

/// Ends a read whose start is on record, whatever has become of its run since.
pub struct RecordOutcome {
    pub place: Place,
    pub call: CallId,
    /// `EffectDone` or `EffectFailed`.
    pub record: Draft,
}

impl Command for RecordOutcome {
    type Output = Recorded;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.place.needs(needs);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<Recorded> {
        if !state.runs.contains_key(&self.place.run) {
            return Err(Error::not_found("run"));
        }
        let erased = state.is_erased(self.place.subject, self.place.key);
        out.entries.push(self.place.entry(self.record.unless_erased(erased), Some(self.call)));
        Ok(Recorded::unless(erased))
    }

    fn bytes(&self) -> usize {
        self.record.bytes()
    }
}
