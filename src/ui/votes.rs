//! Which calls a visitor has already approved. It only shapes a page: the ledger counts the votes.

use futures_util::future::try_join_all;

use crate::{
    ledger::Vote,
    model::{Call, CallId, Principal, Result, Status},
    service::Services,
};

/// Those of `calls` that wait although `who` has approved them. Two keys may share a name, so this
/// goes by person and by key.
pub(super) async fn cast_by(
    app: &Services,
    who: &Principal,
    calls: &[Call],
) -> Result<Vec<CallId>> {
    let has_votes = |call: &&Call| {
        call.status == Status::Pending
            && call.confirmation.as_ref().is_some_and(|asked| !asked.decisions.is_empty())
    };
    let ids: Vec<_> = calls.iter().filter(has_votes).map(|call| call.id).collect();
    if ids.is_empty() {
        return Ok(ids);
    }
    let person = match &who.user {
        Some(user) => app.keyring.find_subject(&who.org, user).await?,
        None => None,
    };
    let is_own = |vote: &Vote| {
        (person.is_some() && vote.voter == person) || (who.key.is_some() && vote.key == who.key)
    };
    let rows = ids.into_iter().map(|id| app.store.call_row(&who.org, id));
    let rows = try_join_all(rows).await?.into_iter().flatten();
    Ok(rows.filter(|row| row.votes.iter().any(is_own)).map(|row| row.id).collect())
}
