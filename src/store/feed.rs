//! Tells waiters that an org's journal has grown, whichever replica wrote to it.
//!
//! One poll serves every waiter, and none runs while nobody waits. `LISTEN` would need a
//! connection outside a pooler, and `NOTIFY` makes all commits queue for one lock.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use sqlx::query;
use tokio::sync::watch;

use crate::{
    db::Db,
    model::{CallId, OrgName, Result},
};

const POLL: Duration = Duration::from_millis(20);
const POLL_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// Subscribe first, then read: every later change marks the receiver. It may also be marked without one.
pub struct Feed(Arc<Watched>);

type Watched = Mutex<HashMap<OrgName, Watchers>>;

#[derive(Default)]
struct Watchers {
    /// The journal's size at the last poll.
    size: Option<i64>,
    records: watch::Sender<()>,
    events: watch::Sender<()>,
    calls: HashMap<CallId, watch::Sender<()>>,
}

impl Feed {
    pub(super) fn start(db: Db) -> Self {
        let watched = Arc::default();
        tokio::spawn(serve(db, Arc::downgrade(&watched)));
        Self(watched)
    }

    /// Marked by any new record.
    pub fn records(&self, org: &OrgName) -> watch::Receiver<()> {
        self.0.lock().entry(org.clone()).or_default().records.subscribe()
    }

    /// Marked when any call that needs confirmation changes its status.
    pub fn events(&self, org: &OrgName) -> watch::Receiver<()> {
        self.0.lock().entry(org.clone()).or_default().events.subscribe()
    }

    /// Marked when this call changes its status.
    pub fn call(&self, org: &OrgName, call: CallId) -> watch::Receiver<()> {
        self.0.lock().entry(org.clone()).or_default().calls.entry(call).or_default().subscribe()
    }
}

async fn serve(db: Db, watched: Weak<Watched>) {
    while let Some(watched) = watched.upgrade() {
        let pause = if poll(&db, &watched).await.is_ok() { POLL } else { POLL_AFTER_FAILURE };
        drop(watched);
        tokio::time::sleep(pause).await;
    }
}

async fn poll(db: &Db, watched: &Watched) -> Result<()> {
    let (orgs, sizes): (Vec<String>, Vec<Option<i64>>) = {
        let mut watched = watched.lock();
        watched.retain(|_, watchers| {
            watchers.calls.retain(|_, call| !call.is_closed());
            !(watchers.calls.is_empty()
                && watchers.records.is_closed()
                && watchers.events.is_closed())
        });
        watched.iter().map(|(org, watchers)| (org.to_string(), watchers.size)).unzip()
    };
    if orgs.is_empty() {
        return Ok(());
    }
    let select = "SELECT org, size, ARRAY(SELECT call FROM journal WHERE org = o AND index >= seen AND event IS NOT NULL ORDER BY index)
        FROM unnest($1::text[], $2) t(o, seen) JOIN orgs ON org = o WHERE size IS DISTINCT FROM seen";
    let grown = db
        .all::<(OrgName, i64, Vec<CallId>)>(query(select).bind(orgs).bind(sizes).persistent(false))
        .await?;

    let mut watched = watched.lock();
    for (org, size, calls) in grown {
        let Some(watchers) = watched.get_mut(&org) else { continue };
        // The first poll cannot know what happened before it.
        let first = watchers.size.replace(size).is_none_or(|seen| seen > size);
        watchers.records.send_replace(());
        if first || !calls.is_empty() {
            watchers.events.send_replace(());
        }
        let changed = calls.iter().filter_map(|call| watchers.calls.get(call));
        for call in changed.chain(watchers.calls.values().take_while(|_| first)) {
            call.send_replace(());
        }
    }
    Ok(())
}
