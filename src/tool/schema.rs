//! A tool's JSON Schema, and the check of an input against it.

use indexmap::IndexMap;
use jsonschema::Validator;
use serde_json::{Value, json};

use super::fields::Fields;
use crate::model::{Failure, FailureCode, Input};

/// To explain a failed `anyOf` or `oneOf` the validator keeps every error beneath it, at some 400
/// bytes for each value of the input.
const MOST_VALUES_EXPLAINED: usize = 5_000;

pub(super) struct Schema {
    /// What the catalogue shows: the registered schema, less any bound field.
    pub published: Value,
    pub fields: Fields,
    validator: Validator,
    has_alternatives: bool,
}

impl Schema {
    /// A tool that declares no schema takes no input.
    pub fn compile(
        declared: Option<&Value>,
        bind: &IndexMap<String, String>,
    ) -> Result<Self, String> {
        let mut published =
            declared.cloned().unwrap_or_else(|| json!({"type": "object", "properties": {}}));
        if !published.is_object() {
            return Err("it must be a JSON Schema such as `{ type: object }`".into());
        }
        if let Some(Value::Object(properties)) = published.get_mut("properties") {
            properties.retain(|name, _| !bind.contains_key(name));
        }
        if let Some(Value::Array(required)) = published.get_mut("required") {
            required.retain(|name| !name.as_str().is_some_and(|name| bind.contains_key(name)));
        }
        let validator = jsonschema::options().offline().build(&published).map_err(|error| {
            format!(
                "it does not compile: at `#{}`, {:.300}",
                error.instance_path(),
                error.to_string()
            )
        })?;
        let fields = Fields::of(&published, bind.keys())?;
        if let Some(field) = bind.keys().find_map(|name| fields.like(name)) {
            return Err(format!("it declares `{field}`, which `bind` fills in; remove it"));
        }
        let text = published.to_string();
        let has_alternatives = text.contains("\"anyOf\"") || text.contains("\"oneOf\"");
        Ok(Self { published, fields, validator, has_alternatives })
    }

    pub fn validate(&self, input: &Input) -> Result<(), Failure> {
        let checked = if self.validator.is_valid(input.value()) {
            self.fields.check(input)
        } else {
            Err(self.explain(input.value()))
        };
        checked.map_err(|fault| {
            let message = format!(
                "The input does not fit this tool's schema: {}. Correct it and call again.",
                fault.trim_end_matches(['.', '?'])
            );
            Failure::permanent(FailureCode::InvalidInput, message)
        })
    }

    /// Says where an invalid input goes wrong, without quoting it.
    fn explain(&self, input: &Value) -> String {
        if self.has_alternatives && count_values(input) > MOST_VALUES_EXPLAINED {
            return "it is too large to say where; try a smaller one".into();
        }
        let faults = self.validator.validate(input).err().into_iter().map(|error| {
            let subject = match error.instance_path().as_str().strip_prefix('/') {
                Some(path) => format!("`{path:.200}`"),
                None => "the input".into(),
            };
            format!("{:.1000}", error.masked_with(subject).to_string())
        });
        faults.collect()
    }
}

fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(fields) => fields.values().map(count_values).sum(),
        _ => 0,
    }
}
