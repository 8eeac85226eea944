//! What an endpoint is told, and the body that tells it.

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    slack,
    spec::{CHECKPOINT, Style},
};
use crate::model::{CallId, OrgName, RunName, Status, Timestamp, ToolName};

/// One thing that happened.
pub(super) struct Event {
    /// The same on every attempt and replica, so that a receiver can drop repeats.
    pub id: String,
    pub at: Timestamp,
    pub subject: Subject,
}

pub(super) enum Subject {
    Call(CallChange),
    Checkpoint { org: OrgName, size: u64, note: String },
}

/// A call that needs confirmation has reached `status`.
#[derive(Serialize)]
pub(super) struct CallChange {
    pub id: CallId,
    pub run: RunName,
    pub tool: ToolName,
    pub status: Status,
    pub url: String,
    /// The preview's title, for a Slack endpoint that asked for it.
    #[serde(skip)]
    pub title: Option<String>,
}

pub(super) fn call_type(status: Status) -> String {
    format!("call.{status}")
}

impl Event {
    pub fn body(&self, style: Style) -> Value {
        match (style, &self.subject) {
            (Style::Slack, subject) => slack::message(subject),
            (Style::Standard, Subject::Call(call)) => {
                json!({ "type": call_type(call.status), "timestamp": self.at, "data": call })
            }
            (Style::Standard, Subject::Checkpoint { org, size, note }) => json!({
                "type": CHECKPOINT,
                "timestamp": self.at,
                "data": { "org": org, "size": size, "checkpoint": note },
            }),
        }
    }
}
