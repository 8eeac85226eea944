//! What a replica caches of an org, under a lease.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Instant,
};

use arc_swap::ArcSwapOption;
use parking_lot::RwLock;
use sqlx::{query, types::Json};

use super::Store;
use crate::{
    ledger::{AgentRow, HaltRow, LEASE},
    model::{AgentName, Effect, Error, OrgName, Result, ToolName},
};

/// An org's halts and agents. Whatever else is cached about it is tagged with `version`.
pub struct OrgView {
    pub version: u64,
    pub halts: Vec<HaltRow>,
    pub agents: BTreeMap<AgentName, Vec<ToolName>>,
}

impl OrgView {
    pub fn is_halted(&self, tool: &ToolName, effect: Effect) -> bool {
        self.halts.iter().any(|halt| halt.tool.covers(tool, effect))
    }

    /// Whether `agent` may use `tool`. With no agent there is no such limit.
    pub fn offers(&self, agent: Option<&AgentName>, tool: &str) -> bool {
        agent.is_none_or(|agent| {
            self.agents.get(agent).is_some_and(|tools| tools.iter().any(|name| **name == *tool))
        })
    }
}

#[derive(Default)]
pub(super) struct Views(RwLock<HashMap<OrgName, Arc<Slot>>>);

#[derive(Default)]
struct Slot {
    /// The view, and a moment before its version was read.
    leased: ArcSwapOption<(Arc<OrgView>, Instant)>,
    /// Held while renewing. It keeps the last failure, which those who waited for it share.
    renewing: tokio::sync::Mutex<Option<(Instant, Error)>>,
}

impl Slot {
    /// The view, if it may be used for a request that began at `asked`.
    fn valid(&self, asked: Instant) -> Option<Arc<OrgView>> {
        self.leased
            .load()
            .as_deref()
            .filter(|(_, read)| asked < *read + LEASE)
            .map(|(view, _)| view.clone())
    }
}

impl Store {
    /// The org's view, no older than the lease.
    pub async fn view(&self, org: &OrgName) -> Result<Arc<OrgView>> {
        let asked = Instant::now();
        if let Some(view) = self.views.0.read().get(org).and_then(|slot| slot.valid(asked)) {
            return Ok(view);
        }
        let slot = self.views.0.write().entry(org.clone()).or_default().clone();
        let mut failure = slot.renewing.lock().await;
        if let Some(view) = slot.valid(asked) {
            return Ok(view);
        }
        if let Some((_, error)) = failure.as_ref().filter(|(at, _)| *at > asked) {
            return Err(error.clone());
        }
        let last = slot.leased.load_full().map(|leased| leased.0.clone());
        // A commit reads the version too, so an org that is being written to needs no query.
        if let (Some(view), Some((version, read))) = (&last, self.ledger.seen_version(org))
            && (view.version == version && asked < read + LEASE)
        {
            slot.leased.store(Some(Arc::new((view.clone(), read))));
            return Ok(view.clone());
        }
        let read = Instant::now();
        let view = self
            .renew(org, last)
            .await
            .inspect_err(|error| *failure = Some((Instant::now(), error.clone())))?;
        slot.leased.store(Some(Arc::new((view.clone(), read))));
        Ok(view)
    }

    async fn renew(&self, org: &OrgName, last: Option<Arc<OrgView>>) -> Result<Arc<OrgView>> {
        if let Some(last) = last {
            let version = self
                .db
                .optional::<(i64,)>(query("SELECT version FROM orgs WHERE org = $1").bind(org))
                .await?;
            if version == Some((last.version.cast_signed(),)) {
                return Ok(last);
            }
        }
        let select = "SELECT version,
                (SELECT coalesce(json_agg(h ORDER BY tool), '[]') FROM halts h WHERE org = $1),
                (SELECT coalesce(json_agg(a), '[]') FROM agents a WHERE org = $1)
            FROM orgs WHERE org = $1";
        let (version, Json(halts), Json(agents)): (i64, _, Json<Vec<AgentRow>>) = self
            .db
            .optional(query(select).bind(org))
            .await?
            .ok_or_else(|| Error::not_found("org"))?;
        let agents = agents.into_iter().map(|agent| (agent.name, agent.tools)).collect();
        Ok(Arc::new(OrgView { version: version.cast_unsigned(), halts, agents }))
    }
}
