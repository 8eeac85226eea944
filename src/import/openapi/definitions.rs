//! Makes a tool's schema stand alone. What it refers to is written in place if that happens once
//! or is short, and otherwise goes under `$defs`, so cycles stay finite and nothing multiplies.

use std::{collections::HashMap, rc::Rc};

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::{
    Obstacle,
    document::Document,
    schema::{each_subschema, is_annotation},
    unsupported,
};
use crate::import::names;

const MOST_REFERRED: usize = 400;
const LARGEST_SCHEMA: usize = 512 << 10;
/// A definition of this many bytes, with no reference in it, reads better repeated.
const SHORT: usize = 240;
/// Definitions are written in place only down to this level of schemas.
const DEEPEST_INLINE: usize = 12;

/// A converted schema, measured.
struct Definition {
    schema: Value,
    references: Vec<String>,
    bytes: usize,
    height: usize,
}

impl Definition {
    fn new(mut schema: Value) -> Self {
        fn survey(schema: &mut Value, references: &mut Vec<String>) -> usize {
            references.extend(schema["$ref"].as_str().map(String::from));
            let mut below = 0;
            each_subschema(schema, |inner| below = below.max(survey(inner, references)));
            below + 1
        }
        let mut references = Vec::new();
        let height = survey(&mut schema, &mut references);
        Self { bytes: schema.to_string().len(), schema, references, height }
    }
}

/// The document's schemas, each converted once.
pub(super) struct Definitions<'a> {
    pub document: &'a Document,
    converted: HashMap<String, Result<Rc<Definition>, Obstacle>>,
    spent: usize,
}

impl<'a> Definitions<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, converted: HashMap::new(), spent: 0 }
    }

    /// The bytes of schema handled so far.
    pub fn spent(&self) -> usize {
        self.spent
    }

    /// Converts one field's schema.
    pub fn convert(&mut self, schema: &Value) -> Result<Value, Obstacle> {
        self.spent += schema.to_string().len();
        self.document.convert(schema)
    }

    /// `root`, made of converted schemas, with nothing left that points into the document.
    pub fn close(&mut self, root: Value) -> Result<Value, Obstacle> {
        let Definition { schema: mut root, references: mut waiting, mut bytes, .. } =
            Definition::new(root);
        let mut uses = IndexMap::<String, (Rc<Definition>, usize)>::new();
        while let Some(reference) = waiting.pop() {
            if let Some((_, count)) = uses.get_mut(&reference) {
                *count += 1;
                continue;
            }
            let definition = self.get(&reference)?;
            bytes += definition.bytes;
            if uses.len() == MOST_REFERRED || bytes > LARGEST_SCHEMA {
                return unsupported(format!(
                    "its input takes more than {MOST_REFERRED} schemas or {} KiB",
                    LARGEST_SCHEMA >> 10
                ));
            }
            self.spent += definition.bytes;
            waiting.extend(definition.references.iter().cloned());
            uses.insert(reference, (definition, 1));
        }

        let last_parts: Vec<_> =
            uses.keys().map(|it| it.rsplit('/').next().unwrap_or(it)).collect();
        let mut placer =
            Placer { names: names::portable(&last_parts), uses: &uses, kept: Vec::new() };
        placer.place(&mut root, 0);
        let mut defs = Map::new();
        while let Some(&index) = placer.kept.get(defs.len()) {
            let mut schema = uses[index].0.schema.clone();
            placer.place(&mut schema, 0);
            defs.insert(placer.names[index].clone(), schema);
        }
        if !defs.is_empty() {
            root["$defs"] = defs.into();
        }
        Ok(root)
    }

    fn get(&mut self, reference: &str) -> Result<Rc<Definition>, Obstacle> {
        let Self { document, converted, spent } = self;
        let convert = || {
            let target = document.target(reference)?;
            document.follow(target)?;
            *spent += target.to_string().len();
            Ok(Rc::new(Definition::new(document.convert(target)?)))
        };
        converted.entry(reference.to_owned()).or_insert_with(convert).clone()
    }
}

struct Placer<'a> {
    /// Each definition and how often it is referred to.
    uses: &'a IndexMap<String, (Rc<Definition>, usize)>,
    /// In the order of `uses`.
    names: Vec<String>,
    /// The indexes of those that go under `$defs`.
    kept: Vec<usize>,
}

impl Placer<'_> {
    fn place(&mut self, schema: &mut Value, depth: usize) {
        each_subschema(schema, |inner| self.place(inner, depth + 1));
        let reference = schema["$ref"].as_str().and_then(|it| self.uses.get_full(it));
        let Some((index, _, (definition, count))) = reference else { return };
        let Value::Object(site) = schema else { return };
        let is_short = definition.bytes <= SHORT && definition.references.is_empty();
        let fits = depth + definition.height <= DEEPEST_INLINE
            && definition.schema.is_object()
            && site.keys().all(|keyword| keyword == "$ref" || is_annotation(keyword));
        if fits && (*count == 1 || is_short) {
            let mut inline = definition.schema.clone();
            self.place(&mut inline, depth + 1);
            site.shift_remove("$ref");
            std::mem::take(site).into_iter().for_each(|(keyword, value)| inline[keyword] = value);
            *schema = inline;
        } else {
            site["$ref"] = json!(format!("#/$defs/{}", self.names[index]));
            if !self.kept.contains(&index) {
                self.kept.push(index);
            }
        }
    }
}
