//! Calls that commit once: reads that have run, and refusals.

use super::Place;
use crate::{
    journal::{Body, Draft},
    ledger::{
        Command,
        change::{Changes, Entry},
        rows::Run,
        state::{Need, State},
    },
    model::{CallId, Effect, Result, Timestamp, ToolName},
};

/// Records a whole call.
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
    /// Other calls used up this budget meanwhile. That is recorded, and no result may be returned.
    OverBudget(u32),
}

impl Command for RecordCall {
    type Output = Recorded;

    fn needs(&self, needs: &mut Vec<Need>) {
        self.place.needs(needs);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<Recorded> {
        let run = self.place.enter(state, out)?;
        if let Some(tool) = &self.charge
            && let Some(budget) = run.and_then(Run::spent_budget)
        {
            let refusal = Body::BudgetRefused { tool: tool.clone(), effect: Effect::Read, budget };
            out.entries.push(self.place.entry(Draft::new(refusal), Some(self.call)));
            return Ok(Recorded::OverBudget(budget));
        }
        let erased = state.is_erased(self.place.subject, self.place.key);
        for (n, draft) in self.drafts.iter().enumerate() {
            let entry = self.place.entry(draft.unless_erased(erased), Some(self.call));
            out.entries.push(Entry { charged: n == 0 && self.charge.is_some(), ..entry });
        }
        Ok(if erased { Recorded::WithoutPayloads } else { Recorded::Whole })
    }

    fn bytes(&self) -> usize {
        self.drafts.iter().map(Draft::bytes).sum()
    }
}
