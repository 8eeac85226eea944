//! One tool of an MCP server, as a handler.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use rmcp::model::{CallToolRequestParams, RequestMetaObject, ServerResult};
use serde::Deserialize;
use serde_json::{Value, json};

use super::session::Listing;
use super::wire::Fault;
use super::{Server, content};
use crate::model::{Digest, Effect, Failure, FailureCode, Json};
use crate::tool::{Handler, Invocation, ToolError};
use crate::upstream::Target;

/// How old a listing may be and still vouch for a read. A write always gets a new one.
const READ_LISTING_AGE: Duration = Duration::from_secs(1);

/// How long a dispatch waits to learn whether its tool has changed. The call checks again.
const DRIFT_PATIENCE: Duration = Duration::from_secs(5);

struct McpTool {
    server: Arc<Server>,
    remote: String,
    pinned: Option<Digest>,
}

impl Server {
    /// The handler that calls the tool which `target` names.
    pub fn handler(self: &Arc<Self>, target: &Target) -> Result<Arc<dyn Handler>, String> {
        if target.request.is_some() || target.send.is_some() {
            return Err("`request` and `send` are for an HTTP upstream; use `remote`".into());
        }
        let remote = target.remote.ok_or("an MCP tool needs `remote`, its name at the server")?;
        let pinned = target.remote_digest.map(|hex| Digest::deserialize(Value::from(hex)));
        let pinned = pinned.transpose().map_err(|_| "`remote_digest` is not 64 hex digits")?;
        Ok(Arc::new(McpTool { server: Arc::clone(self), remote: remote.into(), pinned }))
    }
}

impl Handler for McpTool {
    fn call<'a>(&'a self, invocation: Invocation<'a>) -> BoxFuture<'a, Result<Json, ToolError>> {
        Box::pin(async move {
            // A read gets a second try on a new session. A write never does.
            let answer = match self.attempt(invocation).await {
                Err(Fault { lost: true, .. }) if invocation.effect == Effect::Read => {
                    self.attempt(invocation).await
                }
                answer => answer,
            };
            content::unpack(answer.map_err(|fault| fault.error)?)
        })
    }

    fn identity(&self) -> Value {
        json!({ "remote": self.remote, "upstream": self.server.address() })
    }

    fn drift(&self) -> BoxFuture<'_, Option<Failure>> {
        Box::pin(async move {
            let listed = tokio::time::timeout(DRIFT_PATIENCE, self.server.prepare(Instant::now()));
            self.vouch(&listed.await.ok()?.ok()?.1).err()
        })
    }

    fn returns_content(&self) -> bool {
        true
    }
}

impl McpTool {
    async fn attempt(&self, invocation: Invocation<'_>) -> Result<ServerResult, Fault> {
        let now = Instant::now();
        let since = match invocation.effect {
            Effect::Read => now.checked_sub(READ_LISTING_AGE).unwrap_or(now),
            Effect::Write => now,
        };
        let (mut session, mut listing) = self.server.prepare(since).await?;
        if self.vouch(&listing).is_err() {
            (session, listing) = self.server.prepare(now).await?;
        }
        self.vouch(&listing).map_err(ToolError::from)?;

        let arguments = invocation.input.fields().chain(invocation.bound);
        let arguments = arguments.map(|(name, value)| (name.clone(), value.clone())).collect();
        let params = CallToolRequestParams::new(self.remote.clone()).with_arguments(arguments);
        session.call(params, identity(invocation)).await.inspect_err(|fault| {
            if fault.lost {
                session.retire();
            }
        })
    }

    /// Refuses a tool that the server no longer lists as it was imported.
    fn vouch(&self, listing: &Listing) -> Result<(), Failure> {
        let message = match listing.get(&self.remote) {
            Some(tool) if self.pinned.is_none_or(|pinned| pinned == tool.digest) => return Ok(()),
            Some(_) => {
                "This tool has changed at its server, and is off until it is imported again."
            }
            None => "Its server no longer offers this tool.",
        };
        Err(Failure::permanent(FailureCode::Unavailable, format!("{message} Do without it.")))
    }
}

/// Whom the call is for: what an HTTP upstream gets in headers.
fn identity(Invocation { context, effect, .. }: Invocation<'_>) -> RequestMetaObject {
    let mut meta = RequestMetaObject::new();
    meta.insert("countersign/org".into(), context.org.as_str().into());
    meta.insert("countersign/user".into(), context.user.as_str().into());
    meta.insert("countersign/call".into(), context.call.to_string().into());
    if effect == Effect::Write {
        meta.insert("countersign/idempotency-key".into(), context.call.to_string().into());
    }
    if let Some(traceparent) = &context.traceparent {
        meta.set_traceparent(traceparent);
    }
    meta
}
