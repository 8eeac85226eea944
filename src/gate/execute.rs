//! Runs an approved call, and records what became of it however long that takes.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{sync::oneshot, time::sleep};
use tracing::Instrument;

use super::{
    Gate, Ticket,
    outcome::{self, Outcome},
};
use crate::{
    journal::Scope,
    keyring::DataKey,
    ledger::{
        Committed, Permit,
        commands::{CallRef, Finish, Finished, Start},
    },
    model::{Actor, Call, Code, Error, Input, Json, Result, Status},
    telemetry::metrics,
    tool::{Context, Tool},
};

/// The pause before each retry of an idempotent tool. Each is well within a running call's grace.
const RETRY_AFTER: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(500)];
const RECORD_AGAIN_AFTER: Duration = Duration::from_millis(250);

pub(super) struct Execution {
    pub tool: Arc<Tool>,
    pub context: Context,
    pub input: Input,
    pub args: Json,
    pub key: Arc<DataKey>,
    pub stored: CallRef,
    /// The call as it was when it started.
    pub call: Call,
    /// Whether `call` shows every vote.
    pub current: bool,
    pub ticket: Ticket,
}

/// Whoever awaits the call. They are answered once: early, if the database fails.
struct Caller(Option<oneshot::Sender<Call>>);

impl Caller {
    fn answer(&mut self, call: impl FnOnce() -> Call) {
        if let Some(caller) = self.0.take() {
            caller.send(call()).ok();
        }
    }
}

impl Gate {
    /// Answers with the call once it has run, or as `running` while its outcome cannot be recorded.
    pub(super) async fn execute(
        self: &Arc<Self>,
        execution: Execution,
        permit: Permit,
    ) -> Result<Call> {
        let (caller, answer) = oneshot::channel();
        self.work.spawn(
            self.clone().attempts(execution, permit, Caller(Some(caller))).in_current_span(),
        );
        answer.await.map_err(|_| Error::internal("a write's task panicked"))
    }

    async fn attempts(
        self: Arc<Self>,
        execution: Execution,
        mut permit: Permit,
        mut caller: Caller,
    ) {
        let Execution {
            tool,
            context,
            input,
            args,
            key,
            stored,
            mut call,
            current,
            ticket: _ticket,
        } = execution;
        let seal = |body| Scope { org: &context.org, run: &context.run }.seal(&key.key, body);
        let began = Instant::now();
        let ended = loop {
            let attempt = permit.attempt();
            let result = tool.run(permit, &context, &input).await;
            let worth_retrying = tool.idempotent()
                && result.as_ref().is_err_and(|error| error.in_doubt || error.failure.retryable);
            let pause = RETRY_AFTER.get(usize::from(attempt) - 1).filter(|_| worth_retrying);
            if let Some(pause) = pause {
                sleep(*pause).await;
            }
            let outcome = Outcome::new(&tool, &context, &key.key, attempt, result);
            let finish = Finish {
                call: stored.clone(),
                attempt,
                record: seal(outcome.body.clone()),
                outcome: outcome.status,
                retry: pause.map(|_| Start {
                    record: seal(outcome::started(&tool, attempt + 1, args.clone())),
                    timeout: tool.timeout(),
                }),
            };
            match self.finish(&context, &outcome, finish, || caller.answer(|| call.clone())).await {
                Ok((_, Some(next))) => permit = next,
                Ok((committed, None)) => {
                    break committed.value.plainly.map(|status| (status, committed.at, outcome));
                }
                Err(_) => break None,
            }
        };
        match ended.filter(|_| current) {
            Some((status, at, outcome)) => {
                self.absorb(&mut call, at, &Actor::system(), outcome.body.into(), Some(status))
            }
            None => {
                call = self.load(&context.org, call.id).await.map_or(call, |loaded| loaded.call)
            }
        }
        if call.status == Status::InDoubt {
            tracing::warn!(call = %call.id, tool = %tool.name(), "a write is in doubt");
        }
        metrics::call_finished(Some(tool.name()), call.status, Some(began.elapsed()));
        caller.answer(|| call);
    }

    /// Records an outcome, again and again while the database is away.
    async fn finish(
        &self,
        context: &Context,
        outcome: &Outcome,
        finish: Finish,
        mut delayed: impl FnMut(),
    ) -> Result<(Committed<Finished>, Option<Permit>)> {
        loop {
            let recorded = match self.keep(&context.org, outcome).await {
                Ok(()) => self.ledger.finish(&context.org, finish.clone()).await,
                Err(error) => Err(error),
            };
            match recorded {
                Err(error) if error.code == Code::Unavailable => delayed(),
                recorded => return recorded,
            }
            sleep(RECORD_AGAIN_AFTER).await;
        }
    }
}
