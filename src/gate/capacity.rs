//! What a replica takes on. Work is refused before it is accepted, and never after.

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;

use crate::model::{Code, CredentialId, Error, Json, Limits, OrgName, Principal, Result, UserId};

/// An input is held as text, as a value, as a preview, sealed, and in its records.
const BYTES_PER_BYTE: usize = 12;
/// What one element of a parsed array or object takes.
const BYTES_PER_ELEMENT: usize = 160;

pub struct Capacity {
    most: Load,
    held: Mutex<Held>,
    rate: DefaultKeyedRateLimiter<Caller>,
    per_second: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Caller {
    Key(CredentialId),
    Person(OrgName, Option<UserId>),
}

#[derive(Clone, Copy, Default)]
struct Load {
    calls: usize,
    bytes: usize,
}

#[derive(Default)]
struct Held {
    total: Load,
    orgs: HashMap<OrgName, Load>,
    upstreams: HashMap<Arc<str>, Load>,
}

/// Work in flight. Dropping it frees its share.
#[must_use]
pub struct Ticket {
    capacity: Arc<Capacity>,
    org: OrgName,
    upstream: Option<Arc<str>>,
    load: Load,
    /// Bytes that count against the replica, but against no half of it.
    overflow: usize,
}

impl Capacity {
    pub(super) fn new(limits: &Limits) -> Self {
        let per_second = limits.dispatches_per_second;
        Self {
            most: Load { calls: limits.in_flight_calls, bytes: limits.in_flight_bytes },
            held: Mutex::default(),
            rate: RateLimiter::keyed(Quota::per_second(
                NonZeroU32::new(per_second).unwrap_or(NonZeroU32::MIN),
            )),
            per_second,
        }
    }

    /// Counts one dispatch against the credential's rate.
    pub(super) fn pace(&self, who: &Principal) -> Result<()> {
        let caller =
            who.key.map_or_else(|| Caller::Person(who.org.clone(), who.user.clone()), Caller::Key);
        self.rate.check_key(&caller).map_err(|_| {
            let detail = format!(
                "This credential is over {} dispatches a second (limits.dispatches_per_second).",
                self.per_second
            );
            Error::new(Code::RateLimited, detail)
        })
    }

    /// Forgets the credentials that have been idle.
    pub(super) fn tidy(&self) {
        self.rate.retain_recent();
    }

    /// Makes room for `bytes` that belong to no call yet, such as a request's body.
    pub fn hold_bytes(self: &Arc<Self>, org: &OrgName, bytes: usize) -> Result<Ticket> {
        self.hold(org, None, Load { calls: 0, bytes }, 0)
    }

    /// As [`Capacity::hold_bytes`], for an estimate. However small the limit, there is room for one.
    pub fn reserve(self: &Arc<Self>, org: &OrgName, bytes: usize) -> Result<Ticket> {
        self.hold_bytes(org, bytes.min(self.most.bytes / 4))
    }

    /// Counts `bytes` that cannot be refused, whether or not there is room for them.
    pub fn owe_bytes(self: &Arc<Self>, org: &OrgName, bytes: usize) -> Ticket {
        let Held { total, orgs, .. } = &mut *self.held.lock();
        total.bytes += bytes;
        orgs.entry(org.clone()).or_default().bytes += bytes;
        let load = Load { calls: 0, bytes };
        Ticket { capacity: self.clone(), org: org.clone(), upstream: None, load, overflow: 0 }
    }

    /// Makes room for one call with this input, which may wait on `upstream`.
    pub(super) fn hold_call(
        self: &Arc<Self>,
        org: &OrgName,
        upstream: Option<&Arc<str>>,
        input: Option<&Json>,
    ) -> Result<Ticket> {
        let text = input.map_or("", Json::as_str).as_bytes();
        let elements = memchr::memchr3_iter(b',', b'[', b'{', text).count();
        let needed = text.len() * BYTES_PER_BYTE + elements * BYTES_PER_ELEMENT;
        // Any input within the body limit can be served: one too large for a half, only alone.
        let [of_half, of_all] = [8, 4].map(|parts| needed.min(self.most.bytes / parts * 3));
        self.hold(org, upstream, Load { calls: 1, bytes: of_half }, of_all - of_half)
    }

    fn hold(
        self: &Arc<Self>,
        org: &OrgName,
        upstream: Option<&Arc<str>>,
        load: Load,
        overflow: usize,
    ) -> Result<Ticket> {
        let Held { total, orgs, upstreams } = &mut *self.held.lock();
        let mut shares = [
            Some((&mut *total, 1, "This replica")),
            Some((orgs.entry(org.clone()).or_default(), 2, "This org's half of the replica")),
            upstream.map(|name| {
                (
                    upstreams.entry(name.clone()).or_default(),
                    2,
                    "This upstream's half of the replica",
                )
            }),
        ];
        for ((held, divisor, whose), more) in shares.iter().flatten().zip([overflow, 0, 0]) {
            let limit = if held.calls + load.calls > self.most.calls / divisor {
                "in_flight_calls"
            } else if held.bytes + load.bytes + more > self.most.bytes / divisor {
                "in_flight_bytes"
            } else {
                continue;
            };
            return Err(Error::new(
                Code::Overloaded,
                format!("{whose} is full (limits.{limit}). Try again shortly."),
            ));
        }
        for (held, ..) in shares.iter_mut().flatten() {
            held.calls += load.calls;
            held.bytes += load.bytes;
        }
        total.bytes += overflow;
        let (org, upstream) = (org.clone(), upstream.cloned());
        Ok(Ticket { capacity: self.clone(), org, upstream, load, overflow })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let Held { total, orgs, upstreams } = &mut *self.capacity.held.lock();
        total.bytes -= self.overflow;
        let upstream = self.upstream.as_ref().and_then(|name| upstreams.get_mut(name));
        for held in [Some(total), orgs.get_mut(&self.org), upstream].into_iter().flatten() {
            held.calls -= self.load.calls;
            held.bytes -= self.load.bytes;
        }
    }
}
