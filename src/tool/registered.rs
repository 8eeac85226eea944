//! A tool that has passed registration. Its handler is reachable only through `read` and `run`.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::confirm::{Confirm, Lookup};
use super::expression::{Record, Scope};
use super::rule::{self, Rule};
use super::schema::Schema;
use super::{Context, Handler, Invocation, ToolError, contain};
use crate::ledger::{Permit, SEND_WINDOW};
use crate::model::{
    Digest, Effect, Failure, FailureCode, Input, Json, OrgName, Policy, Preview, ToolName,
};

/// A named read or write.
pub struct Tool {
    pub(super) name: ToolName,
    pub(super) description: String,
    pub(super) effect: Effect,
    pub(super) definition: Digest,
    pub(super) schema: Schema,
    pub(super) bind: Record,
    pub(super) timeout: Duration,
    pub(super) max_result_bytes: usize,
    pub(super) idempotent: bool,
    pub(super) orgs: Option<Vec<OrgName>>,
    pub(super) confirm: Option<Confirm>,
    pub(super) rules: Vec<Arc<Rule>>,
    pub(super) upstream: Option<Arc<str>>,
    pub(super) handler: Arc<dyn Handler>,
}

impl Tool {
    pub fn name(&self) -> &ToolName {
        &self.name
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// True of every write, whatever else it holds.
    pub fn needs_confirmation(&self) -> bool {
        self.effect == Effect::Write || self.confirm.is_some()
    }

    pub fn input_schema(&self) -> &Value {
        &self.schema.published
    }

    pub fn max_result_bytes(&self) -> usize {
        self.max_result_bytes
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    pub fn idempotent(&self) -> bool {
        self.idempotent
    }

    pub fn definition(&self) -> Digest {
        self.definition
    }

    pub fn upstream(&self) -> Option<&Arc<str>> {
        self.upstream.as_ref()
    }

    /// See [`Handler::returns_content`].
    pub fn returns_content(&self) -> bool {
        self.handler.returns_content()
    }

    /// See [`Handler::drift`].
    pub async fn drift(&self) -> Option<Failure> {
        self.handler.drift().await
    }

    pub(super) fn exists_for(&self, org: &OrgName) -> bool {
        self.orgs.as_ref().is_none_or(|orgs| orgs.contains(org))
    }

    /// Refuses an input that does not fit the schema, or that the handler could not send.
    pub fn validate(&self, input: &Input) -> Result<(), Failure> {
        self.schema.validate(input)?;
        self.handler.check(input)
    }

    /// The tool's own policy, tightened by its rules. An error is a rule's denial.
    pub fn judge(&self, context: &Context, input: &Input) -> Result<Policy, Failure> {
        let own = self.confirm.as_ref().map(|confirm| confirm.policy).unwrap_or_default();
        rule::judge(&self.rules, own, &self.scope(context, input))
    }

    /// Whether rendering a preview does I/O.
    pub fn has_lookups(&self) -> bool {
        self.confirm.as_ref().is_some_and(Confirm::has_lookups)
    }

    /// What its templates name that no call can give them.
    pub fn unknown_names(&self) -> Vec<String> {
        self.confirm.iter().flat_map(|confirm| confirm.unknown_names(&self.schema.fields)).collect()
    }

    /// The reads whose results [`Tool::render`] needs.
    pub fn lookups(&self, context: &Context, input: &Input) -> Result<Vec<Lookup>, Failure> {
        let scope = self.scope(context, input);
        self.confirm.as_ref().map_or(Ok(Vec::new()), |confirm| confirm.lookups(&scope))
    }

    /// What a person is shown, and for how long they may decide.
    pub async fn render(
        &self,
        context: &Context,
        input: &Input,
        found: &[(String, Json)],
    ) -> Result<(Preview, Duration), Failure> {
        let confirm = self.confirm.as_ref().ok_or_else(|| {
            Failure::permanent(FailureCode::Failed, "This tool asks for no confirmation.")
        })?;
        // Nobody is asked to approve a call that could not be completed.
        self.bound(context, input)?;
        confirm.render(&self.scope(context, input), found, self.timeout).await
    }

    /// Runs a tool that needs no confirmation.
    pub async fn read(&self, context: &Context, input: &Input) -> Result<Json, ToolError> {
        if self.needs_confirmation() {
            return Err(ToolError::forbidden("This tool runs only with an approval."));
        }
        self.invoke(context, input, &self.bound(context, input)?, None).await
    }

    /// Sends one attempt of an approved call.
    pub async fn run(
        &self,
        permit: Permit,
        context: &Context,
        input: &Input,
    ) -> Result<Json, ToolError> {
        self.invoke(context, input, &self.bound(context, input)?, Some(permit)).await
    }

    async fn invoke(
        &self,
        context: &Context,
        input: &Input,
        bound: &Map<String, Value>,
        permit: Option<Permit>,
    ) -> Result<Json, ToolError> {
        // The permit is checked once the timeout is running, so no pause falls between the two.
        let work = || async move {
            if permit.is_some_and(|it| it.call() != context.call || it.age() > SEND_WINDOW) {
                let message = "The call could not be sent in time. Nothing was changed.";
                return Err(ToolError::unavailable(message));
            }
            self.handler.call(Invocation { context, effect: self.effect, input, bound }).await
        };
        contain::run(self.timeout, work).await
    }

    fn bound(&self, context: &Context, input: &Input) -> Result<Map<String, Value>, Failure> {
        self.bind.evaluate(&self.scope(context, input)).map_err(|(_, why)| {
            let message = format!(
                "A value that the service adds to this call could not be worked out: {why}. \
                 Nothing was changed."
            );
            Failure::permanent(FailureCode::Failed, message)
        })
    }

    fn scope<'a>(&'a self, context: &'a Context, input: &'a Input) -> Scope<'a> {
        Scope::new(&self.name, self.effect, context, input)
    }
}
