//! Runs: admission, control and the indexes over them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Services;
use crate::{
    gate::Seating,
    journal::{Body, Draft, Scope},
    ledger::{
        Run, RunState,
        commands::{Admit, Control, ControlRun},
    },
    model::{
        AgentName, Allowed, CaseName, Code, Error, Input, Json, Label, OrgName, Page, Paging,
        Principal, Result, Role, RunName, SubjectId, Timestamp, UserId, may,
    },
    store::RunFilter,
};

/// Begins a run before its first call.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Admission {
    run: RunName,
    user: Option<UserId>,
    /// The agent of every call in the run that names none.
    agent: Option<AgentName>,
    case: Option<CaseName>,
    /// What the run was asked to do. It is sealed.
    input: Option<Json>,
    budget: Option<Budget>,
}

/// How much a run may do.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    /// The calls that it may make in all.
    pub calls: u32,
}

/// A run. Nothing here needs a key to read.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Run)]
pub struct RunEntry {
    pub run: RunName,
    pub case: Option<CaseName>,
    pub agent: Option<AgentName>,
    pub status: RunState,
    /// What it was sealed with, or `cancelled`.
    pub outcome: Option<Label>,
    pub epoch: u32,
    pub budget: Option<Budget>,
    /// The calls that it has made.
    pub calls: u32,
    /// How many records it has.
    pub records: u64,
    pub created_at: Timestamp,
}

impl From<Run> for RunEntry {
    fn from(Run { row, tip }: Run) -> Self {
        Self {
            run: row.run,
            case: row.case_name,
            agent: row.agent,
            status: row.state,
            outcome: row.outcome,
            epoch: row.epoch,
            budget: row.budget.map(|calls| Budget { calls }),
            calls: tip.calls,
            records: tip.seq,
            created_at: row.created_at,
        }
    }
}

/// Which runs to list.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RunQuery {
    outcome: Option<Label>,
    case: Option<CaseName>,
}

/// A change to a run that exists.
pub enum RunControl {
    Seal(Label),
    Cancel(Option<String>),
    TakeOver,
    Budget(u32),
}

impl Services {
    pub async fn admit(
        &self,
        who: &Allowed<may::Orchestrate>,
        admission: Admission,
    ) -> Result<RunEntry> {
        let Admission { run, user, agent, case, input, budget } = admission;
        self.check_payload("input", input.as_ref())?;
        let seating = Seating {
            user,
            agent,
            run: run.clone(),
            fresh: false,
            case,
            epoch: None,
            step: None,
            phase: None,
        };
        let seat = self.gate.seat(who, seating).await?;
        let (agent, budget) = (seat.agent.clone(), budget.map(|budget| budget.calls));
        let bodies = [
            Some(Body::RunAdmitted { agent: agent.clone(), budget, input }),
            Some(Body::IdentityBound { user: seat.user().as_str().to_owned() }),
            seat.place.case.as_ref().map(|_| Body::CaseBound),
        ];
        let records = bodies.into_iter().flatten().map(|body| seat.seal(body)).collect();
        self.ledger
            .submit_as(&who.org, who.key, Admit { place: seat.place, agent, budget, records })
            .await?;
        self.present_run(&who.org, &run).await.map(RunEntry::from)
    }

    /// `user` and `epoch` are what the request names.
    pub async fn control_run(
        &self,
        who: &Allowed<may::Orchestrate>,
        run: RunName,
        (user, epoch): (Option<UserId>, Option<u32>),
        control: RunControl,
    ) -> Result<RunEntry> {
        who.person(user)?;
        let owner = self.owner(who, &[Role::Operator]).await?;
        let control = match control {
            RunControl::Seal(outcome) => Control::Seal(outcome),
            RunControl::Cancel(reason) => self.cancellation(&who.org, &run, reason).await?,
            RunControl::TakeOver => Control::TakeOver,
            RunControl::Budget(calls) => Control::Budget(calls),
        };
        let command = ControlRun { run: run.clone(), owner, epoch, actor: who.actor(), control };
        self.ledger.submit_as(&who.org, who.key, command).await?;
        self.present_run(&who.org, &run).await.map(RunEntry::from)
    }

    /// A reason is the data of the user who began the run. If they have been erased, it is not kept.
    async fn cancellation(
        &self,
        org: &OrgName,
        name: &RunName,
        reason: Option<String>,
    ) -> Result<Control> {
        let run = self.present_run(org, name).await?.row;
        let users = self
            .keyring
            .users(org, run.subject.filter(|_| reason.is_some()).into_iter().collect())
            .await?;
        let Some(user) = users.values().next() else {
            return Ok(Control::Cancel(Draft::new(Body::RunCancelled { reason: None }), None));
        };
        let keys = self
            .keyring
            .user_keys(org, self.store.view(org).await?.version, user, run.case_name.as_ref())
            .await?;
        let record = Scope { org, run: name }.seal(&keys.data.key, Body::RunCancelled { reason });
        Ok(Control::Cancel(record, Some((keys.subject(), keys.data.key.id()))))
    }

    pub async fn run(&self, who: &Allowed<may::SeeRuns>, run: RunName) -> Result<RunEntry> {
        let mut page = self
            .find_runs(
                who,
                RunFilter { run: Some(run), ..RunFilter::default() },
                &Paging::default(),
            )
            .await?;
        page.items.pop().ok_or_else(|| Error::not_found("run"))
    }

    pub async fn runs(
        &self,
        who: &Allowed<may::SeeRuns>,
        query: RunQuery,
        paging: &Paging,
    ) -> Result<Page<RunEntry>> {
        self.find_runs(
            who,
            RunFilter { outcome: query.outcome, case: query.case, ..RunFilter::default() },
            paging,
        )
        .await
    }

    async fn find_runs(
        &self,
        who: &Principal,
        filter: RunFilter,
        paging: &Paging,
    ) -> Result<Page<RunEntry>> {
        let filter = RunFilter {
            subject: self.owner(who, &[Role::Operator, Role::Auditor]).await?,
            ..filter
        };
        Ok(self.store.runs(&who.org, &filter, paging).await?.map(RunEntry::from))
    }

    /// The user whose runs are all that the credential reaches, unless it has one of the `wide` roles.
    async fn owner(&self, who: &Principal, wide: &[Role]) -> Result<Option<SubjectId>> {
        match who.user.as_ref().filter(|_| !who.roles.any(wide)) {
            Some(user) => self.subject(&who.org, user).await.map(Some),
            None => Ok(None),
        }
    }

    /// Holds any JSON to a call's standard, so that whoever opens its record can parse it.
    pub(super) fn check_payload(&self, field: &str, payload: Option<&Json>) -> Result<()> {
        let Some(payload) = payload else { return Ok(()) };
        let object = Json::of(&HashMap::from([(field, payload)]));
        Input::parse(Some(&object), self.settings.limits.json_depth)
            .map(drop)
            .map_err(|why| Error::new(Code::InvalidRequest, format!("`{field}`: {why}")))
    }

    pub(super) async fn present_run(&self, org: &OrgName, run: &RunName) -> Result<Run> {
        self.ledger.run(org, run).await?.ok_or_else(|| Error::not_found("run"))
    }
}
