//! Calls that commit once: reads, which run first, and refusals.

use super::{
    Gate, Seat,
    dispatch::{Refusal, Request, Vetted},
    outcome::{self, Outcome},
    view,
};
use crate::{
    journal::{Body, Plain},
    ledger::commands::{RecordCall, Recorded},
    model::{Call, CallId, Effect, Json, Result, Timestamp, ToolName},
    tool::Context,
};

impl Gate {
    pub(super) async fn read(&self, request: &Request) -> Result<Call> {
        match request.vet() {
            Ok(vetted) => Ok(self.run_read(&request.seat, &request.context, vetted, true).await?.0),
            Err(refusal) => self.refuse(request, refusal).await,
        }
    }

    /// Runs and records a read. Gives the whole result too, also if the call withholds it.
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
        let bodies = [outcome::started(tool, 1, Json::of(input)), outcome.body];
        let call =
            self.record(seat, context.call, bodies, charged.then(|| tool.name().clone())).await?;
        let whole = whole.filter(|_| call.data.is_some());
        Ok((call, whole))
    }

    pub(super) async fn refuse(&self, request: &Request, refusal: Refusal) -> Result<Call> {
        let call = self.record(&request.seat, request.context.call, [*refusal], None).await?;
        Ok(Call { tool: request.name.clone(), ..call })
    }

    pub(super) async fn record<const N: usize>(
        &self,
        seat: &Seat,
        id: CallId,
        bodies: [Body<Plain>; N],
        charge: Option<ToolName>,
    ) -> Result<Call> {
        let drafts = bodies.iter().map(|body| seat.seal(body.clone())).collect();
        let command =
            RecordCall { place: seat.place.clone(), call: id, drafts, charge: charge.clone() };
        let committed = self.ledger.submit(&seat.org, command).await?;
        Ok(match (committed.value, charge) {
            (Recorded::OverBudget(budget), Some(tool)) => self.fresh(
                seat,
                id,
                committed.at,
                [Body::BudgetRefused { tool, effect: Effect::Read, budget }],
            ),
            (Recorded::Whole, _) => self.fresh(seat, id, committed.at, bodies),
            _ => view::erased(self.fresh(seat, id, committed.at, bodies)),
        })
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
            self.absorb(
                &mut call,
                at,
                &place.actor,
                body.into(),
                Some(crate::model::Status::Pending),
            );
        }
        call
    }
}
