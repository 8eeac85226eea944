//! The MCP server.

use std::sync::Arc;

use axum::Router;

use crate::service::Services;

pub fn router() -> Router<Arc<Services>> {
    Router::new()
}
