//! `include`: more files of tools.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::section::{Section, typed};
use super::source::Source;
use super::tools::{ToolEntry, read_tools};

/// Reads each file that the main one, at `origin`, includes. None is read twice.
pub(super) fn read_included(main: &mut Section, origin: &Path) -> Vec<ToolEntry> {
    let mut seen: HashSet<_> = origin.canonicalize().into_iter().collect();
    let mut tools = Vec::new();
    for (pattern, place) in main.items("include") {
        let Some(pattern) = typed::<String>(pattern, &place, main.faults) else { continue };
        let paths = matches(origin, &pattern).map_err(|why| main.faults.add(&place, why));
        for path in paths.unwrap_or_default() {
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            match Source::read(&path) {
                Ok(file) => {
                    tools.extend(Section::read(file, main.faults, read_tools).into_iter().flatten())
                }
                Err(fault) => main.faults.push(fault),
            }
        }
    }
    tools
}

/// A glob may match nothing, as before the first import. A plain name must exist.
fn matches(origin: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    let dir = Pattern::escape(&origin.parent().unwrap_or(origin).to_string_lossy());
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let paths = glob::glob_with(&Path::new(&dir).join(pattern).to_string_lossy(), options)
        .map_err(|error| format!("`{pattern}`: {}", error.msg))?;
    let paths = paths.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    if paths.is_empty() && Pattern::escape(pattern) == pattern {
        return Err(format!("there is no file `{pattern}`; paths are relative to this file"));
    }
    Ok(paths)
}
