//! The input of one tool, gathered from an operation's parameters and body.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::{Obstacle, unsupported};
use crate::format::is_portable;
use crate::{
    import::names::identifier,
    upstream::{FieldSpec, Place, SendSpec},
};

const MOST_FIELDS: usize = 1_000;

/// One parameter, or one member of a body.
pub(super) struct Field {
    /// The document's name for it.
    pub name: String,
    pub place: Place,
    pub schema: Value,
    pub required: bool,
    /// Its style, where that is not the usual one.
    pub spec: FieldSpec,
}

#[derive(Default)]
pub(super) struct Fields {
    /// By the name that the model sees.
    list: Vec<(String, Field)>,
    /// Those names in lower case: an input cannot hold two that differ only by case.
    taken: HashSet<String>,
    /// The body's media type.
    pub body: Option<String>,
    /// The body's `additionalProperties`.
    pub more: Option<Value>,
    /// What the tool leaves out, and why.
    pub omitted: Vec<(String, String)>,
}

impl Fields {
    /// Adds `field` under a name that is portable and not yet taken, and gives that name.
    pub fn add(&mut self, field: Field) -> Result<String, Obstacle> {
        if self.list.len() == MOST_FIELDS {
            return unsupported(format!("it has more than {MOST_FIELDS} fields"));
        }
        let name = &field.name;
        let plain =
            if is_portable(name) { name.clone() } else { format!("{:.64}", identifier(name)) };
        let place = match field.place {
            Place::Path => "path",
            Place::Query => "query",
            Place::Header => "header",
            Place::Body => "body",
            Place::WholeBody => "request",
        };
        let mut key = plain.clone();
        let mut attempt = 0;
        while !self.taken.insert(key.to_ascii_lowercase()) {
            attempt += 1;
            key = format!("{place}_{plain:.50}");
            key.extend((attempt > 1).then(|| format!("_{attempt}")));
        }
        self.list.push((key.clone(), field));
        Ok(key)
    }

    /// What differs from the way an HTTP tool sends its fields by default.
    pub fn send(&self, usually_has_body: bool) -> SendSpec {
        let has = |place| self.list.iter().any(|(_, field)| field.place == place);
        let rest = match self.body {
            Some(_) if !has(Place::WholeBody) => Place::Body,
            _ => Place::Query,
        };
        let usual = if usually_has_body { "application/json" } else { "none" };
        let body = Some(self.body.as_deref().unwrap_or("none")).filter(|body| *body != usual);
        let fields = self.list.iter().map(|(key, field)| {
            let place = Some(field.place).filter(|place| ![rest, Place::Path].contains(place));
            let is_renamed = field.name != *key && field.place != Place::WholeBody;
            let name = is_renamed.then(|| field.name.clone());
            (key.clone(), FieldSpec { place, name, ..field.spec.clone() })
        });
        let fields = fields.filter(|(_, spec)| *spec != FieldSpec::default()).collect();
        SendSpec { body: body.map(String::from), fields }
    }

    /// The schema of the whole input.
    pub fn schema(&self) -> Value {
        let properties: Map<_, _> =
            self.list.iter().map(|(key, field)| (key.clone(), field.schema.clone())).collect();
        let mut schema = json!({ "type": "object", "properties": properties });
        let required: Vec<_> =
            self.list.iter().filter(|(_, field)| field.required).map(|(key, _)| key).collect();
        if !required.is_empty() {
            schema["required"] = json!(required);
        }
        if let Some(more) = &self.more {
            schema["additionalProperties"] = more.clone();
        }
        schema
    }
}

/// The `style` and `explode` of a parameter or an encoding.
pub(super) fn style_of(described: &Value) -> Result<FieldSpec, Obstacle> {
    let Ok(style) = serde_json::from_value(described["style"].clone()) else {
        return unsupported(format!("the style {:.40} is unknown", described["style"].to_string()));
    };
    Ok(FieldSpec { style, explode: described["explode"].as_bool(), ..FieldSpec::default() })
}
