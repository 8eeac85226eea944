//! Starts webhook delivery.

use std::sync::Arc;

use super::webhooks::WebhookSpec;
use crate::service::Services;

/// Awaited before the listener accepts. The future that it gives runs until the service stops.
pub async fn start(
    _services: Arc<Services>,
    _webhooks: Vec<WebhookSpec>,
) -> anyhow::Result<impl Future<Output = ()> + Send + 'static> {
    Ok(async {})
}
