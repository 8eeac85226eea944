//! The inbox over plain HTTP, as a browser without JavaScript sees it.

mod browser;
mod deciding;
mod pages;
mod sessions;

pub use browser::Browser;
use serde_json::json;

use crate::support::{Response, TestApp};

/// Has an agent ask for a refund on `order` for alice, in the run `r-1`.
async fn ask(app: &TestApp, order: &str) -> Response {
    let bot = app.key(&["orchestrator"]).await;
    let input = json!({"id": order, "amount": 40});
    bot.dispatch_with("refund_order", input, json!({"run": "r-1"})).await.expect(202)
}

fn page_of(call: &Response) -> String {
    format!("/ui/approvals/{}", call.id())
}

#[track_caller]
fn assert_shows(page: &str, texts: &[&str]) {
    for text in texts {
        assert!(page.contains(text), "no {text:?} in {page}");
    }
}
