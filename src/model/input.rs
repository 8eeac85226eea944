//! A call's input: parsed once and strictly, so that every later reader sees the same value.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use serde_json::{Map, Number, Value};

use super::{Json, string_end};

/// A JSON object with no repeated key and no number that reading has changed.
#[derive(Clone, PartialEq)]
pub struct Input(Value);

/// Why an input was refused, in words for the model that sent it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidInput(String);

impl Input {
    /// The deepest nesting that the parser can be asked to allow.
    pub const DEEPEST: usize = 120;

    /// Reads an object, or a string holding one. Absent, `null` and `""` mean `{}`.
    pub fn parse(sent: Option<&Json>, max_depth: usize) -> Result<Self, InvalidInput> {
        let text = sent.map_or("null", Json::as_str);
        let unquoted: String;
        let text = if text.starts_with('"') {
            unquoted = serde_json::from_str(text).map_err(malformed)?;
            unquoted.trim()
        } else {
            text
        };
        if matches!(text, "" | "null") {
            return Ok(Self(Value::Object(Map::new())));
        }
        let mut parser = serde_json::Deserializer::from_str(text);
        let value = Strict { depth: 0, max_depth }.deserialize(&mut parser).map_err(malformed)?;
        parser.end().map_err(malformed)?;
        if !value.is_object() {
            return Err(InvalidInput("The input must be a JSON object.".into()));
        }
        match numbers(text).find(|number| !Self::is_exact(number)) {
            None => Ok(Self(value)),
            Some(number) => Err(InvalidInput(format!(
                "The number {number:.60} cannot be carried exactly. Use fewer digits, or a string."
            ))),
        }
    }

    /// Whether writing the parsed number out again gives the value that was sent.
    pub(crate) fn is_exact(literal: &str) -> bool {
        if !literal.contains(['.', 'e', 'E']) {
            return literal.parse::<i64>().is_ok() || literal.parse::<u64>().is_ok();
        }
        let significant = |number: &str| {
            let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
            mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
        };
        literal
            .parse::<Number>()
            .is_ok_and(|read| significant(&read.to_string()) == significant(literal))
    }

    /// The input, which is always an object.
    pub fn value(&self) -> &Value {
        &self.0
    }

    /// The top-level fields, in the order they were sent.
    pub fn fields(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.as_object().into_iter().flatten()
    }

    /// The same bytes for the same input, whatever its key order and spacing.
    pub fn canonical(&self) -> String {
        let mut sorted = self.0.clone();
        sorted.sort_all_objects();
        sorted.to_string()
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Input(..)")
    }
}

fn malformed(error: serde_json::Error) -> InvalidInput {
    InvalidInput(format!("The input is not a usable JSON object: {error}."))
}

/// The number literals of a valid JSON text. The parser reports only their rounded values.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match bytes.get(start)? {
                b'"' => at = string_end(text, start)?,
                b'-' | b'0'..=b'9' => {
                    at += bytes[at..].iter().take_while(|b| b"0123456789+-.eE".contains(b)).count();
                    return Some(&text[start..at]);
                }
                _ => {}
            }
        }
    })
}

/// Builds a [`Value`], refusing repeated keys and deep nesting.
#[derive(Clone, Copy)]
struct Strict {
    depth: usize,
    max_depth: usize,
}

impl Strict {
    fn nested<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == self.max_depth {
            return Err(E::custom(format_args!(
                "it is nested deeper than {} levels (limits.json_depth)",
                self.max_depth
            )));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($type:ty)),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Strict {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let inner = self.nested()?;
        std::iter::from_fn(|| items.next_element_seed(inner).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let inner = self.nested()?;
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(format_args!("the key `{key:.60}` is repeated")));
            }
            object.insert(key, entries.next_value_seed(inner)?);
        }
        Ok(Value::Object(object))
    }
}
