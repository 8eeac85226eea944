//! Calls that need no confirmation: reads, and refusals.

use super::{
    Gate, Seat,
    dispatch::{Refusal, Request, Vetted},
    outcome::{self, Outcome},
    view,
};
use crate::{
    journal::{Body, Plain},
    ledger::{
        Committed,
        commands::{RecordCall, RecordOutcome, Recorded},
    },
    model::{Call, CallId, Code, Effect, Json, Result, Status, Timestamp, ToolName},
    tool::Context,
};

/// The ways in which a run refuses a request.
const NOT_TAKEN: [Code; 4] =
    [Code::RunClosed, Code::StaleEpoch, Code::CaseMismatch, Code::NotFound];

impl Gate {
    pub(super) async fn read(&self, request: &Request) -> Result<Call> {
        let Request { seat, context, .. } = request;
        match request.vet() {
            Ok(vetted) if seat.budgeted => Box::pin(self.run_budgeted(seat, context, vetted)).await,
            Ok(vetted) => Ok(self.run_read(seat, context, vetted, true).await?.0),
            Err(refusal) => self.refuse(request, refusal).await,
        }
    }

    /// Runs a read, then records it in one commit. Gives the whole result too, also if it is withheld.
    pub(super) async fn run_read(
        &self,
        seat: &Seat,
        context: &Context,
        Vetted { tool, input, .. }: Vetted<'_>,
        charged: bool,
    ) -> Result<(Call, Option<Json>)> {
        let result = tool.read(context, input).await;
        let whole = result.as_ref().ok().cloned();
        let outcome = Outcome::new(tool, context, &seat.keys.data.key, 1, result);
        self.keep(&seat.org, &outcome).await?;
        let (id, bodies) =
            (context.call, [outcome::started(tool, 1, Json::of(input)), outcome.body]);
        let committed = match self.commit(seat, id, &bodies, charged.then(|| tool.name())).await {
            // The run has changed since the read was let through. It ran, so it goes on record.
            Err(refusal) if NOT_TAKEN.contains(&refusal.code) => {
                Box::pin(self.commit(&seat.apart(id), id, &bodies, None)).await?;
                return Err(refusal);
            }
            committed => committed?,
        };
        let call = self.recorded(seat, id, committed, bodies);
        let whole = whole.filter(|_| call.data.is_some());
        Ok((call, whole))
    }

    /// Commits the start first, so that reads side by side cannot reach the tool beyond the budget.
    async fn run_budgeted(
        &self,
        seat: &Seat,
        context: &Context,
        Vetted { tool, input, .. }: Vetted<'_>,
    ) -> Result<Call> {
        let (id, start) = (context.call, [outcome::started(tool, 1, Json::of(input))]);
        let begun = self.commit(seat, id, &start, Some(tool.name())).await?;
        if let Recorded::OverBudget(..) = begun.value {
            return Ok(self.recorded(seat, id, begun, start));
        }
        let result = tool.read(context, input).await;
        let outcome = Outcome::new(tool, context, &seat.keys.data.key, 1, result);
        self.keep(&seat.org, &outcome).await?;
        let record = seat.seal(outcome.body.clone());
        let end = RecordOutcome { place: seat.place.clone(), call: id, record };
        let mut ended = self.ledger.submit(&seat.org, end).await?;
        ended.at = begun.at;
        let [start] = start;
        Ok(self.recorded(seat, id, ended, [start, outcome.body]))
    }

    pub(super) async fn refuse(&self, request: &Request, refusal: Refusal) -> Result<Call> {
        let call = self.record_refusal(&request.seat, request.context.call, refusal).await?;
        Ok(Call { tool: request.name.clone(), ..call })
    }

    pub(super) async fn record_refusal(
        &self,
        seat: &Seat,
        id: CallId,
        refusal: Refusal,
    ) -> Result<Call> {
        let bodies = [*refusal];
        let committed = self.commit(seat, id, &bodies, None).await?;
        Ok(self.recorded(seat, id, committed, bodies))
    }

    async fn commit(
        &self,
        seat: &Seat,
        call: CallId,
        bodies: &[Body<Plain>],
        charge: Option<&ToolName>,
    ) -> Result<Committed<Recorded>> {
        let drafts = bodies.iter().map(|body| seat.seal(body.clone())).collect();
        let command =
            RecordCall { place: seat.place.clone(), call, drafts, charge: charge.cloned() };
        self.ledger.submit(&seat.org, command).await
    }

    /// The call, as far as the ledger kept its `bodies`.
    fn recorded<const N: usize>(
        &self,
        seat: &Seat,
        id: CallId,
        Committed { value, at, .. }: Committed<Recorded>,
        bodies: [Body<Plain>; N],
    ) -> Call {
        match value {
            Recorded::Whole => self.fresh(seat, id, at, bodies),
            Recorded::WithoutPayloads => view::erased(self.fresh(seat, id, at, bodies)),
            Recorded::OverBudget(tool, budget) => {
                let refusal = Body::BudgetRefused { tool, effect: Effect::Read, budget };
                self.fresh(seat, id, at, [refusal])
            }
        }
    }

    /// The call whose first records have just been committed.
    pub(super) fn fresh<const N: usize>(
        &self,
        seat: &Seat,
        id: CallId,
        at: Timestamp,
        bodies: [Body<Plain>; N],
    ) -> Call {
        let place = &seat.place;
        let mut call =
            view::blank(id, place.run.clone(), place.case.clone(), Some(seat.user().clone()), at);
        for body in bodies {
            self.absorb(&mut call, at, &place.actor, body.into(), Some(Status::Pending));
        }
        call
    }
}
