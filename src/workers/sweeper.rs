//! Ends what nobody else will: overdue calls, interrupted erasures and expired blobs.
//!
//! Every replica sweeps. Each step is idempotent, so they need not take turns.

use std::{sync::Arc, time::Duration};

use crate::{model::Result, service::Services};

pub async fn run(services: Arc<Services>) {
    let services = &*services;
    tokio::join!(
        every(Duration::from_millis(500), || services.gate.sweep(false)),
        every(Duration::from_secs(1), || services.resume_erasures()),
        every(Duration::from_secs(5), || services.replay_erasures()),
        every(Duration::from_secs(5), || async {
            services.gate.tidy();
            while services.store.expire_blobs().await? > 0 {}
            Ok(())
        }),
    );
}

/// A failure has been logged where it arose, and the next round tries again.
async fn every<T, F: Future<Output = Result<T>>>(pause: Duration, step: impl Fn() -> F) {
    loop {
        tokio::time::sleep(pause).await;
        step().await.ok();
    }
}
