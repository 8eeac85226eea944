//! Who is asking.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, de::IntoDeserializer};
use utoipa::ToSchema;

use super::{Actor, AgentName, Code, CredentialId, Error, KeyName, OrgName, Result, UserId};

/// What a credential may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Reads the catalogue and publishes agents.
    Editor,
    /// Dispatches, reads and cancels calls, and writes to runs.
    Orchestrator,
    /// Decides what was asked of its user.
    Approver,
    /// Decides, reconciles and halts for the whole org.
    Operator,
    /// Reads the sealed journal.
    Auditor,
    /// Manages keys, erasures and holds, and opens payloads.
    Admin,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 6] = [
        Self::Editor,
        Self::Orchestrator,
        Self::Approver,
        Self::Operator,
        Self::Auditor,
        Self::Admin,
    ];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Role {
    type Err = serde::de::value::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::deserialize(text.into_deserializer())
    }
}

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Role>", into = "Vec<Role>")]
pub struct Roles(u8);

impl Roles {
    /// Whether the set has `role`.
    pub fn has(self, role: Role) -> bool {
        self.0 & (1 << role as u8) != 0
    }

    /// Whether the set has any of `roles`.
    pub fn any(self, roles: &[Role]) -> bool {
        roles.iter().any(|role| self.has(*role))
    }

    /// The roles in the set.
    pub fn iter(self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(move |role| self.has(*role))
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<I: IntoIterator<Item = Role>>(roles: I) -> Self {
        Self(roles.into_iter().fold(0, |set, role| set | 1 << role as u8))
    }
}

impl From<Vec<Role>> for Roles {
    fn from(roles: Vec<Role>) -> Self {
        roles.into_iter().collect()
    }
}

impl From<Roles> for Vec<Role> {
    fn from(roles: Roles) -> Self {
        roles.iter().collect()
    }
}

/// An authenticated credential.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Principal {
    /// The org that it belongs to.
    pub org: OrgName,
    /// The API key's id. An OIDC token has none, and always has a `user`.
    #[serde(rename = "id", skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub key: Option<CredentialId>,
    /// What people call it.
    pub name: KeyName,
    /// What it may do.
    #[schema(value_type = Vec<Role>)]
    pub roles: Roles,
    /// The person it always acts as. A service has none, and names one in each request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub user: Option<UserId>,
    /// The agent whose tools are all that it sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub agent: Option<AgentName>,
}

impl Principal {
    /// The person a request acts as, if the credential or the request names one.
    pub(crate) fn person(&self, named: Option<UserId>) -> Result<Option<UserId>> {
        pinned("user", self.user.as_ref(), named)
    }

    /// As [`Principal::person`], for a request that cannot do without one.
    pub(crate) fn acting_as(&self, named: Option<UserId>) -> Result<UserId> {
        self.person(named)?.ok_or_else(|| {
            Error::new(
                Code::InvalidRequest,
                "This credential is a service, so the request must name a `user`.",
            )
        })
    }

    /// The agent that a request is limited to, if any.
    pub(crate) fn agent_for(&self, named: Option<AgentName>) -> Result<Option<AgentName>> {
        pinned("agent", self.agent.as_ref(), named)
    }

    /// The actor on records of work done for a user, whose name stays out of the journal.
    pub(crate) fn actor(&self) -> Actor {
        self.key.map_or_else(Actor::requester, Actor::from)
    }

    /// The actor on records that a person answers for by name.
    pub(crate) fn signature(&self) -> Actor {
        self.user.as_ref().map_or_else(|| Actor::from(&self.name), Actor::from)
    }

    /// The actor on changes to the org: the key, or else the person who signed in.
    pub(crate) fn administrator(&self) -> Actor {
        self.key.map_or_else(|| self.signature(), Actor::from)
    }
}

fn pinned<T: Clone + PartialEq>(
    field: &str,
    own: Option<&T>,
    named: Option<T>,
) -> Result<Option<T>> {
    match (own, named) {
        (Some(own), Some(named)) if *own != named => Err(Error::new(
            Code::Forbidden,
            format!("This credential is bound to one {field}, and the request names another."),
        )),
        (own, named) => Ok(named.or_else(|| own.cloned())),
    }
}
