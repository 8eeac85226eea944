//! `countersign import mcp`.

use anyhow::{Error, anyhow};

use crate::{
    app::Options,
    import::{Only, mcp},
    tool::escape,
    upstream::mcp::START_TIMEOUT,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The entry of `upstreams` to ask for its tools
    #[arg(long, value_name = "NAME")]
    upstream: String,
    /// Make a read, which needs no approval, of each tool that the server calls read-only
    #[arg(long)]
    trust_annotations: bool,
    /// Import only what matches, by its name here or at the server. Can be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
}

pub(super) async fn run(args: Args, options: &Options) -> anyhow::Result<()> {
    let Args { upstream, trust_annotations, only: globs } = args;
    let only = Only::new(&globs).map_err(Error::msg)?;
    let upstreams = options.load_config()?.upstream(&upstream)?;
    let listing = upstreams.mcp(&upstream).map_err(Error::msg)?.tools(START_TIMEOUT).await;
    let listing = listing.map_err(|why| {
        anyhow!("`{upstream}` did not list its tools. {}", escape(&why.to_string()))
    })?;

    let caution = if trust_annotations {
        "The reads are the server's own claim, and run with no approval: check each one."
    } else {
        "Every tool is a write. For one that changes nothing, set `effect: read` and remove `confirm`."
    };
    let comment = format!(
        "Imported from the MCP server `{upstream}`. Read it before you serve it.\n{caution}\n\
         `remote_digest` pins a tool as the server listed it. If that changes, import it again."
    );
    let if_empty = if globs.is_empty() {
        "the server has no tool that can be imported"
    } else {
        "no tool that can be imported matches --only"
    };
    mcp::import(&upstream, &listing, &only, trust_annotations).print(&comment, if_empty)
}
