//! Events as Slack messages.
//!
//! Whatever a caller or a model wrote goes only into `plain_text`, escaped, where Slack makes no
//! mention, link or markup of it. Slack does parse the top-level `text`, so that holds none.

use serde_json::{Value, json};

use super::event::{CallChange, Subject};
use crate::model::{Status, shorten};

/// Slack refuses a block of over 3,000 characters, and escaping can make one character five.
const LONGEST_TEXT: usize = 500;

pub(super) fn message(subject: &Subject) -> Value {
    let (text, blocks) = match subject {
        Subject::Call(call) => about_call(call),
        Subject::Checkpoint { org, size, note } => {
            let text = format!("The journal of `{org}` has {size} records.");
            let blocks = vec![own_words(&text), json!({ "type": "section", "text": plain(note) })];
            (text, blocks)
        }
    };
    json!({ "text": text, "blocks": blocks, "unfurl_links": false, "unfurl_media": false })
}

fn about_call(call: &CallChange) -> (String, Vec<Value>) {
    let (news, action) = match call.status {
        Status::Pending => ("awaits approval", "Review"),
        Status::Running => ("was approved", "View"),
        Status::Succeeded => ("succeeded", "View"),
        Status::Failed => ("failed", "View"),
        Status::Denied => ("was denied", "View"),
        Status::Expired => ("expired undecided", "View"),
        Status::Cancelled => ("was cancelled", "View"),
        Status::InDoubt => ("may or may not have happened", "Reconcile"),
    };
    let text = format!("`{}` {news}. <{}|{action}>", call.tool, escape(&call.url));
    let mut blocks = vec![own_words(&text)];
    blocks
        .extend(call.title.iter().map(|title| json!({ "type": "section", "text": plain(title) })));
    blocks.push(json!({ "type": "context", "elements": [plain(&format!("Run {}", call.run))] }));
    (text, blocks)
}

fn own_words(text: &str) -> Value {
    json!({ "type": "section", "text": { "type": "mrkdwn", "text": text, "verbatim": true } })
}

fn plain(text: &str) -> Value {
    let text = escape(&shorten(text, LONGEST_TEXT, "…"));
    json!({ "type": "plain_text", "text": text, "emoji": false })
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
