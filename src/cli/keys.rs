//! `countersign keys`.

use std::io::{Write, stdout};

use anyhow::{bail, ensure};

use crate::{
    model::{AgentName, Code, CredentialId, KeyName, OrgName, Paging, Role, UserId},
    service::{KeyEntry, KeyRequest, Manager, Services},
    store,
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Create a key, and its org if that is new. Prints the key, this once
    #[command(after_help = super::ENVIRONMENT)]
    Create {
        /// The org that the key belongs to
        #[arg(long)]
        org: OrgName,
        /// What people call the key
        #[arg(long)]
        name: KeyName,
        /// editor, orchestrator, approver, operator, auditor or admin. Give one or more
        #[arg(long = "role", value_name = "ROLE", required = true, num_args = 1.., value_delimiter = ',')]
        roles: Vec<Role>,
        /// The person that the key always acts as. Without one it is a service
        #[arg(long)]
        user: Option<UserId>,
        /// The agent whose tools are all that the key sees
        #[arg(long)]
        agent: Option<AgentName>,
    },
    /// List keys, one a line: id, org, name, roles, user and agent
    List {
        /// Only this org's keys
        #[arg(long)]
        org: Option<OrgName>,
    },
    /// Revoke a key, on every replica
    Revoke {
        /// The key's id, as `keys list` shows it
        #[arg(value_parser = key_id)]
        id: CredentialId,
        /// The org that the key must belong to
        #[arg(long)]
        org: Option<OrgName>,
    },
}

fn key_id(text: &str) -> Result<CredentialId, &'static str> {
    text.parse().map_err(|_| "that is no key's id; `countersign keys list` shows the ids")
}

pub(super) async fn run(command: Command, services: &Services) -> anyhow::Result<()> {
    match command {
        Command::Create { org, name, roles, user, agent } => {
            let created = services
                .create_key(Manager::CommandLine(&org), KeyRequest { name, roles, user, agent })
                .await?;
            writeln!(stdout(), "{}", created.key)?;
        }
        Command::List { org } => {
            for org in orgs(services, org).await? {
                list(services, &org).await?;
            }
        }
        Command::Revoke { id, org } => {
            for org in orgs(services, org).await? {
                match services.revoke_key(Manager::CommandLine(&org), id).await {
                    Err(error) if error.code == Code::NotFound => {}
                    revoked => return Ok(revoked?),
                }
            }
            bail!("there is no key with the id {id}; `countersign keys list` shows the ids");
        }
    }
    Ok(())
}

async fn orgs(services: &Services, only: Option<OrgName>) -> anyhow::Result<Vec<OrgName>> {
    let orgs = store::orgs(services.store.db()).await?;
    let Some(org) = only else { return Ok(orgs) };
    ensure!(
        orgs.contains(&org),
        "there is no org `{org}`; `countersign keys list` shows every org's keys"
    );
    Ok(vec![org])
}

async fn list(services: &Services, org: &OrgName) -> anyhow::Result<()> {
    let mut paging = Paging::default();
    loop {
        let page = services.keys(Manager::CommandLine(org), &paging).await?;
        for KeyEntry { principal: key, .. } in page.items {
            let roles = key.roles.iter().map(|role| role.to_string()).collect::<Vec<_>>().join(",");
            let (id, user) = (
                key.key.map(|id| id.to_string()).unwrap_or_default(),
                key.user.as_ref().map_or("-", UserId::as_str),
            );
            writeln!(
                stdout(),
                "{id}\t{org}\t{}\t{roles}\t{}\t{}",
                key.name,
                user.escape_debug(),
                key.agent.as_deref().unwrap_or("-")
            )?;
        }
        if page.next.is_none() {
            return Ok(());
        }
        paging.after = page.next;
    }
}
