//! A dispatch that needs confirmation: match it to an earlier call, or render and store it.

use std::{sync::Arc, time::Duration};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use futures_util::future::try_join_all;

use super::{
    Gate,
    decide::Vote,
    dispatch::{self, Refusal, Request, Vetted},
    load::Loaded,
    outcome,
};
use crate::{
    journal::Body,
    ledger::{
        CallRow,
        commands::{Issue, Issued, Repeat},
    },
    model::{
        Call, CallId, Code, Digest, Failure, FailureCode, Input, Json, OrgName, Preview, Result,
        Status, Timestamp, Verdict, may,
    },
    tool::{Context, Lookup, Tool},
};

const CANNOT_DECIDE: &str = "The token was ignored: this credential has no role that may decide a call. Holding a token approves nothing.";

fn token_place<'a>(org: &'a OrgName, call: &'a CallId) -> [&'a [u8]; 3] {
    [b"token", org.as_bytes(), call.0.as_bytes()]
}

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

    /// The call that the dispatch's token fits, approved if this credential may decide it.
    async fn by_token(
        self: &Arc<Self>,
        request: &mut Request,
        repeat: &Repeat,
    ) -> Result<Option<Call>> {
        let (org, Some(token)) = (&request.seat.org, &request.confirmation) else {
            return Ok(None);
        };
        let Some(id) = self.store.call_with_token(org, Digest::of(token.as_bytes())).await? else {
            return Ok(None);
        };
        let loaded = self.load(org, id).await?;
        let fits = |row: &CallRow| {
            row.status == Status::Pending
                && row.fingerprint == repeat.fingerprint
                && Some(row.definition) == repeat.definition
        };
        if !loaded.row.as_ref().is_some_and(fits) {
            return Ok(None);
        }
        // A vote belongs to the stored call's run, so the ledger will not check this dispatch's.
        if !repeat.place.fresh {
            let run = self.ledger.run(org, &repeat.place.run).await?;
            repeat.place.fits(run.as_ref().map(|run| &run.row))?;
        }
        let pending = with_token(org, &loaded)?;
        let Ok(who) = request.who.also() else { return Ok(Some(pending)) };
        let vote = Vote {
            person: Some(request.seat.user().clone()),
            verdict: Verdict::Approved,
            reason: None,
            traceparent: request.context.traceparent.clone(),
        };
        match self.vote(&who, loaded, vote, request.ticket.take()).await {
            Ok(call) if call.status == Status::Pending => Ok(Some(self.repeated(org, id).await?)),
            Ok(call) => Ok(Some(call)),
            Err(error) if error.code == Code::Forbidden => Ok(Some(pending)),
            Err(error) if error.code == Code::NotPending => Ok(None),
            Err(error) => Err(error),
        }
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
        let token = BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>());
        let sealed_token = seat.keys.data.key.seal(&token_place(&seat.org, &id), token.as_bytes());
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

    /// Checks the call, runs its lookups and renders its preview.
    async fn prepare<'r>(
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

    async fn repeated(&self, org: &OrgName, id: CallId) -> Result<Call> {
        with_token(org, &self.load(org, id).await?)
    }
}

/// The call as a dispatch answers it: with its token, while that is good for something.
fn with_token(org: &OrgName, loaded: &Loaded) -> Result<Call> {
    let mut call = loaded.call.clone();
    if let (Status::Pending, Some(confirmation), Some(row), Some(key)) =
        (call.status, &mut call.confirmation, &loaded.row, &loaded.key)
    {
        confirmation.token = Some(key.key.open_text(&token_place(org, &row.id), &row.token)?);
    }
    Ok(call)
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
