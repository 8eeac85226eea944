//! Importers, which write a tools file for a person to review.

pub mod mcp;
pub mod names;
pub mod openapi;
pub mod preview;
mod yaml;

use glob::Pattern;
use serde_json::{Map, Value};

/// What an importer found.
#[derive(Default)]
pub struct Imported {
    /// Each tool's keys, by its name.
    pub tools: Map<String, Value>,
    /// What was left out, and why.
    pub skipped: Vec<(String, String)>,
}

impl Imported {
    /// The tools file, below the lines of `comment`.
    pub fn to_yaml(&self, comment: &str) -> String {
        yaml::tools_file(comment, &self.tools)
    }
}

/// The globs of `--only`. With none, everything is imported.
pub struct Only(Vec<Pattern>);

impl Only {
    pub fn new(globs: &[String]) -> Result<Self, String> {
        let compile = |glob: &String| {
            Pattern::new(glob).map_err(|error| format!("`--only {glob}` is no glob: {}", error.msg))
        };
        globs.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    /// Whether something that goes by any of `names` is wanted.
    pub fn admits(&self, names: &[&str]) -> bool {
        self.0.is_empty() || self.0.iter().any(|glob| names.iter().any(|name| glob.matches(name)))
    }
}
