//! An OpenAPI document as a JSON value, which covers both 3.0 and 3.1.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::{Obstacle, unsupported, yaml};
use crate::import::preview::shortened;

/// A longer chain of references to references is taken for a circle.
const LONGEST_CHAIN: usize = 32;

pub(super) struct Document {
    pub root: Value,
    /// In 3.0, what stands beside a `$ref` has no meaning.
    pub is_3_0: bool,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        let root = if text.trim_start().starts_with('{') {
            serde_json::from_str(text).map_err(|error| format!("the JSON is malformed: {error}"))?
        } else {
            yaml::parse(text)
                .map_err(|error| format!("the YAML is malformed or too intricate: {error}"))?
        };
        if root.get("swagger").is_some() {
            return Err(
                "this is a Swagger 2 document; convert it to OpenAPI 3.0 or 3.1 first".into()
            );
        }
        let version =
            root.get("openapi").ok_or("this is no OpenAPI document: `openapi` is missing")?;
        let version = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
        let is_3_0 = match version.split('.').collect::<Vec<_>>()[..] {
            ["3", "0", ..] => true,
            ["3", "1", ..] => false,
            _ => return Err(format!("this is OpenAPI {version:.20}; only 3.0 and 3.1 are read")),
        };
        if !root["paths"].is_object() {
            return Err("the document has no `paths`, so there is nothing to import".into());
        }
        Ok(Self { root, is_3_0 })
    }

    pub fn paths(&self) -> impl Iterator<Item = (&String, &Value)> {
        members(&self.root["paths"]).filter(|(path, _)| !path.starts_with("x-"))
    }

    /// What a `$ref` points to.
    pub fn target(&self, reference: &str) -> Result<&Value, Obstacle> {
        let pointer =
            reference.strip_prefix('#').ok_or_else(|| Obstacle::Outside(reference.into()))?;
        match self.root.pointer(&percent_decode_str(pointer).decode_utf8_lossy()) {
            Some(target) => Ok(target),
            None => unsupported(format!("the $ref `{reference:.200}` points to nothing")),
        }
    }

    /// `value`, or what it stands for if it is a reference.
    pub fn follow<'a>(&'a self, mut value: &'a Value) -> Result<&'a Value, Obstacle> {
        for _ in 0..LONGEST_CHAIN {
            match value["$ref"].as_str() {
                Some(reference) => value = self.target(reference)?,
                None => return Ok(value),
            }
        }
        unsupported("a $ref leads only to other references, in a circle")
    }

    /// Whether a security scheme puts an API key in this parameter.
    pub fn is_api_key(&self, place: &str, name: &str) -> bool {
        members(&self.root["components"]["securitySchemes"]).any(|(_, scheme)| {
            scheme["in"] == place
                && scheme["name"].as_str().is_some_and(|key| key.eq_ignore_ascii_case(name))
        })
    }
}

/// The members of an object; none of anything else.
pub(super) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The items of an array; none of anything else.
pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Text for a model, less what its reviewer could not see. Joiners stay: scripts and emoji need them.
pub(super) fn prose(value: &Value, longest: usize) -> Option<String> {
    let is_visible = |c: &char| {
        matches!(c, '\n' | '\t' | '\u{200c}' | '\u{200d}')
            || !(c.is_control() || c.general_category() == GeneralCategory::Format)
    };
    let text: String =
        value.as_str()?.trim().chars().take(2 * longest).filter(is_visible).collect();
    Some(shortened(text.trim(), longest)).filter(|text| !text.is_empty())
}
