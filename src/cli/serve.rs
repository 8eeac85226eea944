//! `countersign serve`.

use std::net::ToSocketAddrs;

use anyhow::Context;
use tokio::signal::unix::{SignalKind, signal};

use super::demo;
use crate::app::{Options, Server};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The host and port to listen on
    #[arg(long, value_name = "ADDR", default_value_t = Options::default().listen.to_string())]
    listen: String,
    /// Add a small shop, write one key per role to demo.env, and print commands to try
    #[arg(long)]
    demo: bool,
}

pub(super) async fn run(args: Args, options: Options) -> anyhow::Result<()> {
    let listen = args.listen.to_socket_addrs().ok().and_then(|mut found| found.next());
    let listen = listen.with_context(|| {
        format!("--listen {} is not a host and port such as 127.0.0.1:8080", args.listen)
    })?;
    let (mut hangup, mut terminate, mut interrupt) = (
        signal(SignalKind::hangup())?,
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );

    let data_dir = options.data_dir.clone();
    let mut server = tokio::select! {
        server = Server::start(Options { listen, demo: args.demo, ..options }) => server?,
        _ = terminate.recv() => return Ok(()),
        _ = interrupt.recv() => return Ok(()),
    };
    let tour =
        if args.demo { demo::prepare(server.services(), &data_dir).await? } else { String::new() };
    print!("countersign listening on http://{}\n{tour}", server.address());

    loop {
        tokio::select! {
            _ = hangup.recv() => if let Err(error) = server.reload() {
                tracing::error!(error = format!("{error:#}"), "kept the old configuration");
            },
            _ = terminate.recv() => break,
            _ = interrupt.recv() => break,
        }
    }
    server.stop().await;
    Ok(())
}
