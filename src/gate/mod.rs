//! The one place where a tool is called. REST, MCP, the inbox and batches all come through here.

mod access;
mod capacity;
mod confirm;
mod decide;
mod dispatch;
mod execute;
mod load;
mod outcome;
mod prepare;
mod prospect;
mod query;
mod read;
mod seat;
mod settle;
mod token;
mod view;
mod vote;

use std::sync::Arc;

use arc_swap::ArcSwap;
pub use capacity::{Capacity, Ticket};
pub use decide::{Ballot, Redemption};
pub use dispatch::Dispatch;
pub use query::CallQuery;
pub use seat::{Seat, Seating};
pub use settle::Finding;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tracing::Instrument;

use crate::{
    keyring::Keyring,
    ledger::Ledger,
    model::{Error, Limits, Result},
    store::Store,
    tool::Registry,
};

pub struct Gate {
    store: Arc<Store>,
    keyring: Arc<Keyring>,
    ledger: Arc<Ledger>,
    registry: ArcSwap<Registry>,
    capacity: Arc<Capacity>,
    limits: Limits,
    /// With no `/` at its end.
    public_url: String,
    work: TaskTracker,
    stopping: CancellationToken,
}

impl Gate {
    pub fn new(
        (store, keyring, ledger): (Arc<Store>, Arc<Keyring>, Arc<Ledger>),
        registry: Registry,
        limits: Limits,
        public_url: String,
        stopping: CancellationToken,
    ) -> Self {
        let (registry, capacity) =
            (ArcSwap::from_pointee(registry), Arc::new(Capacity::new(&limits)));
        Self {
            store,
            keyring,
            ledger,
            registry,
            capacity,
            limits,
            public_url,
            work: TaskTracker::new(),
            stopping,
        }
    }

    pub fn registry(&self) -> Arc<Registry> {
        self.registry.load_full()
    }

    /// Replaces tools and rules at once. Calls under way keep those they began with.
    pub fn reload(&self, registry: Registry) {
        self.registry.store(Arc::new(registry));
    }

    pub fn capacity(&self) -> &Arc<Capacity> {
        &self.capacity
    }

    /// Frees what has been kept for callers who have gone quiet.
    pub fn tidy(&self) {
        self.capacity.tidy();
        self.ledger.tidy();
    }

    /// Waits until every accepted call has its outcome on record.
    pub async fn drain(&self) {
        self.work.close();
        self.work.wait().await;
    }

    /// Runs `work` to its end even if the caller hangs up, so that what was sent is recorded.
    pub fn detached<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> impl Future<Output = Result<T>> {
        // Boxed once, so that the wrappers around it copy a pointer.
        let task = self.work.spawn(Box::pin(work).in_current_span());
        async { task.await.map_err(|_| Error::internal("a call's task panicked"))? }
    }
}
