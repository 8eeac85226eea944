//! The configuration, and what it makes of a call.

mod files;
mod input;
mod library;
mod manual;
mod previews;
mod quorum;
mod registration;
mod reload;
mod rules;

use crate::support::{Response, Workspace};

/// A directory that holds `config`, with an upstream's address that nothing is sent to.
fn workspace(config: impl AsRef<[u8]>) -> Workspace {
    let workspace = Workspace::new().env("UPSTREAM", "http://127.0.0.1:9");
    workspace.write("countersign.yaml", config);
    workspace
}

/// The lines in which `check` refuses the workspace's configuration.
async fn faults(workspace: &Workspace) -> Vec<String> {
    let report = workspace.run(&["check"]).await.failure();
    report.lines().filter(|line| line.contains(".yaml")).map(Into::into).collect()
}

/// Asserts that a call ended with this status and code, and gives its message.
#[track_caller]
fn ended<'a>(call: &'a Response, status: &str, code: &str) -> &'a str {
    assert_eq!(
        (call.status, call.str("/status"), call.str("/error/code")),
        (200, status, code),
        "{call:?}"
    );
    call.str("/error/message")
}
