//! HTTP tools.

mod answer;
mod bodies;
mod headers;
mod plan;
mod render;
mod style;
mod template;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::Request;
use http_body_util::Full;
use serde_json::{Value, json};

use super::{Endpoint, Target};
use crate::{
    model::{Failure, Input, Json, Limits},
    tool::{Handler, Invocation, ToolError},
};
pub(super) use answer::refusal;
pub(super) use bodies::{Bodies, Unread};
pub use headers::is_ours;
pub use plan::BodyKind;
use plan::Plan;
use render::Rendered;

/// One HTTP upstream.
pub(super) struct Api {
    endpoint: Endpoint,
    bodies: Bodies,
}

impl Api {
    pub fn new(endpoint: Endpoint, limits: &Limits) -> Arc<Self> {
        Arc::new(Self { endpoint, bodies: Bodies::new(limits) })
    }

    pub fn handler(self: &Arc<Self>, target: &Target) -> Result<Arc<dyn Handler>, String> {
        let plan = Plan::new(target, Some(self.endpoint.url()))?;
        for (field, route) in &plan.routes {
            if route.header.as_ref().is_some_and(|it| self.endpoint.headers().contains_key(it)) {
                let name = &route.name;
                return Err(format!(
                    "the upstream sets the header `{name}`; remove the field `{field}` from the tool"
                ));
            }
        }
        let mut identity =
            json!({ "request": target.request, "upstream": self.endpoint.address() });
        if let Some(send) = target.send {
            identity["send"] = json!(send);
        }
        Ok(Arc::new(HttpTool { api: Arc::clone(self), plan, identity }))
    }
}

/// Says why `target` could be registered on no HTTP upstream.
pub fn validate_request(target: &Target) -> Result<(), String> {
    Plan::new(target, None).map(drop)
}

struct HttpTool {
    api: Arc<Api>,
    plan: Plan,
    identity: Value,
}

impl Handler for HttpTool {
    fn call<'a>(&'a self, invocation: Invocation<'a>) -> BoxFuture<'a, Result<Json, ToolError>> {
        Box::pin(async move {
            let Api { endpoint, bodies } = &*self.api;
            let effect = invocation.effect;
            let (response, credentials) =
                endpoint.send(effect, || self.request(invocation)).await?;
            answer::read(response, effect, bodies, &credentials.redactor).await
        })
    }

    fn identity(&self) -> Value {
        self.identity.clone()
    }

    fn check(&self, input: &Input) -> Result<(), Failure> {
        self.plan.render(input, None).map(drop)
    }
}

impl HttpTool {
    fn request(&self, invocation: Invocation<'_>) -> Result<Request<Full<Bytes>>, ToolError> {
        let Rendered { target, headers, body } =
            self.plan.render(invocation.input, Some(invocation.bound))?;
        let headers = headers::assemble(&self.plan, headers, body.is_some(), invocation);
        let mut request = Request::new(Full::from(body.unwrap_or_default()));
        *request.method_mut() = self.plan.method.clone();
        *request.uri_mut() = target;
        *request.headers_mut() = headers;
        Ok(request)
    }
}
