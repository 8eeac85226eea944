//! Prometheus metrics. Every label comes from the configuration or an enum, never from a caller.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, OnceLock},
    thread,
    time::Duration,
};

use arc_swap::ArcSwap;
use metrics::{Counter, Histogram, counter, gauge, histogram, with_local_recorder};
use metrics_exporter_prometheus::{Matcher, PrometheusBuilder, PrometheusRecorder};

use crate::model::{Code, Json, Status, ToolName};

const CALLS: &str = "countersign_calls_total";
const CALL_SECONDS: &str = "countersign_call_duration_seconds";
const OPEN_CALLS: [&str; 2] = ["countersign_calls_pending", "countersign_calls_in_doubt"];
const BATCH_SIZE: &str = "countersign_commit_batch_size";
const BATCH_SECONDS: &str = "countersign_commit_duration_seconds";
const REFUSALS: &str = "countersign_requests_refused_total";
const DELIVERIES: &str = "countersign_webhook_attempts_total";

const SECONDS: &[f64] =
    &[0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0];
const COMMANDS: &[f64] = &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0];

/// It is not installed globally: a program that embeds the crate may have a recorder of its own.
static RECORDER: LazyLock<PrometheusRecorder> = LazyLock::new(|| {
    let recorder = PrometheusBuilder::new()
        .set_buckets(SECONDS)
        .and_then(|rest| rest.set_buckets_for_metric(Matcher::Full(BATCH_SIZE.into()), COMMANDS))
        .expect("the buckets are not empty")
        .build_recorder();
    with_local_recorder(&recorder, || {
        metrics::describe_counter!(CALLS, "Calls by tool and the status that they reached.");
        metrics::describe_histogram!(CALL_SECONDS, "The time that a call took.");
        metrics::describe_gauge!(OPEN_CALLS[0], "Calls that await approval, on all replicas.");
        metrics::describe_gauge!(OPEN_CALLS[1], "Writes of unknown outcome, on all replicas.");
        metrics::describe_histogram!(BATCH_SIZE, "Commands in one commit.");
        metrics::describe_histogram!(BATCH_SECONDS, "The time that one commit took.");
        metrics::describe_counter!(REFUSALS, "Requests answered with an error, by its code.");
        metrics::describe_counter!(DELIVERIES, "Attempts to deliver a webhook.");
    });
    // Samples queue up until they are folded into buckets, and nobody may ever scrape.
    let handle = recorder.handle();
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_secs(1));
            handle.run_upkeep();
        }
    });
    recorder
});

fn register<T>(metric: impl FnOnce() -> T) -> T {
    with_local_recorder(&*RECORDER, metric)
}

/// One tool's handles, kept so that counting a call looks up nothing but the tool.
struct ToolMetrics {
    name: String,
    seconds: Histogram,
    by_status: [OnceLock<Counter>; Status::InDoubt as usize + 1],
}

impl ToolMetrics {
    fn new(name: &str) -> Arc<Self> {
        let seconds = register(|| histogram!(CALL_SECONDS, "tool" => name.to_owned()));
        Arc::new(Self { name: name.to_owned(), seconds, by_status: Default::default() })
    }

    fn count(&self, status: Status, elapsed: Option<Duration>) {
        let labels = || [("tool", self.name.clone()), ("outcome", status.to_string())];
        let calls = &self.by_status[status as usize];
        calls.get_or_init(|| register(|| counter!(CALLS, &labels()))).increment(1);
        if let Some(elapsed) = elapsed {
            self.seconds.record(elapsed);
        }
    }
}

/// Counts a call that has reached `status`. `tool` is a registered tool, never a caller's word.
/// One that was denied, withdrawn or swept has no time.
pub fn call_finished(tool: Option<&ToolName>, status: Status, elapsed: Option<Duration>) {
    static TOOLS: LazyLock<ArcSwap<HashMap<String, Arc<ToolMetrics>>>> =
        LazyLock::new(ArcSwap::default);
    let name = tool.map_or("(unknown)", ToolName::as_str);
    if let Some(known) = TOOLS.load().get(name) {
        return known.count(status, elapsed);
    }
    let new = ToolMetrics::new(name);
    new.count(status, elapsed);
    TOOLS.rcu(|tools| {
        let mut tools = HashMap::clone(tools);
        tools.insert(name.to_owned(), new.clone());
        tools
    });
}

/// Measures one commit of the ledger.
pub fn batch_committed(commands: usize, elapsed: Duration) {
    static BATCHES: LazyLock<(Histogram, Histogram)> =
        LazyLock::new(|| register(|| (histogram!(BATCH_SIZE), histogram!(BATCH_SECONDS))));
    BATCHES.0.record(commands as f64);
    BATCHES.1.record(elapsed);
}

/// Counts a request that was answered with an error.
pub fn request_refused(code: Code) {
    let code = Json::of(&code).as_str().trim_matches('"').to_owned();
    register(|| counter!(REFUSALS, "code" => code)).increment(1);
}

/// Sets the counts of calls that wait for a person.
pub fn open_calls(pending: u64, in_doubt: u64) {
    for (name, count) in OPEN_CALLS.into_iter().zip([pending, in_doubt]) {
        register(|| gauge!(name)).set(count as f64);
    }
}

/// Counts one attempt to reach the endpoint at this place in the configuration's `webhooks`.
pub fn webhook_attempted(webhook: usize, delivered: bool) {
    let outcome = if delivered { "delivered" } else { "failed" };
    register(|| counter!(DELIVERIES, "webhook" => webhook.to_string(), "outcome" => outcome))
        .increment(1);
}

/// Every metric, in Prometheus's text format.
pub fn render() -> String {
    RECORDER.handle().render()
}
