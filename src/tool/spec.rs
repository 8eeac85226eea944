//! Tools and rules as their author declared them, before any check.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::Value;

use crate::model::{Approvers, Effect, OrgName, Policy};

/// What a tool declares, whether in a file or in Rust.
#[derive(Clone, Default)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// `None` if it is missing or misspelt, which its reader reports.
    pub effect: Option<Effect>,
    pub input_schema: Option<Value>,
    /// Field names and the expressions that fill them.
    pub bind: IndexMap<String, String>,
    pub timeout: Option<Duration>,
    pub max_result_bytes: usize,
    pub idempotent: bool,
    pub requires_confirmation: bool,
    pub confirm: Option<ConfirmSpec>,
    pub orgs: Option<Vec<OrgName>>,
}

/// How approval is asked for.
#[derive(Clone, Default)]
pub struct ConfirmSpec {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub lookups: IndexMap<String, LookupSpec>,
    pub ttl: Option<Duration>,
    pub approvers: Option<Approvers>,
    pub quorum: Option<u8>,
}

/// A read whose result the templates can use.
#[derive(Clone)]
pub struct LookupSpec {
    pub tool: String,
    /// Field names and the expressions that fill them.
    pub input: IndexMap<String, String>,
}

/// A rule that denies calls or raises their policy.
#[derive(Clone, Default)]
pub struct RuleSpec {
    /// Globs of tool names. `None` is every tool.
    pub tools: Option<Vec<String>>,
    /// `None` is always.
    pub when: Option<String>,
    pub deny: Option<String>,
    pub approvers: Option<Approvers>,
    pub quorum: Option<u8>,
}

impl ToolSpec {
    pub(super) fn needs_confirmation(&self) -> bool {
        self.effect == Some(Effect::Write) || self.requires_confirmation
    }
}

impl ConfirmSpec {
    pub(super) fn policy(&self) -> Policy {
        policy(self.approvers, self.quorum)
    }
}

/// The laxest policy, but for what is given.
pub(super) fn policy(approvers: Option<Approvers>, quorum: Option<u8>) -> Policy {
    let laxest = Policy::default();
    Policy {
        approvers: approvers.unwrap_or(laxest.approvers),
        quorum: quorum.unwrap_or(laxest.quorum),
    }
}
