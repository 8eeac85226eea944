//! Everything that a door can ask for. Each file adds one family of operations to [`Services`].

mod agents;
mod audit;
pub mod batch;
mod catalogue;
mod erasure;
mod halts;
mod health;
mod holds;
mod keys;
mod notes;
pub mod proofs;
mod runs;

use std::sync::Arc;

pub use agents::{Agent, Selection};
pub use audit::{JournalQuery, OpenedRecord, Opening};
pub use catalogue::{Resolution, ToolEntry, ToolQuery, Tools};
pub use erasure::{ErasureRequest, Receipt};
pub use holds::{Hold, HoldRequest};
pub use keys::{CreatedKey, KeyEntry, KeyRequest, Manager};
pub use notes::Notes;
pub use runs::{Admission, RunControl, RunEntry, RunQuery};
use tokio_util::sync::CancellationToken;

use crate::{
    db::Db,
    gate::Gate,
    identity::{Identity, oidc::Oidc},
    journal::{Body, Draft, Plain, Scope},
    keyring::Keyring,
    ledger::Ledger,
    model::{Limits, OrgName, Result, RunName},
    store::Store,
    tool::Registry,
};

/// The settings that hold until the service is restarted.
#[derive(Default)]
pub struct Settings {
    /// With no `/` at its end.
    pub public_url: String,
    pub cors_origins: Vec<String>,
    pub limits: Limits,
}

pub struct Services {
    pub settings: Settings,
    pub gate: Arc<Gate>,
    pub identity: Identity,
    pub store: Arc<Store>,
    pub keyring: Arc<Keyring>,
    /// Cancelled when the service begins to stop. Long waits end then.
    pub stopping: CancellationToken,
    ledger: Arc<Ledger>,
    listings: catalogue::Listings,
    gauges: health::Gauges,
}

impl Services {
    pub fn new(
        db: Db,
        keyring: Arc<Keyring>,
        settings: Settings,
        registry: Registry,
        oidc: Option<Oidc>,
    ) -> Arc<Self> {
        let ledger = Arc::new(Ledger::new(db.clone()));
        let store = Arc::new(Store::new(db, ledger.clone()));
        let stopping = CancellationToken::new();
        let below = (store.clone(), keyring.clone(), ledger.clone());
        Arc::new(Self {
            gate: Arc::new(Gate::new(
                below,
                registry,
                settings.limits,
                settings.public_url.clone(),
                stopping.clone(),
            )),
            identity: Identity::new(store.clone(), keyring.clone(), ledger.clone(), oidc),
            listings: catalogue::listings(),
            gauges: health::Gauges::default(),
            settings,
            store,
            keyring,
            stopping,
            ledger,
        })
    }

    /// Seals a record about the org, under the org's own key.
    async fn seal_for_org(&self, org: &OrgName, body: Body<Plain>) -> Result<Draft> {
        Ok(Scope { org, run: &RunName::org() }.seal(&*self.keyring.org_key(org).await?, body))
    }
}
