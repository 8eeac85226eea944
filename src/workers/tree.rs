//! Grows each org's Merkle tree, so that a checkpoint or a proof has little to catch up on.

use std::{sync::Arc, time::Duration};

use crate::service::Services;

pub async fn run(services: Arc<Services>) {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        // A failure has been logged where it arose, and the next round tries again.
        services.store.grow_trees().await.ok();
    }
}
