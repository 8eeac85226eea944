//! Imports point down.

use std::{collections::BTreeSet, fs};

use super::root;

/// Every module, from the bottom up. Each may name only those before it.
const LAYERS: [&str; 22] = [
    "model",
    "telemetry",
    "format",
    "db",
    "keyring",
    "journal",
    "ledger",
    "store",
    "tool",
    "upstream",
    "identity",
    "gate",
    "service",
    "workers",
    "api",
    "mcp",
    "ui",
    "demo",
    "config",
    "import",
    "app",
    "cli",
];

/// The first segment of each path that `source` takes from the crate's root, also within braces.
fn named_modules(source: &str) -> BTreeSet<&str> {
    fn word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut named = BTreeSet::new();
    for (at, _) in source.match_indices("crate::") {
        let path = &source[at + "crate::".len()..];
        named.insert(word(path));
        let mut depth = 0;
        for (at, mark) in path.match_indices(['{', '}', ',']).take_while(|_| path.starts_with('{'))
        {
            depth += i32::from(mark == "{") - i32::from(mark == "}");
            match depth {
                0 => break,
                1 if mark != "}" => _ = named.insert(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    named.remove("");
    named
}

#[test]
fn nested_imports_are_read() {
    let source = "use crate::{a::{b, c}, d,\n e::F}; fn f() { crate::g::h(i, j) }";
    assert_eq!(named_modules(source), ["a", "d", "e", "g"].into());
}

#[test]
fn imports_point_down_and_only_the_lower_layers_hold_sql() {
    let (src, mut faults, mut files) = (root().join("src"), Vec::new(), 0);
    let rank = |module: &str| LAYERS.iter().position(|layer| *layer == module);
    for path in glob::glob(src.join("*/**/*.rs").to_str().unwrap()).unwrap().map(Result::unwrap) {
        let module = path.strip_prefix(&src).unwrap().iter().next().unwrap().to_str().unwrap();
        let own =
            rank(module).unwrap_or_else(|| panic!("give `{module}` its place among the layers"));
        let source = fs::read_to_string(&path).unwrap();
        for named in named_modules(&source)
            .into_iter()
            .filter(|named| rank(named).is_none_or(|rank| rank > own))
        {
            faults.push(format!("{} names `{named}`", path.display()));
        }
        if Some(own) > rank("store") && source.contains("sqlx::query") {
            faults.push(format!("{} holds SQL", path.display()));
        }
        files += 1;
    }
    assert!(files > 100);
    assert_eq!(faults, Vec::<String>::new());
}
