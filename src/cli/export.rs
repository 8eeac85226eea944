//! `countersign export`.

use std::pin::pin;

use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use tokio::io::{AsyncWriteExt, stdout};

use crate::{
    model::{OrgName, RunName},
    service::Services,
    store,
};

const UNWRITABLE: &str = "cannot write the export";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The org whose journal it is
    #[arg(long)]
    org: OrgName,
    /// Only this run, with the proof that it is in the journal
    #[arg(long)]
    run: Option<RunName>,
}

pub(super) async fn run(Args { org, run }: Args, services: &Services) -> anyhow::Result<()> {
    ensure!(
        store::orgs(services.store.db()).await?.contains(&org),
        "there is no such org: `{org}`; `countersign keys list` shows the orgs"
    );
    let mut export = pin!(services.evidence_unchecked(&org).export(run).await?);
    let mut out = stdout();
    while let Some(lines) = export.try_next().await? {
        out.write_all(&lines).await.context(UNWRITABLE)?;
    }
    out.flush().await.context(UNWRITABLE)
}
