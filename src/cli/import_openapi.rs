//! `countersign import openapi`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) async fn run(_: Args, _: &crate::app::Options) -> anyhow::Result<()> {
    anyhow::bail!("not wired yet")
}
