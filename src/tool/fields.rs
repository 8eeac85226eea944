//! Which top-level fields a schema admits.
//!
//! JSON Schema lets unknown fields through, and an upstream may act on one that no rule looked at.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use jsonschema::{Draft, Validator};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use crate::model::Input;

/// The fields of one tool.
pub(super) struct Fields {
    /// What the schema declares for every input.
    always: Declared,
    /// What an alternative declares, which counts only for inputs that it accepts.
    sometimes: Vec<(Validator, Declared)>,
    /// Every declared name, by its folded form.
    folded: HashMap<String, String>,
    /// The folded names of `bind`.
    bound: HashSet<String>,
}

#[derive(Default)]
struct Declared {
    names: IndexSet<String>,
    patterns: Vec<Validator>,
    open: bool,
}

impl Declared {
    fn add(&mut self, schema: &Map<String, Value>) -> Result<(), String> {
        let keys = |keyword| schema.get(keyword).and_then(Value::as_object).into_iter().flatten();
        let required = schema.get("required").and_then(Value::as_array).into_iter().flatten();
        self.names.extend(keys("properties").map(|(name, _)| name.clone()));
        self.names.extend(required.filter_map(Value::as_str).map(String::from));
        for (pattern, _) in keys("patternProperties") {
            let matcher = jsonschema::validator_for(&json!({ "pattern": pattern }));
            self.patterns.push(matcher.map_err(|error| error.to_string())?);
        }
        self.open |= ["additionalProperties", "unevaluatedProperties"]
            .iter()
            .any(|keyword| schema.get(*keyword).is_some_and(|allowed| allowed != false));
        Ok(())
    }

    fn admits(&self, name: &str) -> bool {
        self.open || self.patterns.iter().any(|pattern| pattern.is_valid(&name.into()))
    }
}

impl Fields {
    /// `root` must have compiled.
    pub fn of<'a>(root: &Value, bound: impl Iterator<Item = &'a String>) -> Result<Self, String> {
        let (mut always, mut sometimes) = (Declared::default(), Vec::<(String, Declared)>::new());
        for Part { pointer, schema, optional } in parts(root)? {
            if optional {
                let mut declared = Declared::default();
                declared.add(schema)?;
                sometimes.push((pointer, declared));
            } else if excludes_objects(schema) {
                return Err("its root must describe an object: set `type: object`".into());
            } else {
                always.add(schema)?;
            }
        }
        sometimes.retain(|(_, it)| it.open || !it.names.is_empty() || !it.patterns.is_empty());
        let names = sometimes.iter().flat_map(|(_, declared)| &declared.names).chain(&always.names);
        Ok(Self {
            folded: names.map(|name| (fold(name), name.clone())).collect(),
            bound: bound.map(|name| fold(name)).collect(),
            sometimes: guard(root, sometimes)?,
            always,
        })
    }

    /// The declared field that differs from `name` by case at most.
    pub fn like(&self, name: &str) -> Option<&str> {
        self.folded.get(&fold(name)).map(String::as_str)
    }

    /// Whether any input can have this field.
    pub fn may_admit(&self, name: &str) -> bool {
        let mut parts = self.sometimes.iter().map(|(_, declared)| declared).chain([&self.always]);
        !self.bound.contains(&fold(name))
            && parts.any(|part| part.names.contains(name) || part.admits(name))
    }

    /// Says what is wrong with the first field that may not be there.
    pub fn check(&self, input: &Input) -> Result<(), String> {
        let mut others =
            input.fields().map(|(name, _)| name).filter(|it| !self.always.names.contains(*it));
        let Some(first) = others.next() else { return Ok(()) };
        let fitting = self.sometimes.iter().filter(|(guard, _)| guard.is_valid(input.value()));
        let parts: Vec<_> =
            [&self.always].into_iter().chain(fitting.map(|(_, declared)| declared)).collect();
        let mut seen = HashSet::new();
        for name in [first].into_iter().chain(others) {
            if parts.iter().any(|part| part.names.contains(name)) {
                continue;
            }
            let folded = fold(name);
            if let Some(declared) = self.folded.get(&folded).filter(|declared| *declared != name) {
                return Err(format!("there is no field `{name:.60}`; did you mean `{declared}`?"));
            }
            if self.bound.contains(&folded) || !parts.iter().any(|part| part.admits(name)) {
                return Err(unknown(name, &parts));
            }
            if !seen.insert(folded) {
                return Err(format!("`{name:.60}` differs from another field only by case"));
            }
        }
        Ok(())
    }
}

fn unknown(name: &str, parts: &[&Declared]) -> String {
    let names: IndexSet<_> = parts.iter().flat_map(|part| &part.names).collect();
    let listed: Vec<_> = names.iter().take(40).map(|name| format!("`{name}`")).collect();
    let listed = if listed.is_empty() { "none".into() } else { listed.join(", ") };
    format!("there is no field `{name:.60}` (declared: {listed})")
}

/// Many JSON readers match field names whatever their case, some even `ſ` with `s`.
fn fold(name: &str) -> String {
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

fn excludes_objects(schema: &Map<String, Value>) -> bool {
    schema.iter().any(|entry| match (entry.0.as_str(), entry.1) {
        ("type", Value::Array(kinds)) => kinds.iter().all(|kind| kind != "object"),
        ("type", kind) => kind != "object",
        ("oneOf" | "anyOf", Value::Array(all)) => {
            all.iter().all(|it| it.as_object().is_some_and(excludes_objects))
        }
        _ => false,
    })
}

/// A subschema that describes the input itself, not one of its fields.
struct Part<'a> {
    pointer: String,
    schema: &'a Map<String, Value>,
    /// Whether an input can be valid without fitting it.
    optional: bool,
}

fn parts(root: &Value) -> Result<Vec<Part<'_>>, String> {
    let ref_hides_siblings =
        matches!(Draft::default().detect(root), Draft::Draft4 | Draft::Draft6 | Draft::Draft7);
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut queue = vec![(String::new(), false)];
    while let Some((pointer, optional)) = queue.pop() {
        let Some(schema) = root.pointer(&pointer).and_then(Value::as_object) else { continue };
        if !seen.insert((pointer.clone(), optional)) {
            continue;
        }
        if let Some(target) = schema.get("$ref").and_then(Value::as_str) {
            let target =
                (target.strip_prefix('#').filter(|it| it.is_empty() || it.starts_with('/')))
                    .ok_or("a `$ref` at its root must have the form `#/$defs/Name`")?;
            queue.push((percent_decode_str(target).decode_utf8_lossy().into(), optional));
            if ref_hides_siblings {
                continue;
            }
        }
        for (keyword, value) in schema {
            let mut visit = |step: &str| {
                queue.push((format!("{pointer}/{keyword}{step}"), optional || keyword != "allOf"));
            };
            match (keyword.as_str(), value) {
                ("allOf" | "anyOf" | "oneOf", Value::Array(all)) => {
                    (0..all.len()).rev().for_each(|index| visit(&format!("/{index}")));
                }
                ("dependentSchemas" | "dependencies", Value::Object(all)) => {
                    let step = |key: &String| key.replace('~', "~0").replace('/', "~1");
                    all.keys().for_each(|key| visit(&format!("/{}", step(key))));
                }
                ("if" | "then" | "else", _) => visit(""),
                _ => {}
            }
        }
        found.push(Part { pointer, schema, optional });
    }
    Ok(found)
}

/// Compiles each alternative on its own.
fn guard(
    root: &Value,
    alternatives: Vec<(String, Declared)>,
) -> Result<Vec<(Validator, Declared)>, String> {
    const URI: &str = "https://countersign.invalid/input";
    if alternatives.is_empty() {
        return Ok(Vec::new());
    }
    let registry = jsonschema::Registry::new().add(URI, root).and_then(|it| it.prepare());
    let registry = registry.map_err(|error| error.to_string())?;
    let options = jsonschema::options().offline().with_registry(&registry);
    let guarded = alternatives.into_iter().map(|(pointer, declared)| {
        Ok((options.build_at(URI, &pointer).map_err(|error| error.to_string())?, declared))
    });
    guarded.collect()
}
