//! A dispatch: checks it, then runs a read or hands a write to the confirmation.

use std::{sync::Arc, time::Instant};

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Gate, Seat, Seating, Ticket, outcome};
use crate::{
    journal::{Body, Plain},
    model::{
        AgentName, Allowed, Call, CallId, CaseName, Code, Error, Failure, FailureCode, Input, Json,
        Label, Policy, Result, RunName, UserId, may,
    },
    telemetry::metrics,
    tool::{Context, Registry, Tool},
};

/// A request to call one tool.
#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Dispatch {
    /// The tool's name.
    pub tool: String,
    /// An object, or a string that holds one. Absent, `null` and `""` mean `{}`.
    pub input: Option<Json>,
    /// The person the agent acts for. A service must name one.
    pub user: Option<UserId>,
    /// Limits the call to this agent's tools.
    pub agent: Option<AgentName>,
    /// The conversation or job. Without one, the call is a run of its own.
    pub run: Option<RunName>,
    /// The business matter. A run's first record fixes it.
    pub case: Option<CaseName>,
    /// The orchestrator's step, recorded in the clear.
    pub step: Option<Label>,
    /// The orchestrator's phase, recorded in the clear.
    pub phase: Option<Label>,
    /// The epoch that the orchestrator believes the run to be in.
    pub epoch: Option<u32>,
    /// Makes a repeat give the same call, if it needs confirmation.
    pub idempotency_key: Option<String>,
    /// The token of the pending call that this approves, if the credential may decide it.
    pub confirmation: Option<String>,
    #[serde(skip)]
    pub traceparent: Option<String>,
    /// The caller has no idempotency keys: an identical call is the same call until its outcome has
    /// been given to this caller, by a dispatch or through [`Gate::collect`].
    #[serde(skip)]
    pub collecting: bool,
}

/// A dispatch that has been accepted and seated.
pub(super) struct Request {
    pub who: Allowed<may::Orchestrate>,
    pub seat: Seat,
    pub context: Context,
    pub registry: Arc<Registry>,
    /// The name that was asked for, and its tool if this caller has one.
    pub name: String,
    pub tool: Option<Arc<Tool>>,
    pub input: Result<Input, Failure>,
    pub idempotency_key: Option<String>,
    pub confirmation: Option<String>,
    pub collecting: bool,
    pub ticket: Option<Ticket>,
}

/// A call that nothing stands in the way of, but perhaps an approval.
pub(super) struct Vetted<'a> {
    pub tool: &'a Tool,
    pub input: &'a Input,
    pub policy: Policy,
}

/// The record of why a call does not go on.
pub(super) type Refusal = Box<Body<Plain>>;

impl Gate {
    /// What the model got wrong is a failed call. An error means that the request was not taken.
    pub async fn dispatch(
        self: &Arc<Self>,
        who: &Allowed<may::Orchestrate>,
        dispatch: Dispatch,
    ) -> Result<Call> {
        self.limits.check_name("idempotencyKey", dispatch.idempotency_key.as_deref())?;
        if dispatch.idempotency_key.as_deref() == Some("") {
            return Err(Error::new(
                Code::InvalidRequest,
                "`idempotencyKey` is empty. Give one, or leave it out.",
            ));
        }
        self.capacity.pace(who)?;
        let registry = self.registry();
        let upstream = registry.get(&who.org, &dispatch.tool).and_then(|tool| tool.upstream());
        let ticket = self.capacity.hold_call(&who.org, upstream, dispatch.input.as_ref())?;
        let (gate, who) = (self.clone(), who.clone());
        self.detached(async move {
            let began = Instant::now();
            let mut request = gate.request(who, dispatch, registry, ticket).await?;
            let call = match &request.tool {
                Some(tool) if !tool.needs_confirmation() => gate.read(&request).await?,
                // Boxed, so that a read's task does not carry room for a write's.
                _ => Box::pin(gate.confirm(&mut request)).await?,
            };
            if call.id == request.context.call && !call.status.is_open() {
                metrics::call_finished(
                    request.tool.as_deref().map(Tool::name),
                    call.status,
                    Some(began.elapsed()),
                );
            }
            Ok(call)
        })
        .await
    }

    async fn request(
        &self,
        who: Allowed<may::Orchestrate>,
        dispatch: Dispatch,
        registry: Arc<Registry>,
        ticket: Ticket,
    ) -> Result<Request> {
        let Dispatch { tool: name, input, user, agent, run, case, step, phase, epoch, .. } =
            dispatch;
        let call = CallId::generate();
        let (fresh, run) = (run.is_none(), run.unwrap_or_else(|| call.into()));
        let seat =
            self.seat(&who, Seating { user, agent, run, fresh, case, epoch, step, phase }).await?;
        let context = Context {
            call,
            org: seat.org.clone(),
            user: seat.user().clone(),
            agent: seat.agent.clone(),
            run: seat.place.run.clone(),
            case: seat.place.case.clone(),
            traceparent: dispatch.traceparent,
        };
        Ok(Request {
            tool: registry
                .get(&seat.org, &name)
                .filter(|_| seat.view.offers(seat.agent.as_ref(), &name))
                .cloned(),
            input: self.parse(input.as_ref()),
            idempotency_key: dispatch.idempotency_key,
            confirmation: dispatch.confirmation,
            collecting: dispatch.collecting,
            ticket: Some(ticket),
            who,
            seat,
            context,
            registry,
            name,
        })
    }

    pub(super) fn parse(&self, input: Option<&Json>) -> Result<Input, Failure> {
        Input::parse(input, self.limits.json_depth).map_err(|why| {
            Failure::permanent(
                FailureCode::InvalidInput,
                format!("{why} Correct it and call again."),
            )
        })
    }
}

impl Request {
    pub(super) fn vet(&self) -> Result<Vetted<'_>, Refusal> {
        let Some(tool) = self.tool.as_deref() else {
            let message = format!(
                "There is no tool `{:.64}` here. Use one of the tools that you were given.",
                self.name
            );
            return Err(outcome::refused(
                None,
                Failure::permanent(FailureCode::Unavailable, message),
            )
            .into());
        };
        if let Some(budget) = self.seat.spent_budget {
            return Err(Body::BudgetRefused {
                tool: tool.name().clone(),
                effect: tool.effect(),
                budget,
            }
            .into());
        }
        vet(&self.seat, &self.context, tool, &self.input)
    }
}

/// Checks a call against its tool's schema, the halts and the rules.
pub(super) fn vet<'a>(
    seat: &Seat,
    context: &Context,
    tool: &'a Tool,
    input: &'a Result<Input, Failure>,
) -> Result<Vetted<'a>, Refusal> {
    if seat.view.is_halted(tool.name(), tool.effect()) {
        let message = format!(
            "An operator has halted `{}`. Nothing was changed. Tell the user, and try later.",
            tool.name()
        );
        return Err(
            outcome::stopped(tool, Failure::transient(FailureCode::Unavailable, message)).into()
        );
    }
    let refused = |failure| outcome::refused(Some(tool), failure);
    let input = input.as_ref().map_err(|failure| refused(failure.clone()))?;
    tool.validate(input).map_err(refused)?;
    let policy = tool.judge(context, input).map_err(|failure| outcome::stopped(tool, failure))?;
    Ok(Vetted { tool, input, policy })
}
