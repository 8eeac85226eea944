//! A lookup's result as templates see it. A number is exact, or fails the template that uses it.

use indexmap::IndexMap;
use minijinja::Value;
use serde_json::value::RawValue;

use super::unusable;
use crate::model::{Input, Json};

/// Each level reads its text once more, so this bounds the time as well as the stack.
const DEEPEST: usize = 32;

pub fn value(result: &Json) -> serde_json::Result<Value> {
    convert(result.read()?, 0)
}

fn convert(json: &RawValue, depth: usize) -> serde_json::Result<Value> {
    let text = json.get();
    let inner = |part| convert(part, depth + 1);
    Ok(match text.as_bytes().first() {
        Some(b'[' | b'{') if depth == DEEPEST => {
            unusable(format!("a lookup's result is nested deeper than {DEEPEST} levels")).into()
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text)?;
            items.into_iter().map(inner).collect::<Result<Vec<_>, _>>()?.into()
        }
        Some(b'{') => {
            let fields: IndexMap<String, &RawValue> = serde_json::from_str(text)?;
            let fields = fields.into_iter().map(|(name, part)| Ok((name, inner(part)?)));
            Value::from_pairs(fields.collect::<serde_json::Result<Vec<_>>>()?)
        }
        Some(b'-' | b'0'..=b'9') => match text.parse::<i128>() {
            Ok(whole) => i64::try_from(whole).map_or(whole.into(), Value::from),
            Err(_) if Input::is_exact(text) => serde_json::from_str(text)?,
            Err(_) => unusable("a lookup's number has too many digits to show").into(),
        },
        _ => serde_json::from_str(text)?,
    })
}
