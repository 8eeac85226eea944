//! `countersign import openapi`.

use std::io::{self, Write};

use anyhow::{Context, Error, bail};

use crate::{
    import::{Only, openapi},
    tool::escape,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The document. Nothing that it refers to is fetched
    #[arg(value_name = "FILE|URL")]
    source: String,
    /// The entry of `upstreams` that the tools will call
    #[arg(long, value_name = "NAME")]
    upstream: String,
    /// Import only what matches, by tool name, operationId, path or `METHOD /path`. Can be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
}

pub(super) async fn run(args: Args, _: &crate::app::Options) -> anyhow::Result<()> {
    let only = Only::new(&args.only).map_err(Error::msg)?;
    let text = openapi::read(&args.source).await?;
    let (imported, comment) = openapi::import(&text, &args.upstream, &only)
        .map_err(|why| Error::msg(escape(&why).to_string()))?;
    for (what, why) in &imported.skipped {
        eprintln!("{}", escape(&format!("Left out {what}: {why}.")));
    }
    match imported.tools.len() {
        0 if imported.skipped.is_empty() && !args.only.is_empty() => {
            bail!("no operation matches --only")
        }
        0 => bail!("the document has no operation that can be imported"),
        1 => eprintln!("Imported 1 tool."),
        count => eprintln!("Imported {count} tools."),
    }
    let file = imported.to_yaml(&comment);
    io::stdout().write_all(file.as_bytes()).context("the tools file cannot be written")
}
