//! The upstream: unreliable, and the witness of which writes really happened.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::Mutex;
use rand::RngExt;
use serde_json::json;

use super::dice;
use crate::support::{Answer, Upstream};

/// One request to pay.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub key: String,
    /// Whether the money moved, whatever the answer said.
    pub landed: bool,
}

#[derive(Clone, Default)]
pub struct Payee {
    /// By the `n` of the call's input.
    deliveries: Arc<Mutex<HashMap<usize, Vec<Delivery>>>>,
    broken: Arc<AtomicBool>,
}

impl Payee {
    pub fn new(upstream: &Upstream, seed: usize) -> Self {
        let payee = Self::default();
        let Self { deliveries, broken } = payee.clone();
        upstream.rule(move |request| {
            (request.method == "POST").then_some(())?;
            let n = request.json()["n"].as_u64().unwrap() as usize;
            let mut deliveries = deliveries.lock();
            let earlier = deliveries.entry(n).or_default();
            let mut dice = dice(seed, &format!("delivery {}", earlier.len()), n);
            let paid = Answer::json(json!({"paid": n}));
            let (landed, answer) = match dice.random_range(0..200) {
                _ if broken.load(Relaxed) => (dice.random(), Answer::hang_up()),
                0..10 => (false, Answer::empty(422)),
                10..16 => (dice.random(), Answer::empty(500)),
                16..22 => (dice.random(), Answer::hang_up()),
                22 => (true, paid.delay(Duration::from_secs(2))),
                _ => (true, paid.delay(Duration::from_millis(dice.random_range(0..20)))),
            };
            let key = request.header("idempotency-key").unwrap().to_owned();
            earlier.push(Delivery { key, landed });
            Some(answer)
        });
        payee
    }

    /// Drops every connection for a while.
    pub async fn break_for(&self, spell: Duration) {
        self.broken.store(true, Relaxed);
        tokio::time::sleep(spell).await;
        self.broken.store(false, Relaxed);
    }

    pub fn deliveries(&self, n: usize) -> Vec<Delivery> {
        self.deliveries.lock().get(&n).cloned().unwrap_or_default()
    }
}
