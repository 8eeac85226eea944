//! The right to send one attempt of one confirmed call.

use std::time::{Duration, Instant, SystemTime};

use crate::model::CallId;

/// How long after its start was put to the database an attempt may still begin.
pub const SEND_WINDOW: Duration = Duration::from_secs(5);

/// Made only by the ledger, after the commit of `EffectStarted` was acknowledged. Sending consumes it.
#[must_use]
pub struct Permit {
    call: CallId,
    attempt: u8,
    since: Instant,
    since_wall: SystemTime,
}

impl Permit {
    /// `since` is a moment before the commit was sent, so no pause can stretch the window.
    pub(super) fn new(call: CallId, attempt: u8, since: (Instant, SystemTime)) -> Self {
        Self { call, attempt, since: since.0, since_wall: since.1 }
    }

    pub fn call(&self) -> CallId {
        self.call
    }

    pub fn attempt(&self) -> u8 {
        self.attempt
    }

    /// The time since the start was put to the database. The monotonic clock stops while a
    /// machine is suspended, so the wall clock is asked too.
    pub fn age(&self) -> Duration {
        self.since.elapsed().max(self.since_wall.elapsed().unwrap_or_default())
    }
}
