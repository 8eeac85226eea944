//! Logs, metrics, traces, health and limits.

mod limits;
mod load;
mod telemetry;

use crate::support::{Response, SHOP, TestApp};

/// The shop under these `limits`.
async fn limited(limits: &str) -> TestApp {
    TestApp::start(&format!("{SHOP}limits: {{ {limits} }}")).await
}

/// Asserts a refusal with this status and code, which names its key under `limits`.
#[track_caller]
fn assert_refused(answer: &Response, status: u16, code: &str, limit: &str) {
    assert_eq!(answer.problem(status), code);
    assert!(answer.str("/detail").contains(&format!("limits.{limit}")), "{answer:?}");
}

#[track_caller]
fn assert_may_retry(answer: &Response) {
    assert!(answer.header("retry-after").is_some_and(|after| after.parse::<u32>().is_ok()));
}
