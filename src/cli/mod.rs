//! The command line.

mod check;
mod demo;
mod export;
mod import_mcp;
mod import_openapi;
mod keys;
mod serve;
mod verify;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use clap::{Parser, Subcommand};

use crate::{
    app::{Options, Storage},
    keyring::MasterKeys,
    service::Services,
    telemetry,
    tool::RustTool,
};

const ENVIRONMENT: &str = "\
Environment:
  DATABASE_URL                 The journal's database. Without it, a private PostgreSQL runs in the data directory
  COUNTERSIGN_MASTER_KEY       The master key, needed with DATABASE_URL. During a rotation: new,old
  COUNTERSIGN_MASTER_KEY_FILE  A file that holds it instead
  COUNTERSIGN_KEYRING_URL      Another database for the key store
  COUNTERSIGN_POOL_SIZE        Connections for commits, and as many for queries [default: 16]
  COUNTERSIGN_POSTGRES         For the private PostgreSQL: a directory with its programs, or a mirror to download them from
  RUST_LOG                     What to log [default: info]";

/// A gate between AI agents and their tools: no write runs until a person approves it
#[derive(Parser)]
#[command(name = "countersign", version, after_help = ENVIRONMENT)]
struct Cli {
    /// The configuration file [default: ./countersign.yaml]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where the private PostgreSQL and its master key are kept
    #[arg(long, global = true, value_name = "DIR", default_value_os_t = Options::default().data_dir)]
    data_dir: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the service. SIGHUP reloads tools and rules; SIGTERM waits for calls under way
    Serve(serve::Args),
    /// Report every fault in the configuration, each with its place
    Check,
    /// Print a new master key
    Keygen,
    /// Create, list and revoke API keys
    #[command(subcommand)]
    Keys(keys::Command),
    /// Write a tools file to stdout, from tools that exist elsewhere
    #[command(subcommand)]
    Import(Import),
    /// Write an org's journal, or one run, to stdout with a signed checkpoint
    Export(export::Args),
    /// Check an export offline. Exits with 0 if it is sound, and 1 if not
    Verify(verify::Args),
    /// Re-wrap every living key under the new master key, while the service runs
    RotateMasterKey,
    /// Expire every pending call. Run it before serving a restored database, which can revive spent ones
    AfterRestore,
}

#[derive(Subcommand)]
enum Import {
    /// From an OpenAPI 3.0 or 3.1 document, in JSON or YAML
    Openapi(import_openapi::Args),
    /// From an MCP upstream of the configuration
    Mcp(import_mcp::Args),
}

/// Runs the `countersign` command line, with the program's own `tools` beside the configured ones.
pub fn main(tools: Vec<RustTool>) -> ExitCode {
    let Cli { config, data_dir, command } = Cli::parse();
    let options = Options { config, data_dir, tools, ..Options::default() };
    let ran = telemetry::init()
        .and_then(|_logging| tokio::runtime::Runtime::new()?.block_on(run(command, options)));
    ran.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

async fn run(command: Command, options: Options) -> anyhow::Result<ExitCode> {
    match command {
        Command::Check => return check::run(&options).await,
        Command::Verify(args) => return verify::run(args),
        Command::Serve(args) => serve::run(args, options).await?,
        Command::Keygen => println!("{}", MasterKeys::generate()),
        Command::Import(Import::Openapi(args)) => import_openapi::run(args, &options).await?,
        Command::Import(Import::Mcp(args)) => import_mcp::run(args, &options).await?,
        Command::Keys(command) => {
            with_storage(&options, async |storage| keys::run(command, &storage.services()).await)
                .await?
        }
        Command::Export(args) => {
            with_storage(&options, async |storage| export::run(args, &storage.services()).await)
                .await?
        }
        Command::RotateMasterKey => with_storage(&options, rotate).await?,
        Command::AfterRestore => {
            with_storage(&options, async |storage| after_restore(storage.services()).await).await?
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn with_storage(
    options: &Options,
    work: impl AsyncFnOnce(&Storage) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let storage = Storage::open(&options.data_dir).await?;
    let done = work(&storage).await;
    storage.close().await;
    done
}

async fn rotate(storage: &Storage) -> anyhow::Result<()> {
    // Keys that a restore brought back must not be carried over to the new master key.
    storage.services().replay_erasures().await?;
    match storage.rotate_master_key().await? {
        0 => println!(
            "Every key is already wrapped under the first master key. To rotate, list a new one before it: new,old."
        ),
        keys => println!(
            "Re-wrapped {keys} keys. The old master key is no longer needed, and can be destroyed."
        ),
    }
    Ok(())
}

async fn after_restore(services: Arc<Services>) -> anyhow::Result<()> {
    services.replay_erasures().await?;
    println!("Expired {} pending calls.", services.gate.sweep(true).await?);
    Ok(())
}
