//! The tools of one configuration.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Tool;
use crate::model::{OrgName, ToolName};

/// It never changes: a reload builds another.
#[derive(Default)]
pub struct Registry(BTreeMap<ToolName, Arc<Tool>>);

impl Registry {
    pub(super) fn of(tools: impl Iterator<Item = Tool>) -> Self {
        Self(tools.map(|tool| (tool.name.clone(), Arc::new(tool))).collect())
    }

    /// The tool of that name, if it exists for `org`.
    pub fn get(&self, org: &OrgName, name: &str) -> Option<&Arc<Tool>> {
        self.0.get(name).filter(|tool| tool.exists_for(org))
    }

    /// The tools that exist for `org`, sorted by name.
    pub fn visible(&self, org: &OrgName) -> impl Iterator<Item = &Arc<Tool>> {
        self.all().filter(|tool| tool.exists_for(org))
    }

    /// The tools of every org, sorted by name.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Tool>> {
        self.0.values()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
