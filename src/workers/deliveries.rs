//! Starts webhook delivery: one task for each endpoint, so that none waits for another.

use std::sync::Arc;

use tokio::task::JoinSet;

use super::webhooks::{Courier, WebhookSpec};
use crate::service::Services;

/// Await it before taking requests, so that a new endpoint misses none of their events. The future
/// that it gives runs until it is dropped.
pub async fn start(
    services: Arc<Services>,
    webhooks: Vec<WebhookSpec>,
) -> anyhow::Result<impl Future<Output = ()> + Send + 'static> {
    let couriers = Courier::for_each(&services, &webhooks).await?;
    Ok(async {
        JoinSet::from_iter(couriers.into_iter().map(Courier::run)).join_all().await;
    })
}
