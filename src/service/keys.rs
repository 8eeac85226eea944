//! API keys.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Services;
use crate::{
    identity::generate_key,
    ledger::{
        CredentialRow,
        commands::{CreateKey, RevokeKey},
    },
    model::{
        Actor, AgentName, Allowed, Code, CredentialId, Error, KeyName, OrgName, Page, Paging,
        Principal, Result, Role, SubjectId, Timestamp, UserId, may,
    },
};

/// A key to create.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KeyRequest {
    /// What people call it. It is not sealed, and stands in the journal for an operator with no `user`.
    pub name: KeyName,
    #[schema(min_items = 1)]
    pub roles: Vec<Role>,
    /// The person it always acts as.
    pub user: Option<UserId>,
    /// The agent whose tools are all that it sees.
    pub agent: Option<AgentName>,
}

/// A new key.
#[derive(Serialize, ToSchema)]
pub struct CreatedKey {
    pub id: CredentialId,
    /// The secret. It is shown only here.
    pub key: String,
}

/// A key, without its secret.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Key)]
pub struct KeyEntry {
    #[serde(flatten)]
    pub principal: Principal,
    pub created_at: Timestamp,
}

/// Who manages an org's keys.
#[derive(Clone, Copy)]
pub enum Manager<'a> {
    Admin(&'a Allowed<may::Administer>),
    /// Whoever holds the database and the master key.
    CommandLine(&'a OrgName),
}

impl Manager<'_> {
    fn parts(&self) -> (&OrgName, Option<CredentialId>, Actor) {
        match self {
            Self::Admin(who) => (&who.org, who.key, who.administrator()),
            Self::CommandLine(org) => (org, None, Actor::system()),
        }
    }
}

impl Services {
    /// Creates the org too, if it is new.
    pub async fn create_key(&self, by: Manager<'_>, request: KeyRequest) -> Result<CreatedKey> {
        let (KeyRequest { name, roles, user, agent }, (org, asker, actor)) = (request, by.parts());
        self.settings.limits.check_name("name", Some(&name))?;
        self.settings.limits.check_name("user", user.as_ref().map(UserId::as_str))?;
        if roles.is_empty() {
            return Err(Error::new(Code::InvalidRequest, "A key needs at least one role."));
        }
        self.identity.ensure_org(org).await?;
        let subject = match &user {
            Some(user) => Some(self.subject(org, user).await?),
            None => None,
        };
        let (id, (key, hash)) = (CredentialId::generate(), generate_key());
        let row = CredentialRow {
            id,
            hash,
            name,
            roles: roles.into(),
            subject,
            agent,
            created_at: Timestamp::default(),
        };
        self.ledger.submit_as(org, asker, CreateKey { actor, row }).await?;
        Ok(CreatedKey { id, key })
    }

    pub async fn keys(&self, by: Manager<'_>, paging: &Paging) -> Result<Page<KeyEntry>> {
        let (org, ..) = by.parts();
        let page = self.store.credentials(org, paging).await?;
        let users = self
            .keyring
            .users(org, page.items.iter().filter_map(|key| key.subject).collect())
            .await?;
        let entry = |CredentialRow { id, name, roles, subject, agent, created_at, .. }| {
            let user = subject.and_then(|subject| users.get(&subject).cloned());
            KeyEntry {
                principal: Principal { org: org.clone(), key: Some(id), name, roles, user, agent },
                created_at,
            }
        };
        Ok(page.map(entry))
    }

    /// Answers once the key is dead on every replica.
    pub async fn revoke_key(&self, by: Manager<'_>, key: CredentialId) -> Result<()> {
        let (org, asker, actor) = by.parts();
        self.ledger.submit_as(org, asker, RevokeKey { actor, key }).await.map(drop)
    }

    /// The subject that stands for `user`, who becomes known if they are not.
    pub async fn subject(&self, org: &OrgName, user: &UserId) -> Result<SubjectId> {
        let version = self.store.view(org).await?.version;
        Ok(self.keyring.user_keys(org, version, user, None).await?.subject())
    }
}
