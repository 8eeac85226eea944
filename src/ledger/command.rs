//! What the writer knows of a command.

use std::time::{Instant, SystemTime};

use tokio::sync::oneshot;

use super::{
    change::Changes,
    state::{Need, State},
};
use crate::{
    model::{Code, CredentialId, Error, Result, Status, Timestamp, ToolName},
    telemetry::metrics,
};

/// A change of state. It carries, sealed, every record that it might write. If it changes a run it
/// must add a record to that run, which is how other replicas find out.
pub trait Command: Send + Sync + 'static {
    type Output: Send + Sync + 'static;

    /// Names everything that `apply` reads.
    fn needs(&self, needs: &mut Vec<Need>);

    /// Decides. It may run more than once, so it has no effect but `out`, which a refusal discards.
    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<Self::Output>;

    /// About how many bytes of payload it carries.
    fn bytes(&self) -> usize {
        0
    }
}

/// The output of a command whose commit was acknowledged.
pub struct Committed<T> {
    pub value: T,
    /// The time on its records.
    pub at: Timestamp,
    pub(super) since: (Instant, SystemTime),
    pub(super) outdates_caches: bool,
}

/// A command of any type, with whoever awaits it.
pub(super) trait Job: Send + Sync {
    fn needs(&self, needs: &mut Vec<Need>);
    fn bytes(&self) -> usize;
    /// Applies the command and keeps its answer. Tells whether `out` stands.
    fn apply(&mut self, state: &State, now: Timestamp, out: &mut Changes) -> bool;
    fn reply(self: Box<Self>, commit: Result<(Instant, SystemTime)>);
}

type Answer<C> = Result<Committed<<C as Command>::Output>>;

pub(super) struct Pending<C: Command> {
    command: C,
    applied: Option<Result<(C::Output, Timestamp, bool)>>,
    ended: Vec<(ToolName, Status)>,
    reply: oneshot::Sender<Answer<C>>,
}

impl<C: Command> Pending<C> {
    pub(super) fn new(command: C) -> (Box<Self>, oneshot::Receiver<Answer<C>>) {
        let (reply, answer) = oneshot::channel();
        (Box::new(Self { command, applied: None, ended: Vec::new(), reply }), answer)
    }
}

impl<C: Command> Job for Pending<C> {
    fn needs(&self, needs: &mut Vec<Need>) {
        self.command.needs(needs);
    }

    fn bytes(&self) -> usize {
        self.command.bytes()
    }

    fn apply(&mut self, state: &State, now: Timestamp, out: &mut Changes) -> bool {
        let applied =
            self.command.apply(state, now, out).map(|value| (value, now, out.outdates_caches()));
        self.ended = std::mem::take(&mut out.ended);
        self.applied.insert(applied).is_ok()
    }

    fn reply(self: Box<Self>, commit: Result<(Instant, SystemTime)>) {
        let Self { applied, ended, reply, .. } = *self;
        let answer = commit.and_then(|since| {
            let (value, at, outdates_caches) =
                applied.unwrap_or_else(|| Err(Error::internal("a command was never applied")))?;
            for (tool, status) in &ended {
                metrics::call_finished(Some(tool), *status, None);
            }
            Ok(Committed { value, at, since, outdates_caches })
        });
        reply.send(answer).ok();
    }
}

/// A command that stands only while the API key behind it does.
pub(super) struct Checked<C> {
    pub key: Option<CredentialId>,
    pub command: C,
}

impl<C: Command> Command for Checked<C> {
    type Output = C::Output;

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend(self.key.map(Need::Credential));
        self.command.needs(needs);
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<C::Output> {
        if self.key.is_some_and(|key| !state.credentials.contains_key(&key)) {
            return Err(Error::new(Code::Unauthenticated, "The API key has been revoked."));
        }
        self.command.apply(state, now, out)
    }

    fn bytes(&self) -> usize {
        self.command.bytes()
    }
}
