//! A dispatch that needs confirmation: match it to an earlier call, or render and store it.

use std::sync::Arc;

use super::{
    Gate,
    dispatch::{Request, Vetted},
    token,
};
use crate::{
    journal::Body,
    ledger::commands::{Issue, Issued, Repeat},
    model::{Call, Digest, Input, Json, Result, Timestamp, may},
    tool::Tool,
};

const CANNOT_DECIDE: &str = "The token was ignored: this credential has no role that may decide a call. Holding a token approves nothing.";

impl Gate {
    /// Also takes a dispatch of an unknown tool, which may repeat a call of one since withdrawn.
    pub(super) async fn confirm(self: &Arc<Self>, request: &mut Request) -> Result<Call> {
        let mut repeat = request.repeat();
        if request.tool.as_deref().is_some_and(Tool::has_lookups) {
            // The first lookup begins the run, so what follows it must look the run up.
            (request.seat.place.fresh, repeat.place.fresh) = (false, false);
        }
        let mut call = match self.by_token(request, &repeat).await? {
            Some(call) => call,
            None => self.issue(request, repeat).await?,
        };
        if request.collecting && call.id != request.context.call {
            self.collect(&request.who, &call).await?;
        }
        if let Some(confirmation) = &mut call.confirmation
            && request.confirmation.is_some()
            && request.who.also::<may::Decide>().is_err()
        {
            confirmation.preview.warnings.push(CANNOT_DECIDE.to_owned());
        }
        Ok(call)
    }

    async fn issue(&self, request: &Request, repeat: Repeat) -> Result<Call> {
        let (seat, id) = (&request.seat, request.context.call);
        // A repeat gets its call whatever has changed since, and runs no lookup again.
        let earlier = async || {
            if !seat.view.offers(request.who.agent.as_ref(), &request.name) {
                return Ok(None);
            }
            match self.ledger.submit(&seat.org, repeat.clone()).await?.value {
                Some(id) => self.repeated(&seat.org, id).await.map(Some),
                None => Ok(None),
            }
        };
        if request.tool.as_deref().is_some_and(Tool::has_lookups)
            && let Some(call) = earlier().await?
        {
            return Ok(call);
        }
        let (Vetted { tool, input, policy }, preview, ttl) = match self.prepare(request).await? {
            Ok(prepared) => prepared,
            Err(refusal) => match earlier().await? {
                Some(call) => return Ok(call),
                None => return self.refuse(request, refusal).await,
            },
        };

        let (args, preview) = (Json::of(input), Json::of(&preview));
        let issued = |expires_at, repeat| Body::ConfirmationIssued {
            tool: tool.name().clone(),
            effect: tool.effect(),
            definition: tool.definition(),
            approvers: policy.approvers,
            quorum: policy.quorum,
            expires_at,
            repeat,
            args: args.clone(),
            preview: preview.clone(),
        };
        let (token, sealed_token) = token::generate(seat, id);
        let issue = Issue {
            repeat,
            id,
            agent: seat.agent.clone(),
            token_hash: Digest::of(token.as_bytes()),
            token: sealed_token,
            issued: seat.seal(issued(Timestamp::default(), false)),
            ttl,
            pending_limit: self.limits.pending_per_user,
        };
        let committed = self.ledger.submit_as(&seat.org, request.who.key, issue).await?;
        let body = match committed.value {
            Issued::Repeats(id) => return self.repeated(&seat.org, id).await,
            Issued::New { expires_at, ran_recently } => issued(expires_at, ran_recently),
            Issued::OverBudget(budget) => {
                Body::BudgetRefused { tool: tool.name().clone(), effect: tool.effect(), budget }
            }
        };
        let mut call = self.fresh(seat, id, committed.at, [body]);
        if let Some(confirmation) = &mut call.confirmation {
            confirmation.token = Some(token);
        }
        Ok(call)
    }
}

impl Request {
    /// The keyed digests that bind this dispatch. The data key already stands for org, user and case.
    fn repeat(&self) -> Repeat {
        let (keys, place) = (&self.seat.keys, &self.seat.place);
        let run = if place.fresh { "" } else { place.run.as_str() }.as_bytes();
        let input = self.input.as_ref().map(Input::canonical).unwrap_or_default();
        let fingerprint = keys.data.key.mac("call", &[self.name.as_bytes(), input.as_bytes()]);
        Repeat {
            place: place.clone(),
            tool: self.name.parse().ok(),
            definition: self.tool.as_deref().map(Tool::definition),
            fingerprint,
            twin: keys.data.key.mac("twin", &[run, &fingerprint.0]),
            idempotency: self
                .idempotency_key
                .as_ref()
                .map(|key| keys.user.mac("idempotency", &[run, key.as_bytes()])),
            collecting: self.collecting,
        }
    }
}
