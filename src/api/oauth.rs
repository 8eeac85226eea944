//! OAuth protected-resource metadata.

use std::sync::Arc;

use axum::Router;

use crate::service::Services;

pub fn router() -> Router<Arc<Services>> {
    Router::new()
}

/// The `WWW-Authenticate` value of a 401 at `path`.
pub(super) fn challenge(_services: &Services, _path: &str) -> http::HeaderValue {
    http::HeaderValue::from_static("Bearer")
}
