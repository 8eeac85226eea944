//! The seeded fault test: callers keep two replicas busy while everything around them fails.
//!
//! `FAULT_CALLS`, `FAULT_COUNT` and `FAULT_SEED` set its size and its choices. The seed fixes
//! what each caller tries and which fault comes when; the interleaving is the machine's.

mod audit;
mod caller;
mod fault;
mod payee;

use std::{
    cell::Cell,
    collections::BTreeMap,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use tokio::sync::Semaphore;

use self::{caller::Caller, fault::Fault, payee::Payee};
use crate::support::{Postgres, Server, TestApp, eventually};

const CALLERS: usize = 24;

const CONFIG: &str = r#"
upstreams:
  bank: { url: "${UPSTREAM}" }
tools:
  balance:
    description: Read a balance.
    effect: read
    upstream: bank
    request: GET /balance
    timeout: 1s
    input_schema: &schema { type: object, properties: { n: { type: integer } }, required: [n] }
  pay: &pay
    description: Pay.
    effect: write
    upstream: bank
    request: POST /pay
    timeout: 1s
    input_schema: *schema
    confirm: { title: "Payment {{ input.n }}", ttl: 10s }
  pay_idempotently:
    <<: *pay
    idempotent: true
  pay_jointly:
    <<: *pay
    confirm: { title: "Payment {{ input.n }}", ttl: 10s, quorum: 2 }
"#;

/// All that can fail.
struct World {
    app: TestApp,
    second: Server,
    payee: Payee,
}

impl World {
    fn replicas(&self) -> [&Server; 2] {
        [&self.app.server, &self.second]
    }
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

/// The random choices of one thing, such as a call or a fault, whatever happened before it.
fn dice(seed: usize, purpose: &str, number: usize) -> StdRng {
    use sha2::{Digest, Sha256};
    StdRng::from_seed(Sha256::digest(format!("{seed} {purpose} {number}")).into())
}

#[tokio::test(flavor = "multi_thread")]
async fn no_fault_buys_a_second_write_or_loses_a_record() {
    let seed = setting("FAULT_SEED", 1);
    let (calls, faults) = (setting("FAULT_CALLS", 600), setting("FAULT_COUNT", Fault::ALL.len()));
    println!("seed {seed}: {calls} calls and {faults} faults");
    let began = Instant::now();

    let app = TestApp::builder(CONFIG).postgres(&Postgres::start().await).proxied().start().await;
    let payee = Payee::new(&app.upstream, seed);
    let world = World { second: app.replica().await, app, payee };
    let caller = Caller::new(&world).await;

    // Calls are let through in rations, so that each fault strikes in the middle of traffic.
    let (rations, next) = (Semaphore::new(0), Cell::new(0));
    let callers = join_all((0..CALLERS).map(async |_| {
        let mut stories = Vec::new();
        while next.get() < calls {
            let n = next.replace(next.get() + 1);
            rations.acquire().await.unwrap().forget();
            stories.push(caller.play(n, dice(seed, "call", n)).await);
        }
        stories
    }));
    let injector = async {
        let (ration, mut struck) = (calls / faults.max(1), BTreeMap::<_, usize>::new());
        for round in 0..faults {
            let mut deck = Fault::ALL;
            deck.shuffle(&mut dice(seed, "deck", round / Fault::ALL.len()));
            let fault = deck[round % deck.len()];
            rations.add_permits(ration);
            tokio::time::sleep(Duration::from_millis(30)).await;
            if fault.strike(&world, dice(seed, "fault", round)).await {
                *struck.entry(fault).or_default() += 1;
            }
            let used = async || (rations.available_permits() == 0).then_some(());
            eventually("the callers have got on", used).await;
        }
        rations.add_permits(calls);
        struck
    };
    let (stories, struck) = tokio::join!(callers, injector);

    let stories: Vec<_> = stories.into_iter().flatten().collect();
    let outcomes = audit::check(&world, &caller.operator, &stories).await;
    println!("faults that struck: {} {struck:?}", struck.values().sum::<usize>());
    println!("calls: {outcomes:?}");
    println!("took {:.0?}", began.elapsed());
    for status in ["succeeded", "failed", "denied", "in_doubt"] {
        assert!(outcomes.contains_key(status), "no write ended {status}: the run proves little");
    }
}
