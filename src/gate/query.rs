//! Reading calls: one, its result, or a page.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, timeout_at};
use utoipa::IntoParams;

use super::{Gate, access, load::Loaded, outcome::blob_place};
use crate::{
    keyring::DoesNotOpen,
    model::{
        Allowed, Approvers, Call, CallId, CaseName, Code, Error, Json, OrgName, Page, Paging,
        Principal, Result, Role, RunName, Status, ToolName, UserId, may,
    },
    store::{CallFilter, Decidable},
};

const READ_POLL: Duration = Duration::from_millis(100);

/// Which calls to list.
#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CallQuery {
    pub status: Option<Status>,
    pub user: Option<UserId>,
    pub run: Option<RunName>,
    pub case: Option<CaseName>,
    pub tool: Option<ToolName>,
}

impl Gate {
    /// The call, once it is no longer open or `wait` has passed. Waiting holds no connection.
    pub async fn call(
        &self,
        who: &Allowed<may::SeeCalls>,
        id: CallId,
        wait: Duration,
    ) -> Result<Call> {
        let until = Instant::now() + wait;
        let mut changes = (!wait.is_zero()).then(|| self.store.feed().call(&who.org, id));
        loop {
            // Boxed, so that thousands of waiters do not each keep room for a load.
            let (call, confirmed) = Box::pin(self.load_visible(who, id))
                .await
                .map(|loaded| (loaded.call, loaded.row.is_some()))?;
            let waits =
                call.status.is_open() && Instant::now() < until && !self.stopping.is_cancelled();
            let Some(changes) = changes.as_mut().filter(|_| waits) else { return Ok(call) };
            drop(call);
            // The feed does not follow reads. Only one in a run with a budget is ever seen running.
            let until = if confirmed { until } else { until.min(Instant::now() + READ_POLL) };
            self.stopping.run_until_cancelled(timeout_at(until, changes.changed())).await;
        }
    }

    /// A call for the service's own use, with no credential to check.
    pub async fn call_unchecked(&self, org: &OrgName, id: CallId) -> Result<Call> {
        Ok(self.load(org, id).await?.call)
    }

    /// The whole result of a call that succeeded.
    pub async fn result(&self, who: &Allowed<may::SeeCalls>, id: CallId) -> Result<Json> {
        let Loaded { call, key, withheld, .. } = self.load_visible(who, id).await?;
        let key = key.ok_or_else(|| Error::new(Code::Gone, "The call's data has been erased."))?;
        let Some(digest) = withheld else {
            if call.truncated == Some(true) {
                let detail = "The write happened, but its result was too long to read or broke off, so it was not kept.";
                return Err(Error::new(Code::Gone, detail));
            }
            return call.data.ok_or_else(|| {
                Error::new(
                    Code::NoResult,
                    format!("The call is `{}`, so it has no result.", call.status),
                )
            });
        };
        let blob = self.store.blob(&who.org, digest).await?;
        let blob = blob.ok_or_else(|| {
            Error::new(Code::Gone, "The withheld result has expired (limits.withheld_ttl).")
        })?;
        Ok(Json::parse(key.key.open_text(&blob_place(&who.org, &id), &blob)?)
            .map_err(|_| DoesNotOpen)?)
    }

    /// The calls that needed confirmation and are within the credential's reach.
    pub async fn calls(
        &self,
        who: &Allowed<may::SeeCalls>,
        query: CallQuery,
        paging: &Paging,
    ) -> Result<Page<Call>> {
        self.list(who, query, None, paging).await
    }

    /// The pending calls that the credential may decide, oldest first.
    pub async fn approvals(
        &self,
        who: &Allowed<may::Decide>,
        query: CallQuery,
        paging: &Paging,
    ) -> Result<Page<Call>> {
        if query.status.is_some_and(|status| status != Status::Pending) {
            return Ok(Page::empty());
        }
        let person = match &who.user {
            Some(user) => self.keyring.find_subject(&who.org, user).await?,
            None => None,
        };
        let [own, others] = [true, false].map(|own| {
            Approvers::ALL.into_iter().filter(|it| access::may_decide(who, own, *it)).collect()
        });
        let query = CallQuery { status: Some(Status::Pending), ..query };
        let mut page =
            self.list(who, query, Some(Decidable { person, own, others }), paging).await?;
        // The store goes by the policy that a call was issued under, which may have been tightened.
        page.items.retain(|call| {
            let now = call.confirmation.as_ref();
            now.is_some_and(|now| access::may_decide(who, is_own(who, call), now.approvers))
        });
        Ok(page)
    }

    /// A call that needs confirmation, whatever its status.
    pub async fn approval(&self, who: &Allowed<may::Decide>, id: CallId) -> Result<Call> {
        let loaded = self.load_visible(who, id).await?;
        loaded.row.map(|_| loaded.call).ok_or_else(|| Error::not_found("approval"))
    }

    /// Whether the credential's own person may decide `call` as it stands.
    pub fn may_decide(who: &Principal, call: &Call) -> bool {
        let approvers = call.confirmation.as_ref().map(|confirmation| confirmation.approvers);
        let may = |approvers| access::capacity(who, is_own(who, call), approvers).is_some();
        call.status == Status::Pending && approvers.is_some_and(may)
    }

    async fn list(
        &self,
        who: &Principal,
        query: CallQuery,
        decidable: Option<Decidable>,
        paging: &Paging,
    ) -> Result<Page<Call>> {
        let CallQuery { status, user, run, case, tool } = query;
        paging.read::<CallId>()?;
        let own = who.user.as_ref().filter(|_| !who.roles.has(Role::Operator));
        let subject = match (own, &user) {
            (Some(own), Some(named)) if own != named => return Ok(Page::empty()),
            (Some(user), _) | (_, Some(user)) => {
                match self.keyring.find_subject(&who.org, user).await? {
                    None => return Ok(Page::empty()),
                    subject => subject,
                }
            }
            (None, None) => None,
        };
        let view = self.store.view(&who.org).await?;
        let among =
            who.agent.as_ref().map(|agent| view.agents.get(agent).cloned().unwrap_or_default());
        let filter = CallFilter { status, subject, run, case, tool, among, decidable };
        let Page { items, next } = self.store.find_calls(&who.org, &filter, paging).await?;
        let calls = self.open(&who.org, items).await?;
        Ok(Page { items: calls.into_iter().map(|loaded| loaded.call).collect(), next })
    }
}

fn is_own(who: &Principal, call: &Call) -> bool {
    who.user.is_some() && who.user == call.user
}
