//! A pending call's token: making it, showing it again, and a dispatch that brings it back.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use super::{Gate, Seat, dispatch::Request, load::Loaded, vote::Vote};
use crate::{
    keyring::Envelope,
    ledger::{CallRow, commands::Repeat},
    model::{Call, CallId, Code, Digest, OrgName, Result, Status, Verdict},
};

fn token_place<'a>(org: &'a OrgName, call: &'a CallId) -> [&'a [u8]; 3] {
    [b"token", org.as_bytes(), call.0.as_bytes()]
}

/// A new token for `call`, and the same sealed for repeats.
pub(super) fn generate(seat: &Seat, call: CallId) -> (String, Envelope) {
    let token = BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>());
    let sealed = seat.keys.data.key.seal(&token_place(&seat.org, &call), token.as_bytes());
    (token, sealed)
}

impl Gate {
    /// The call that the dispatch's token fits, approved if this credential may decide it.
    pub(super) async fn by_token(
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

    pub(super) async fn repeated(&self, org: &OrgName, id: CallId) -> Result<Call> {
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
