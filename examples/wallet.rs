//! A wallet whose tools are Rust functions. It has the whole `countersign` command line:
//!
//! ```sh
//! cargo run --example wallet -- serve
//! ```

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use countersign::{Context, OrgName, Prompt, RustTool, ToolError, UserId};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::sync::Mutex;

/// Everyone starts with this many cents.
const OPENING_BALANCE: u64 = 10_000;

#[derive(Deserialize)]
struct Payment {
    to: String,
    cents: u64,
}

#[derive(Clone, Default)]
struct Wallets(Arc<Mutex<HashMap<(OrgName, UserId), u64>>>);

impl Wallets {
    async fn balance(self, call: Context) -> Result<u64, ToolError> {
        Ok(*self.0.lock().await.get(&(call.org, call.user)).unwrap_or(&OPENING_BALANCE))
    }

    /// Refuses here what could not be paid, so that nobody is asked in vain.
    async fn preview(self, call: Context, payment: Payment) -> Result<Prompt, ToolError> {
        let left = deduct(self.balance(call).await?, &payment)?;
        Ok(Prompt::new(format!("Pay {} to {}", euros(payment.cents), payment.to))
            .summary(format!("That leaves {}.", euros(left)))
            .expires_in(Duration::from_secs(600)))
    }

    /// Looks at the balance again: it may have changed while the call waited.
    async fn pay(self, call: Context, payment: Payment) -> Result<u64, ToolError> {
        let mut wallets = self.0.lock().await;
        let balance = wallets.entry((call.org, call.user)).or_insert(OPENING_BALANCE);
        *balance = deduct(*balance, &payment)?;
        Ok(*balance)
    }
}

fn deduct(balance: u64, payment: &Payment) -> Result<u64, ToolError> {
    let short = || ToolError::failed(format!("The wallet holds only {}.", euros(balance)));
    balance.checked_sub(payment.cents).ok_or_else(short)
}

fn euros(cents: u64) -> String {
    format!("{}.{:02} EUR", cents / 100, cents % 100)
}

fn main() -> ExitCode {
    let wallets = Wallets::default();
    let (to_preview, to_pay) = (wallets.clone(), wallets.clone());

    let balance = RustTool::read("balance", "The user's balance, in cents.")
        .handler(move |call, _: IgnoredAny| wallets.clone().balance(call));

    let pay = RustTool::write("pay", "Pay someone from the user's wallet. Gives the new balance.")
        .input_schema(json!({
            "type": "object",
            "properties": {"to": {"type": "string"}, "cents": {"type": "integer", "minimum": 1}},
            "required": ["to", "cents"],
        }))
        .renderer(move |call, payment| to_preview.clone().preview(call, payment))
        .handler(move |call, payment| to_pay.clone().pay(call, payment));

    countersign::main(vec![balance, pay])
}
