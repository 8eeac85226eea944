//! What is wrong with a configuration, and where.

use std::fmt::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::source::{Source, Step};
use crate::tool::escape;

/// Everything that is wrong with a configuration. It displays as one fault a line.
#[derive(Clone, Default, thiserror::Error)]
pub struct Faults(Vec<Fault>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    /// `None` for a Rust tool.
    file: Option<PathBuf>,
    line: Option<u64>,
    /// Such as `tools.refund.confirm.title`.
    keys: String,
    message: String,
}

/// A value in a file, or a part of a Rust tool.
#[derive(Clone, Default)]
pub(super) struct Place {
    source: Option<Arc<Source>>,
    steps: Vec<Step>,
}

impl Place {
    pub fn root(source: Arc<Source>) -> Self {
        Self { source: Some(source), steps: Vec::new() }
    }

    pub fn key(&self, key: &str) -> Self {
        self.clone().then(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.clone().then(Step::Index(index))
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        let mut keys = String::new();
        for step in &self.steps {
            let _ = match step {
                Step::Key(key) if key.is_empty() => write!(keys, ".\"\""),
                Step::Key(key) => write!(keys, ".{key:.100}"),
                Step::Index(index) => write!(keys, "[{index}]"),
            };
        }
        Fault {
            file: self.source.as_ref().map(|source| source.path.clone()),
            line: self.source.as_ref().and_then(|source| source.line(&self.steps)),
            keys: keys.strip_prefix('.').unwrap_or(&keys).into(),
            message: message.into(),
        }
    }
}

impl Fault {
    pub fn of_file(path: &Path, line: Option<u64>, message: String) -> Self {
        Self { file: Some(path.into()), line, keys: String::new(), message }
    }
}

impl Faults {
    pub(super) fn add(&mut self, place: &Place, message: impl Into<String>) {
        self.0.push(place.fault(message));
    }

    pub(super) fn push(&mut self, fault: Fault) {
        self.0.push(fault);
    }

    pub(super) fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Adds a fault that may merely follow from one of `earlier`, such as that a value which
    /// could not be read is missing.
    pub(super) fn add_unless_known(&mut self, earlier: &Self, place: &Place, message: String) {
        let fault = place.fault(message);
        let explains = |known: &Fault| {
            known.file == fault.file
                && (fault.keys.strip_prefix(&known.keys))
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        if !earlier.0.iter().any(explains) {
            self.0.push(fault);
        }
    }

    /// `value` if there is no fault; else the faults in the order of their files and lines,
    /// with `conceal` applied wherever a secret could be quoted.
    pub(super) fn or<T>(mut self, value: T, conceal: impl Fn(&str) -> String) -> Result<T, Self> {
        let reads_environment = |fault: &&mut Fault| {
            ["upstreams", "webhooks", "oidc"].iter().any(|key| fault.keys.starts_with(key))
        };
        for fault in self.0.iter_mut().filter(reads_environment) {
            fault.message = conceal(&fault.message);
        }
        self.0.sort();
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}", file.display())?,
            None => f.write_str("Rust")?,
        }
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if !self.keys.is_empty() {
            write!(f, ": {}", self.keys)?;
        }
        write!(f, ": {:.1000}", self.message)
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(|fault| escape(&fault.to_string())).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// As [`fmt::Display`], since this is what `main` prints when it returns an error.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
