//! What comes before anyone is asked: a call's checks, its lookups and its preview.

use std::time::Duration;

use futures_util::future::try_join_all;

use super::{
    Gate,
    dispatch::{self, Refusal, Request, Vetted},
    outcome,
};
use crate::{
    model::{CallId, Failure, FailureCode, Input, Json, Preview, Result},
    tool::{Context, Lookup},
};

impl Gate {
    /// Checks the call, runs its lookups and renders its preview.
    pub(super) async fn prepare<'r>(
        &self,
        request: &'r Request,
    ) -> Result<Result<(Vetted<'r>, Preview, Duration), Refusal>> {
        let vetted = match request.vet() {
            Ok(vetted) => vetted,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let (tool, input, context) = (vetted.tool, vetted.input, &request.context);
        let refused = |failure| Box::new(outcome::refused(Some(tool), failure));
        let lookups = match (tool.drift().await, tool.lookups(context, input)) {
            (None, Ok(lookups)) => lookups,
            (Some(failure), _) | (_, Err(failure)) => return Ok(Err(refused(failure))),
        };
        let found =
            try_join_all(lookups.into_iter().map(|lookup| self.look_up(request, lookup))).await?;
        let rendered = match found.into_iter().collect::<Result<Vec<_>, Failure>>() {
            Ok(found) => tool.render(context, input, &found).await,
            Err(failure) => Err(failure),
        };
        Ok(rendered.map(|(preview, ttl)| (vetted, preview, ttl)).map_err(refused))
    }

    /// Runs a lookup as a call of its own, by the same user in the same run.
    async fn look_up(
        &self,
        request: &Request,
        lookup: Lookup,
    ) -> Result<Result<(String, Json), Failure>> {
        let unavailable = || {
            Failure::permanent(
                FailureCode::Unavailable,
                "A read that this call's preview needs is not available.",
            )
        };
        let (seat, input): (_, Result<Input, Failure>) =
            (&request.seat, self.parse(Some(&lookup.input)));
        let Some(tool) = request.registry.get(&seat.org, &lookup.tool) else {
            return Ok(Err(unavailable()));
        };
        let context = Context { call: CallId::generate(), ..request.context.clone() };
        let (call, data) = match dispatch::vet(seat, &context, tool, &input) {
            Ok(vetted) => self.run_read(seat, &context, vetted, false).await?,
            Err(refusal) => (self.record_refusal(seat, context.call, refusal).await?, None),
        };
        Ok(data
            .map(|data| (lookup.name, data))
            .ok_or_else(|| call.error.unwrap_or_else(unavailable)))
    }
}
