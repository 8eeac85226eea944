//! The emergency stop. Setting or lifting one answers once it binds every replica.

use super::Services;
use crate::{
    journal::Body,
    ledger::{HaltRow, commands::SetHalt},
    model::{Allowed, Error, HaltTarget, Page, Paging, Result, may},
};

impl Services {
    /// A name that no tool has is refused, so a typo never looks like a stop.
    pub async fn halt(
        &self,
        who: &Allowed<may::Operate>,
        tool: HaltTarget,
        reason: Option<String>,
    ) -> Result<HaltRow> {
        if &*tool != "*" && self.gate.registry().get(&who.org, &tool).is_none() {
            return Err(Error::not_found("tool"));
        }
        let record =
            self.seal_for_org(&who.org, Body::HaltSet { tool: tool.clone(), reason }).await?;
        let halt = SetHalt { actor: who.signature(), tool, record: Some(record) };
        Ok(self.ledger.submit_as(&who.org, who.key, halt).await?.value)
    }

    pub async fn lift_halt(&self, who: &Allowed<may::Operate>, tool: HaltTarget) -> Result<()> {
        self.ledger
            .submit_as(&who.org, who.key, SetHalt { actor: who.signature(), tool, record: None })
            .await
            .map(drop)
    }

    pub async fn halts(
        &self,
        who: &Allowed<may::Operate>,
        paging: &Paging,
    ) -> Result<Page<HaltRow>> {
        let (limit, after) = paging.read::<HaltTarget>()?;
        let view = self.store.view(&who.org).await?;
        let halts =
            view.halts.iter().filter(|halt| Some(&halt.tool) > after.as_ref()).cloned().collect();
        Ok(Page::cut(halts, limit, |halt| halt.tool.clone()))
    }
}
