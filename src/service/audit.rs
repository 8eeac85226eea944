//! Reading the journal: sealed for auditors, and opened for an admin who has said why.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::time::{Instant, timeout_at};
use utoipa::{IntoParams, ToSchema};

use super::Services;
use crate::{
    journal::{Body, Opened, Record, Sealed},
    ledger::commands::RecordAboutOrg,
    model::{
        Allowed, CallId, CaseName, Code, Error, Json, Page, Paging, Result, RunName, UserId, may,
    },
    store::{RecordFilter, StoredRecord},
};

/// Which records to list.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct JournalQuery {
    run: Option<RunName>,
    case: Option<CaseName>,
    call: Option<CallId>,
    /// A kind of record, such as `EffectDone`.
    kind: Option<String>,
}

/// What to open, and why. Name exactly one of `run`, `case`, `call` and `user`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    run: Option<RunName>,
    case: Option<CaseName>,
    call: Option<CallId>,
    user: Option<UserId>,
    /// It is recorded, sealed, before anything is shown.
    reason: String,
}

/// A record with its payloads opened.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OpenedRecord {
    #[serde(flatten)]
    record: Record<Opened>,
    /// The user whose data it is. The record itself does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    on_behalf_of: Option<UserId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    erased: Vec<&'static str>,
}

/// Refuses an empty reason.
pub(super) fn stated(reason: String) -> Result<String> {
    if reason.trim().is_empty() {
        return Err(Error::new(
            Code::InvalidRequest,
            "`reason` is empty. Say why: it goes on record.",
        ));
    }
    Ok(reason)
}

impl Services {
    /// A page of records as they are stored. If there are none, waits up to `wait` for one.
    pub async fn journal(
        &self,
        who: &Allowed<may::Audit>,
        query: JournalQuery,
        paging: &Paging,
        wait: Duration,
    ) -> Result<Page<Json>> {
        let known = |kind: String| {
            let known = Body::<Sealed>::KINDS.iter().copied().find(|known| *known == kind);
            known.ok_or_else(|| {
                Error::new(
                    Code::InvalidRequest,
                    format!("`kind` is one of {}.", Body::<Sealed>::KINDS.join(", ")),
                )
            })
        };
        let JournalQuery { run, case, call, kind } = query;
        let filter =
            RecordFilter { run, case, call, kind: kind.map(known).transpose()?, subject: None };
        let until = Instant::now() + wait;
        let mut changes = (!wait.is_zero()).then(|| self.store.feed().records(&who.org));
        loop {
            let page = self.store.records(&who.org, &filter, paging).await?;
            let waits =
                page.items.is_empty() && Instant::now() < until && !self.stopping.is_cancelled();
            let Some(changes) = changes.as_mut().filter(|_| waits) else {
                return page.try_map(StoredRecord::json);
            };
            self.stopping.run_until_cancelled(timeout_at(until, changes.changed())).await;
        }
    }

    /// A page of one run's sealed records, each with whether its payloads are erased.
    pub async fn timeline(
        &self,
        who: &Allowed<may::SeeTimeline>,
        run: RunName,
        paging: &Paging,
    ) -> Result<Page<(Record<Sealed>, bool)>> {
        if run.is_org() {
            who.also::<may::Audit>()?;
        }
        let filter = RecordFilter { run: Some(run), ..RecordFilter::default() };
        let page = self.store.records(&who.org, &filter, paging).await?;
        page.try_map(|stored| Ok((stored.parse()?, stored.erased)))
    }

    pub async fn open_journal(
        &self,
        who: &Allowed<may::Administer>,
        opening: Opening,
        paging: &Paging,
    ) -> Result<Page<OpenedRecord>> {
        let (org, Opening { run, case, call, user, reason }) = (&who.org, opening);
        let named = [run.is_some(), case.is_some(), call.is_some(), user.is_some()];
        if named.into_iter().filter(|named| *named).count() != 1 {
            return Err(Error::new(
                Code::InvalidRequest,
                "Name exactly one of `run`, `case`, `call` and `user`.",
            ));
        }
        paging.read::<i64>()?;
        let subject = match &user {
            Some(user) => self.keyring.find_subject(org, user).await?,
            None => None,
        };
        // The org's key outlives an erasure, so the record names a user only by their subject.
        let selection =
            Json::of(&json!({ "run": run, "case": case, "call": call, "subject": subject }));
        let record =
            self.seal_for_org(org, Body::BreakGlass { selection, reason: stated(reason)? }).await?;
        self.ledger
            .submit_as(org, who.key, RecordAboutOrg { actor: who.signature(), record })
            .await?;
        if user.is_some() && subject.is_none() {
            return Ok(Page::empty());
        }

        let page = self
            .store
            .records(org, &RecordFilter { run, case, call, kind: None, subject }, paging)
            .await?;
        let (version, ids): (_, Vec<_>) = (
            self.store.view(org).await?.version,
            page.items.iter().filter_map(StoredRecord::living_key).collect(),
        );
        let (keys, org_key) =
            (self.keyring.data_keys(org, version, ids).await?, self.keyring.org_key(org).await?);
        let open = |stored: &StoredRecord| {
            let data = stored.living_key().and_then(|id| keys.get(&id));
            let key = match stored.key {
                Some(_) => data.map(|data| &data.key),
                None => Some(&*org_key),
            };
            let (record, erased) = stored.parse()?.open(key)?;
            Ok(OpenedRecord { record, on_behalf_of: data.map(|data| data.user.clone()), erased })
        };
        page.try_map(open)
    }
}
