//! Finds a request's user, run, case and keys.

use std::sync::Arc;

use super::Gate;
use crate::{
    journal::{Body, Draft, Plain, Scope},
    keyring::UserKeys,
    ledger::{Run, commands::Place},
    model::{
        AgentName, CallId, CaseName, Label, OrgName, Principal, Result, Role, RunName, UserId,
    },
    store::OrgView,
};

/// What a request says about where it belongs.
pub struct Seating {
    pub user: Option<UserId>,
    pub agent: Option<AgentName>,
    pub run: RunName,
    /// See [`Place::fresh`].
    pub fresh: bool,
    pub case: Option<CaseName>,
    pub epoch: Option<u32>,
    pub step: Option<Label>,
    pub phase: Option<Label>,
}

/// A user in a run, with the keys to seal for it.
#[derive(Clone)]
pub struct Seat {
    pub org: OrgName,
    pub agent: Option<AgentName>,
    pub place: Place,
    pub(super) keys: Arc<UserKeys>,
    pub(super) view: Arc<OrgView>,
    /// Whether the run has a budget.
    pub(super) budgeted: bool,
    /// The run's budget, if it is used up.
    pub(super) spent_budget: Option<u32>,
}

impl Seat {
    pub fn user(&self) -> &UserId {
        &self.keys.data.user
    }

    pub fn seal(&self, body: Body<Plain>) -> Draft {
        Scope { org: &self.org, run: &self.place.run }.seal(&self.keys.data.key, body)
    }

    /// The same user and case, in a new run that holds only `call`.
    pub(super) fn apart(&self, call: CallId) -> Self {
        let place = Place { run: call.into(), fresh: true, epoch: None, ..self.place.clone() };
        Self { place, ..self.clone() }
    }
}

impl Gate {
    /// Refuses early what the run is known not to take. The ledger checks again as it commits.
    pub async fn seat(&self, who: &Principal, seating: Seating) -> Result<Seat> {
        let Seating { user, agent, run: name, fresh, case, epoch, step, phase } = seating;
        let (org, user, agent) = (&who.org, who.acting_as(user)?, who.agent_for(agent)?);
        self.limits.check_name("user", Some(user.as_str()))?;
        self.limits.check_name("run", Some(name.as_str()).filter(|_| !fresh))?;
        self.limits.check_name("case", case.as_deref())?;

        // What is remembered may be stale, so it is trusted only to let a request through.
        let passes = |run: &Run| {
            run.spent_budget().is_none() && epoch.is_none_or(|epoch| epoch == run.row.epoch)
        };
        let run = match self.ledger.remembered_run(org, &name).filter(passes) {
            None if !fresh => self.ledger.run(org, &name).await?,
            remembered => remembered,
        };
        let case = case.or_else(|| run.as_ref()?.row.case_name.clone());
        let view = self.store.view(org).await?;
        let keys = self.keyring.user_keys(org, view.version, &user, case.as_ref()).await?;
        let place = Place {
            run: name,
            fresh,
            case,
            epoch,
            subject: keys.subject(),
            key: keys.data.key.id(),
            own_runs_only: who.user.is_some() && !who.roles.has(Role::Operator),
            actor: who.actor(),
            step,
            phase,
        };
        place.fits(run.as_ref().map(|run| &run.row))?;
        let spent_budget = run.as_ref().and_then(Run::spent_budget);
        Ok(Seat {
            org: org.clone(),
            budgeted: run.as_ref().is_some_and(|run| run.row.budget.is_some()),
            agent: agent.or_else(|| run?.row.agent),
            place,
            keys,
            view,
            spent_budget,
        })
    }
}
