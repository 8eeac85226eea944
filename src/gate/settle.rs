//! Ending a call without running it: cancelling, reconciling and sweeping.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Gate, load::Loaded, vote::not_pending};
use crate::{
    journal::{Body, Disposition, Scope},
    ledger::commands::{CallRef, Cancel, Collect, Reconcile, Sweep},
    model::{Allowed, Call, CallId, Code, Error, Json, OrgName, Principal, Result, may},
};

/// What an operator, or a probe, found out about a write in doubt.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    pub disposition: Disposition,
    /// The result of a write that landed.
    pub output: Option<Json>,
    /// How it was found out.
    pub detail: Option<String>,
}

impl Gate {
    /// Withdraws a pending call.
    pub async fn cancel(&self, who: &Allowed<may::Orchestrate>, id: CallId) -> Result<Call> {
        let Loaded { call, row, .. } = self.load_visible(who, id).await?;
        let Some(row) = row else { return Err(not_pending(&call)) };
        let cancel = Cancel { call: (&row).into(), actor: who.actor() };
        let moved = self.ledger.submit_as(&who.org, who.key, cancel).await?.value;
        self.after(&who.org, id, moved.was_pending).await
    }

    pub async fn reconcile(
        &self,
        who: &Allowed<may::Operate>,
        id: CallId,
        finding: Finding,
    ) -> Result<Call> {
        let Loaded { row: Some(row), key: Some(key), .. } = self.load_visible(who, id).await?
        else {
            return Err(Error::new(Code::NotInDoubt, "Only a write in doubt can be reconciled."));
        };
        let Finding { disposition, output, detail } = finding;
        let output = output.map(|output| Json::from_body(output.as_str().as_bytes()));
        if let (Some(output), Some(tool)) = (&output, self.registry().get(&who.org, &row.tool))
            && output.as_str().len() > tool.max_result_bytes()
        {
            let detail = format!(
                "`output` is over this tool's max_result_bytes of {}.",
                tool.max_result_bytes()
            );
            return Err(Error::new(Code::InvalidRequest, detail));
        }
        let record = Scope { org: &who.org, run: &row.run }
            .seal(&key.key, Body::EffectReconciled { disposition, output, detail });
        let reconcile =
            Reconcile { call: (&row).into(), actor: who.signature(), disposition, record };
        self.ledger.submit_as(&who.org, who.key, reconcile).await?;
        Ok(self.load(&who.org, id).await?.call)
    }

    /// Notes that a collecting caller is being given this call, if it has its outcome.
    pub async fn collect(&self, who: &Principal, call: &Call) -> Result<()> {
        if !call.status.is_unsettled() {
            self.ledger.submit(&who.org, Collect(call.id)).await?;
        }
        Ok(())
    }

    /// Ends every call whose time is up or, with `expire_all`, every pending call. Tells how many.
    pub async fn sweep(&self, expire_all: bool) -> Result<usize> {
        let mut swept = 0;
        loop {
            let mut by_org = HashMap::<OrgName, Vec<CallRef>>::new();
            for (org, call) in self.store.overdue_calls(expire_all).await? {
                by_org.entry(org).or_default().push(call);
            }
            let before = swept;
            for (org, calls) in by_org {
                swept += self.ledger.submit(&org, Sweep { calls, expire_all }).await?.value;
            }
            if swept == before && (!expire_all || self.store.overdue_calls(true).await?.is_empty())
            {
                return Ok(swept);
            }
        }
    }
}
