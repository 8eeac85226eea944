//! The benchmark. `benches/run` installs what it needs and starts it; docs/performance.md has the method.

mod aged;
mod calls;
mod distance;
mod features;
mod inbox;
mod load;
mod mocks;
mod nginx;
mod peers;
mod service;
mod steady;
mod table;
mod targets;

use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::{nginx::Nginx, table::Table};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// Reads and writes beside the bare insert and nginx
    Targets,
    /// The same, interleaved with Restate, DBOS and LangGraph
    Peers,
    /// The same service after millions of records
    Aged,
    /// Memory through ten minutes of load
    Steady,
    /// Every other feature, small and large
    Features,
}

#[derive(Parser)]
struct Plan {
    /// What to run [default: everything]
    suites: Vec<Suite>,
    /// How long each measurement takes
    #[arg(long, default_value = "5s", value_parser = humantime::parse_duration)]
    each: Duration,
    /// How many times the measurements are interleaved
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// The size of the aged journal
    #[arg(long, default_value_t = 5_000_000)]
    records: u64,
    /// Only the measurements whose name holds this; it can be repeated
    #[arg(long)]
    only: Vec<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the MCP server that the service starts.
    #[arg(long, hide = true)]
    mcp_server: bool,
}

impl Plan {
    fn has(&self, suite: Suite) -> bool {
        self.suites.is_empty() || self.suites.contains(&suite)
    }

    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let plan = Plan::parse();
    if plan.mcp_server {
        return mocks::serve_mcp_on_stdio();
    }
    if !plan.bench {
        return Ok(());
    }
    service::raise_file_limit()?;
    let (nginx, mut table) = (Nginx::start().await?, Table::default());
    if plan.has(Suite::Targets) || plan.has(Suite::Peers) {
        targets::run(&plan, &nginx, &mut table).await?;
    }
    if plan.has(Suite::Aged) {
        aged::run(&plan, &nginx, &mut table).await?;
    }
    if plan.has(Suite::Steady) {
        steady::run(&nginx, &mut table).await?;
    }
    if plan.has(Suite::Features) {
        features::run(&nginx, &mut table).await?;
    }
    print!("{table}");
    Ok(())
}
