//! Importers, which write a tools file for a person to review.

pub mod mcp;
pub mod names;
pub mod openapi;
pub mod preview;
mod yaml;

use std::io::{self, Write};

use anyhow::{Context, bail};
use glob::Pattern;
use serde_json::{Map, Value};

use crate::tool::escape;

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

    /// Writes the tools file to stdout, and what it leaves out to stderr. With no tool, it fails.
    pub fn print(&self, comment: &str, if_empty: &str) -> anyhow::Result<()> {
        for (what, why) in &self.skipped {
            eprintln!("{}", escape(&format!("Left out {what}: {why}.")));
        }
        match self.tools.len() {
            0 => bail!("{if_empty}"),
            1 => eprintln!("Imported 1 tool."),
            count => eprintln!("Imported {count} tools."),
        }
        let file = self.to_yaml(comment);
        io::stdout().write_all(file.as_bytes()).context("the tools file cannot be written")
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
