//! Names that people choose. Each is bounded, so it is safe in a clear field, an index or a log.

use std::{borrow::Borrow, fmt, ops::Deref, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CallId, CredentialId};

/// The most that `limits.name_bytes` may be set to: PostgreSQL bounds an index entry.
pub(super) const LONGEST: usize = 1024;

/// A name that breaks its rule. The name itself is left out: it may be personal data.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidName(&'static str);

macro_rules! name {
    ($(#[$meta:meta])* $name:ident, $valid:expr, $rule:literal) => {
        $(#[$meta])*
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema, sqlx::Type)]
        #[serde(try_from = "String")]
        #[schema(value_type = String)]
        #[sqlx(transparent, no_pg_array)]
        pub struct $name(Arc<str>);

        impl FromStr for $name {
            type Err = InvalidName;

            fn from_str(text: &str) -> Result<Self, InvalidName> {
                if $valid(text) { Ok(Self(text.into())) } else { Err(InvalidName($rule)) }
            }
        }

        impl TryFrom<String> for $name {
            type Error = InvalidName;

            fn try_from(text: String) -> Result<Self, InvalidName> {
                text.parse()
            }
        }
    };
}

/// A name that is stored and shown in the clear.
macro_rules! clear_name {
    ($(#[$meta:meta])* $name:ident, $valid:expr, $rule:literal) => {
        name!($(#[$meta])* #[derive(Debug)] $name, $valid, $rule);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }
    };
}

/// For the names that are passed on as text. The others have only `Deref`.
macro_rules! as_str {
    ($($name:ident)*) => {$(
        impl $name {
            /// The name as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }
    )*};
}

as_str!(OrgName AgentName ToolName RunName CaseName UserId);

fn word(text: &str, punctuation: &[u8]) -> bool {
    (1..=64).contains(&text.len())
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || punctuation.contains(&b))
}

fn slug(text: &str) -> bool {
    word(text, b"_.-") && !text.starts_with('.')
}

fn tool(text: &str) -> bool {
    word(text, b"_-") && text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

fn bounded(text: &str) -> bool {
    (1..=LONGEST).contains(&text.len()) && !text.contains('\0')
}

fn line(text: &str) -> bool {
    bounded(text) && !text.contains(char::is_control)
}

clear_name! {
    /// A tenant.
    OrgName, slug, "an org's name is 1 to 64 letters, digits, `_`, `.` or `-`, and does not start with `.`"
}
clear_name! {
    /// A published selection of tools.
    AgentName, slug, "an agent's name is 1 to 64 letters, digits, `_`, `.` or `-`, and does not start with `.`"
}
clear_name! {
    /// A tool's name.
    ToolName, tool, "a tool's name must match ^[A-Za-z_][A-Za-z0-9_-]{0,63}$"
}
clear_name! {
    /// A tool's name, or `*` for every write of the org.
    HaltTarget, |text| text == "*" || tool(text), "a halt names one tool, or `*` for all writes"
}
clear_name! {
    /// A short identifier from the orchestrator, such as a step or an outcome. It is not sealed.
    Label, |text| word(text, b"_.:/-"), "this field is not sealed, so it holds an identifier: 1 to 64 letters, digits, `_`, `.`, `:`, `/` or `-`"
}
clear_name! {
    /// One conversation or job.
    RunName, line, "a run's name is not empty, has no control characters and fits limits.name_bytes"
}
clear_name! {
    /// A business matter that spans runs.
    CaseName, line, "a case's name is not empty, has no control characters and fits limits.name_bytes"
}
clear_name! {
    /// What people call a credential.
    KeyName, line, "a key's name is not empty, has no control characters and fits limits.name_bytes"
}
clear_name! {
    /// Who caused a record: a key's id, `requester`, `system`, or an operator's name.
    Actor, bounded, "an actor's name is not empty and fits limits.name_bytes"
}
name! {
    /// The person an agent acts for. It is personal data, so it has no `Display` and never reaches a log.
    UserId, bounded, "a user's id is not empty, has no NUL and fits limits.name_bytes"
}

impl fmt::Debug for UserId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("UserId(..)")
    }
}

impl RunName {
    /// The run that holds records about the org itself. Callers cannot write to it.
    pub fn org() -> Self {
        Self("_org".into())
    }

    /// Whether this is [`RunName::org`].
    pub fn is_org(&self) -> bool {
        self.as_str() == "_org"
    }
}

impl From<CallId> for RunName {
    fn from(call: CallId) -> Self {
        Self(call.to_string().into())
    }
}

impl HaltTarget {
    /// Whether this halt stops the tool.
    pub fn covers(&self, tool: &ToolName, effect: super::Effect) -> bool {
        self.0 == tool.0 || (&*self.0 == "*" && effect == super::Effect::Write)
    }
}

impl Actor {
    /// The service itself, or its command line.
    pub fn system() -> Self {
        Self("system".into())
    }

    /// The user whose call or run the record belongs to.
    pub fn requester() -> Self {
        Self("requester".into())
    }

    /// A person or key of that name. Quotes keep it from passing for one of the two above.
    fn named(name: &Arc<str>) -> Self {
        let actor = Self(name.clone());
        let is_reserved = [Self::system(), Self::requester()].contains(&actor);
        if is_reserved { Self(format!("\"{name}\"").into()) } else { actor }
    }
}

impl From<CredentialId> for Actor {
    fn from(key: CredentialId) -> Self {
        Self(key.to_string().into())
    }
}

impl From<&KeyName> for Actor {
    fn from(name: &KeyName) -> Self {
        Self::named(&name.0)
    }
}

impl From<&UserId> for Actor {
    fn from(operator: &UserId) -> Self {
        Self::named(&operator.0)
    }
}

impl Label {
    /// The outcome of a cancelled run.
    pub(crate) fn cancelled() -> Self {
        Self("cancelled".into())
    }
}

impl From<InvalidName> for super::Error {
    fn from(invalid: InvalidName) -> Self {
        Self::new(super::Code::InvalidRequest, invalid.0)
    }
}
