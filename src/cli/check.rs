//! `countersign check`.

use std::process::ExitCode;

use crate::app::Options;

pub(super) async fn run(options: &Options) -> anyhow::Result<ExitCode> {
    options.load_config()?.build(&options.tools, None)?;
    Ok(ExitCode::SUCCESS)
}
