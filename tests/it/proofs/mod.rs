//! The journal as evidence: exports, checkpoints, proofs and `countersign verify`.

mod export;
mod tree;
mod verify;

use serde_json::{Value, json};

use crate::support::Client;

/// Adds `count` notes to `run`.
async fn write_notes(bot: &Client, run: &str, count: usize, text: &str) {
    let notes = vec![json!({"kind": "Note", "text": text}); count];
    for records in notes.chunks(100) {
        let body = json!({"user": "alice", "records": records});
        let answer = bot.post(&format!("/runs/{run}/records"), body).await;
        assert!(answer.status < 300, "{answer:?}");
    }
}

/// An export's records, and its last line.
fn split(export: &str) -> (Vec<&str>, Value) {
    let mut lines: Vec<_> = export.lines().collect();
    let last = serde_json::from_str(lines.pop().unwrap()).unwrap();
    (lines, last)
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected {words:?} in: {text}");
}
