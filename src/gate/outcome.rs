//! Turns what a tool returned, or why it was refused, into a record.

use serde_json::json;

use super::Gate;
use crate::{
    journal::{Body, Plain},
    keyring::{Envelope, Key},
    model::{CallId, Digest, Effect, Failure, Json, OrgName, Result, Status},
    tool::{Context, Tool, ToolError},
};

/// One attempt's outcome.
pub(super) struct Outcome {
    /// What this attempt alone shows.
    pub status: Status,
    pub body: Body<Plain>,
    /// A result that is over the tool's cap, sealed.
    blob: Option<(Digest, Envelope)>,
}

pub(super) fn blob_place<'a>(org: &'a OrgName, call: &'a CallId) -> [&'a [u8]; 3] {
    [b"result", org.as_bytes(), call.0.as_bytes()]
}

pub(super) fn started(tool: &Tool, attempt: u8, args: Json) -> Body<Plain> {
    Body::EffectStarted {
        tool: tool.name().clone(),
        effect: tool.effect(),
        definition: tool.definition(),
        attempt,
        args,
    }
}

/// A call that failed before it began.
pub(super) fn refused(tool: Option<&Tool>, failure: Failure) -> Body<Plain> {
    failed(tool, None, Status::Failed, failure)
}

/// A call that a rule or a halt stopped.
pub(super) fn stopped(tool: &Tool, failure: Failure) -> Body<Plain> {
    Body::PolicyDenied {
        tool: tool.name().clone(),
        effect: tool.effect(),
        code: failure.code,
        detail: failure.message,
    }
}

fn failed(
    tool: Option<&Tool>,
    attempt: Option<u8>,
    outcome: Status,
    failure: Failure,
) -> Body<Plain> {
    Body::EffectFailed {
        tool: tool.map(|tool| tool.name().clone()),
        effect: tool.map(Tool::effect),
        attempt,
        outcome,
        code: failure.code,
        permanent: !failure.retryable || outcome == Status::InDoubt,
        error: failure.message,
    }
}

impl Outcome {
    pub(super) fn new(
        tool: &Tool,
        context: &Context,
        key: &Key,
        attempt: u8,
        result: Result<Json, ToolError>,
    ) -> Self {
        let lost = result.as_ref().is_err_and(|error| error.happened);
        let (output, blob) = match result {
            Ok(data) if data.as_str().len() <= tool.max_result_bytes() => (data, None),
            Ok(data) => {
                let blob =
                    key.seal(&blob_place(&context.org, &context.call), data.as_str().as_bytes());
                (
                    note(&too_long(tool, data.as_str().len())),
                    Some((Digest::of(blob.as_base64().as_bytes()), blob)),
                )
            }
            Err(ToolError { failure, happened: true, .. }) => (note(&failure.message), None),
            Err(ToolError { failure, in_doubt, .. }) => {
                let status = if in_doubt && tool.effect() == Effect::Write {
                    Status::InDoubt
                } else {
                    Status::Failed
                };
                return Self {
                    status,
                    body: failed(None, Some(attempt), status, failure),
                    blob: None,
                };
            }
        };
        let withheld = blob.as_ref().map(|blob| blob.0);
        Self {
            status: Status::Succeeded,
            body: Body::EffectDone { attempt, withheld, lost, output },
            blob,
        }
    }
}

/// What stands in for a result.
fn note(text: &str) -> Json {
    Json::of(&json!({ "note": text }))
}

fn too_long(tool: &Tool, size: usize) -> String {
    let advice = match tool.effect() {
        Effect::Read => "Ask a narrower question, with a filter or a smaller page.",
        Effect::Write => "The write happened and must not be repeated.",
    };
    let cap = tool.max_result_bytes();
    format!(
        "The result is {size} bytes, over this tool's limit of {cap}, so it is withheld. {advice}"
    )
}

impl Gate {
    /// Stores a withheld result, which must exist before the record that names it.
    pub(super) async fn keep(&self, org: &OrgName, outcome: &Outcome) -> Result<()> {
        match &outcome.blob {
            Some((digest, blob)) => {
                self.store.put_blob(org, *digest, blob, self.limits.withheld_ttl).await
            }
            None => Ok(()),
        }
    }
}
