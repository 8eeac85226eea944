//! OAuth protected-resource metadata (RFC 9728), by which a client finds the identity provider.

use std::sync::Arc;

use axum::{Json, Router, extract::State, routing::get};
use http::HeaderValue;
use serde_json::{Value, json};

use super::App;
use crate::{
    model::{Error, Result},
    service::Services,
};

const METADATA: &str = "/.well-known/oauth-protected-resource";
const MCP: &str = "/mcp";

pub fn router() -> Router<Arc<Services>> {
    ["", MCP].into_iter().fold(Router::new(), |router, resource| {
        let describe = async move |State(app): App| metadata(&app, resource);
        router.route(&format!("{METADATA}{resource}"), get(describe))
    })
}

fn metadata(app: &Services, resource: &str) -> Result<Json<Value>> {
    let oidc = app.identity.oidc().ok_or_else(|| Error::not_found("identity provider"))?;
    Ok(Json(json!({
        "resource": format!("{}{resource}", app.settings.public_url),
        "resource_name": "Countersign",
        "authorization_servers": [oidc.issuer()],
        "bearer_methods_supported": ["header"],
    })))
}

/// The `WWW-Authenticate` value of a 401 at `path`.
pub(super) fn challenge(app: &Services, path: &str) -> HeaderValue {
    let (base, resource) = (&app.settings.public_url, if path == MCP { MCP } else { "" });
    (app.identity.oidc())
        .and_then(|_| {
            format!(r#"Bearer resource_metadata="{base}{METADATA}{resource}""#).parse().ok()
        })
        .unwrap_or(HeaderValue::from_static("Bearer"))
}
