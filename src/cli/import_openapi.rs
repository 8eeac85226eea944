//! `countersign import openapi`.

use anyhow::Error;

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
    let if_empty = if imported.skipped.is_empty() && !args.only.is_empty() {
        "no operation matches --only"
    } else {
        "the document has no operation that can be imported"
    };
    imported.print(&comment, if_empty)
}
