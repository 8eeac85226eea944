//! `import openapi`: a tool for each operation of an OpenAPI 3.0 or 3.1 document.

mod body;
mod definitions;
mod document;
mod fields;
mod operation;
mod parameters;
mod schema;
mod source;
#[cfg(test)]
mod tests;
mod yaml;

use std::collections::HashMap;

use serde_json::Value;

use super::{Imported, Only, names};
use definitions::Definitions;
use document::Document;
use operation::Operation;
pub use source::read;

/// The most JSON that one import's schemas may come to.
const LARGEST_IMPORT: usize = 24 << 20;

/// Why an operation yields no tool.
#[derive(Clone)]
enum Obstacle {
    /// It is left out, and the others are imported.
    Unsupported(String),
    /// It refers to another file or a URL, which stops the import.
    Outside(String),
}

fn unsupported<T>(why: impl Into<String>) -> Result<T, Obstacle> {
    Err(Obstacle::Unsupported(why.into()))
}

/// Tools on `upstream` for the operations in `text`, and a comment that says how to use them.
pub fn import(text: &str, upstream: &str, only: &Only) -> Result<(Imported, String), String> {
    let document = Document::parse(text)?;
    let mut imported = Imported::default();
    let mut operations = Vec::new();
    for (path, item) in document.paths() {
        match document.follow(item) {
            Ok(item) => operations.extend(Operation::all(path, item)),
            Err(obstacle) => imported.skipped.push((path.clone(), obstacle.reason(path)?)),
        }
    }

    // Named before `--only` applies, so that a tool has one name in every selection.
    let names = tool_names(&operations);
    let mut definitions = Definitions::new(&document);
    for (operation, name) in operations.iter().zip(names) {
        let line = operation.line();
        if !only.admits(&[&name, operation.id().unwrap_or(&name), &line, operation.path]) {
            continue;
        }
        match operation.tool(&name, upstream, &mut definitions) {
            Ok((tool, omitted)) => {
                imported.tools.insert(name, tool);
                let omitted = omitted.into_iter();
                imported
                    .skipped
                    .extend(omitted.map(|(what, why)| (format!("{what} of {line}"), why)));
            }
            Err(obstacle) => imported.skipped.push((line.clone(), obstacle.reason(&line)?)),
        }
        if definitions.spent() > LARGEST_IMPORT {
            return Err(format!(
                "the tools' schemas come to more than {} MiB; choose operations with --only",
                LARGEST_IMPORT >> 20
            ));
        }
    }
    Ok((imported, comment(&document, upstream)))
}

impl Obstacle {
    /// Why `subject` is left out, or the error that ends the import.
    fn reason(self, subject: &str) -> Result<String, String> {
        match self {
            Self::Unsupported(why) => Ok(why),
            Self::Outside(target) => Err(format!(
                "{subject} has a $ref to `{target:.200}`, outside the document. \
                 Nothing is fetched: bundle the document into one file first"
            )),
        }
    }
}

/// From the `operationId`, or from the method and path where that is missing or repeated.
fn tool_names(operations: &[Operation]) -> Vec<String> {
    let mut uses = HashMap::<&str, usize>::new();
    operations.iter().filter_map(Operation::id).for_each(|id| *uses.entry(id).or_default() += 1);
    let remote: Vec<_> = (operations.iter())
        .map(|operation| match operation.id() {
            Some(id) if uses[id] == 1 && id.contains(|c: char| c.is_ascii_alphabetic()) => {
                id.into()
            }
            _ => format!("{} {}", operation.method, operation.path.replace('{', "by {")),
        })
        .collect();
    names::portable(&remote.iter().map(String::as_str).collect::<Vec<_>>())
}

fn comment(document: &Document, upstream: &str) -> String {
    let title = Value::from(document.root["info"]["title"].as_str().unwrap_or("an untitled API"));
    let server = document.root["servers"][0]["url"].as_str().unwrap_or("https://…");
    format!(
        "Imported from {:.200}. Review each effect and preview before you serve this file.\n\
         List it under `include`, and declare its upstream, whose URL ends in the API's base path:\n\n  \
         upstreams:\n    {upstream}: {{ url: {:.300} }}\n",
        title.to_string(),
        Value::from(server).to_string(),
    )
}
