//! `countersign export`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) async fn run(
    _: Args,
    _: &std::sync::Arc<crate::service::Services>,
) -> anyhow::Result<()> {
    anyhow::bail!("not wired yet")
}
