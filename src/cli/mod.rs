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

const GLOBAL: &str = "Global options";
const ENVIRONMENT: &str = "\
Environment:
  DATABASE_URL                 The journal's database. Without it, a private PostgreSQL runs in the data directory
  COUNTERSIGN_MASTER_KEY       The master key, needed with DATABASE_URL. During a rotation: new,old
  COUNTERSIGN_MASTER_KEY_FILE  A file that holds it instead
  COUNTERSIGN_KEYRING_URL      Another database for the key store
  COUNTERSIGN_POOL_SIZE        Connections for queries, and about as many for commits [default: 16]
  COUNTERSIGN_POSTGRES         For the private PostgreSQL: a directory with its programs, or a mirror to download them from
  RUST_LOG                     What to log [default: info]";

/// A gate between AI agents and their tools: no write runs until a person approves it
#[derive(Parser)]
#[command(name = "countersign", version, after_help = ENVIRONMENT)]
struct Cli {
    /// The configuration file [default: ./countersign.yaml]
    #[arg(long, global = true, help_heading = GLOBAL, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where the private PostgreSQL and its master key are kept
    #[arg(long, global = true, help_heading = GLOBAL, value_name = "DIR", default_value_os_t = Options::default().data_dir)]
    data_dir: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the service. SIGHUP reloads tools and rules; SIGTERM waits for calls under way
    #[command(after_help = ENVIRONMENT)]
    Serve(serve::Args),
    /// Report every fault in the configuration, each with its place
    ///
    /// Exits with 1 if there is any. It needs no database, and asks each MCP upstream whether its
    /// tools have changed.
    Check,
    /// Print a new master key, for COUNTERSIGN_MASTER_KEY
    Keygen,
    /// Create, list and revoke API keys
    #[command(subcommand, after_help = ENVIRONMENT)]
    Keys(keys::Command),
    /// Write a tools file to stdout, from tools that exist elsewhere
    #[command(subcommand)]
    Import(Import),
    /// Write an org's journal, or one run, to stdout with a signed checkpoint
    #[command(after_help = ENVIRONMENT)]
    Export(export::Args),
    /// Check an export offline. Exits with 0 if it is sound, and 1 if not
    Verify(verify::Args),
    /// Re-wrap every living key under the new master key, while the service runs
    ///
    /// With COUNTERSIGN_MASTER_KEY, first give every replica and this command both keys: new,old.
    /// The key in a data directory needs no such step. If it is interrupted, run it again.
    #[command(after_help = ENVIRONMENT)]
    RotateMasterKey,
    /// Expire every pending call. Run it before serving a restored database, which can revive spent ones
    #[command(after_help = ENVIRONMENT)]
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
    let ran = telemetry::init().and_then(|_logging| runtime()?.block_on(run(command, options)));
    ran.unwrap_or_else(|error| {
        eprintln!("error: {}", causes(&error));
        ExitCode::FAILURE
    })
}

/// It leaves the ledger its cores: a thread that shares one only adds wake-ups.
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        runtime.worker_threads(cores.saturating_sub(crate::ledger::threads()).max(1));
    }
    runtime.enable_all().build()
}

/// The error and its causes. Some libraries quote a cause and chain it too, and it is said once.
fn causes(error: &anyhow::Error) -> String {
    let add =
        |said: String, cause| if said.contains(&cause) { said } else { format!("{said}: {cause}") };
    error.chain().map(ToString::to_string).reduce(add).unwrap_or_default()
}

async fn run(command: Command, options: Options) -> anyhow::Result<ExitCode> {
    let existing = || Storage::open_existing(&options.data_dir);
    match command {
        Command::Check => return check::run(&options).await,
        Command::Verify(args) => return verify::run(args),
        Command::Serve(args) => serve::run(args, options).await?,
        Command::Keygen => println!("{}", MasterKeys::generate()),
        Command::Import(Import::Openapi(args)) => import_openapi::run(args, &options).await?,
        Command::Import(Import::Mcp(args)) => import_mcp::run(args, &options).await?,
        Command::Keys(command) => {
            let storage = match command {
                keys::Command::Create { .. } => Storage::open(&options.data_dir).await?,
                _ => existing().await?,
            };
            with(storage, async |storage| keys::run(command, &storage.services()).await).await?
        }
        Command::Export(args) => {
            with(existing().await?, async |storage| export::run(args, &storage.services()).await)
                .await?
        }
        Command::RotateMasterKey => with(existing().await?, rotate).await?,
        Command::AfterRestore => {
            with(existing().await?, async |storage| after_restore(storage.services()).await).await?
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn with(
    storage: Storage,
    work: impl AsyncFnOnce(&Storage) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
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
            "Keys re-wrapped: {keys}. Back up the key store; then the old master key can be destroyed."
        ),
    }
    Ok(())
}

async fn after_restore(services: Arc<Services>) -> anyhow::Result<()> {
    services.replay_erasures().await?;
    println!("Pending calls expired: {}.", services.gate.sweep(true).await?);
    Ok(())
}
