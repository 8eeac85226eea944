//! A tool's JSON Schema, and the check of an input against it.

use indexmap::IndexMap;
use jsonschema::Validator;
use serde_json::{Value, json};

use super::fields::Fields;
use crate::model::{Failure, FailureCode, Input};

pub(super) struct Schema {
    /// What the catalogue shows: the registered schema, less any bound field.
    pub published: Value,
    fields: Fields,
    validator: Validator,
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
        Ok(Self { published, fields, validator })
    }

    pub fn validate(&self, input: &Input) -> Result<(), Failure> {
        let fault = match self.validator.validate(input.value()) {
            Ok(()) => match self.fields.check(input) {
                Ok(()) => return Ok(()),
                Err(fault) => fault,
            },
            Err(error) => {
                let subject = match error.instance_path().as_str().strip_prefix('/') {
                    Some(path) => format!("`{path:.200}`"),
                    None => "the input".into(),
                };
                format!("{:.1000}", error.masked_with(subject).to_string())
            }
        };
        let message = format!(
            "The input does not fit this tool's schema: {}. Correct it and call again.",
            fault.trim_end_matches(['.', '?'])
        );
        Err(Failure::permanent(FailureCode::InvalidInput, message))
    }
}
