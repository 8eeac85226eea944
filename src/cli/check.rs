//! `countersign check`.

use std::process::ExitCode;

use crate::app::Options;
use crate::config::Faults;
use crate::import::mcp::survey;

pub(super) async fn run(options: &Options) -> anyhow::Result<ExitCode> {
    match tools(options).await.map_err(anyhow::Error::downcast::<Faults>) {
        Ok(1) => println!("The configuration is sound: 1 tool."),
        Ok(count) => println!("The configuration is sound: {count} tools."),
        // Bare, so that an editor can follow each line to its place.
        Err(Ok(faults)) => {
            eprintln!("{faults}");
            return Ok(ExitCode::FAILURE);
        }
        Err(Err(other)) => return Err(other),
    }
    Ok(ExitCode::SUCCESS)
}

/// How many tools there are, if each is sound and still what its MCP server offers.
async fn tools(options: &Options) -> anyhow::Result<usize> {
    let config = options.load_config()?;
    let (registry, upstreams) = config.build(&options.tools, None)?;
    for tool in registry.all() {
        let name = tool.name();
        tool.unknown_names().iter().for_each(|why| eprintln!("warning: tools.{name}.{why}"));
    }
    let survey = survey(&config, &registry, &upstreams).await;
    upstreams.shutdown();
    // The service boots without its upstreams, so one that is down is no fault.
    survey.unreachable.iter().for_each(|why| eprintln!("warning: {why}"));
    anyhow::ensure!(survey.drifted.is_empty(), survey.drifted.join("\n"));
    Ok(registry.len())
}
