//! Runs code that we did not write, so that a hang or a panic costs one call.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::task::Poll;
use std::time::{Duration, SystemTime};

use futures_util::FutureExt;
use tokio::time::Instant;

use super::ToolError;
use crate::model::{Failure, FailureCode};

/// Starts the work and awaits it. Either mishap leaves a write in doubt.
pub(super) async fn run<T, F>(limit: Duration, start: impl FnOnce() -> F) -> Result<T, ToolError>
where
    F: Future<Output = Result<T, ToolError>>,
{
    // The monotonic clock stops while a machine is suspended, so the wall clock is asked too.
    let (deadline, wall_deadline) = (Instant::now() + limit, SystemTime::now() + limit);
    let mut alarm = pin!(tokio::time::sleep_until(deadline));
    let mut work = pin!(AssertUnwindSafe(async { start().await }).catch_unwind());
    // Unlike `tokio::time::timeout`, this looks at the clock first: a process that wakes from a
    // long pause must not send a write that has since been given up.
    let outcome = poll_fn(|task| {
        if Instant::now() >= deadline || SystemTime::now() >= wall_deadline {
            return Poll::Ready(None);
        }
        match work.as_mut().poll(task) {
            Poll::Ready(outcome) => Poll::Ready(Some(outcome)),
            Poll::Pending => alarm.as_mut().poll(task).map(|()| None),
        }
    });
    match outcome.await {
        Some(Ok(result)) => result,
        Some(Err(_panic)) => Err(ToolError::from(crashed()).in_doubt()),
        None => {
            let limit = humantime::format_duration(limit);
            let message = format!("The tool did not answer within {limit}.");
            Err(ToolError::from(Failure::transient(FailureCode::Timeout, message)).in_doubt())
        }
    }
}

/// A panic's own message is left out: it was not written for the caller.
pub(super) fn crashed() -> Failure {
    Failure::permanent(FailureCode::Failed, "The tool crashed. Tell the user.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn work_is_not_resumed_after_a_pause_past_its_deadline() {
        let limit = Duration::from_millis(20);
        let mut resumed = false;
        let outcome = run(limit, || async {
            std::thread::sleep(2 * limit);
            tokio::task::yield_now().await;
            resumed = true;
            Ok(())
        });
        let error = outcome.await.expect_err("it is too late");
        assert!(error.in_doubt && error.failure.code == FailureCode::Timeout);
        assert!(!resumed);
    }
}
