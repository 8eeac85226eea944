//! Whether this replica can do its work, and its metrics.

use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use super::Services;
use crate::{
    model::{Code, Error, Result},
    telemetry::metrics,
};

/// Anyone can ask for metrics, so the database is asked at most this often.
const GAUGES_EVERY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Gauges(Mutex<Option<Instant>>);

impl Services {
    /// Fails unless both databases take writes and this replica holds the present master key.
    pub async fn ready(&self) -> Result<()> {
        if self.stopping.is_cancelled() {
            return Err(Error::new(Code::Unavailable, "The service is stopping."));
        }
        let checks =
            async { tokio::try_join!(self.store.db().check_writable(), self.keyring.check()) };
        let slow = |_| Error::new(Code::Unavailable, "The database does not answer.");
        tokio::time::timeout(Duration::from_secs(4), checks).await.map_err(slow)?.map(drop)
    }

    /// Prometheus's text format. Without the database, the counts of open calls are the last known.
    pub async fn metrics(&self) -> String {
        if let Ok(mut counted) = self.gauges.0.try_lock()
            && counted.is_none_or(|at| at.elapsed() > GAUGES_EVERY)
        {
            if let Ok((pending, in_doubt)) = self.store.open_calls().await {
                metrics::open_calls(pending, in_doubt);
            }
            *counted = Some(Instant::now());
        }
        metrics::render()
    }
}
