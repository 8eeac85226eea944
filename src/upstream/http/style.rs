//! Writes a JSON value as a parameter, in one of OpenAPI's styles.

use std::borrow::Cow;

use percent_encoding::utf8_percent_encode;
use serde_json::Value;

use crate::upstream::{RESERVED, Style};

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub style: Style,
    /// Whether each item of an array or object stands as a parameter of its own.
    pub explode: bool,
}

/// A string as it is, anything else as JSON.
pub(super) fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed)
}

/// Appends `text` so that nothing in it has a meaning in a URL.
pub(super) fn escape(out: &mut String, text: &str) {
    out.extend(utf8_percent_encode(text, RESERVED));
}

impl Format {
    /// Appends `value` as a path or a header holds it. `put` writes each piece of data.
    pub fn inline(self, out: &mut String, name: &str, value: &Value, put: fn(&mut String, &str)) {
        let is_map = self.explode && value.is_object();
        let mut lead = String::new();
        match self.style {
            Style::Json => return put(out, &value.to_string()),
            Style::Label => lead.push('.'),
            Style::Matrix if is_map => lead.push(';'),
            Style::Matrix => {
                lead.push(';');
                escape(&mut lead, name);
                lead.push('=');
            }
            _ => {}
        }
        out.push_str(&lead);
        let between = if self.explode && !lead.is_empty() { &lead } else { "," };
        join(out, value, between, if is_map { "=" } else { between }, put);
    }

    /// Gives `pair` each name, not yet escaped, and escaped value that a query or form holds.
    ///
    /// `null` has no such spelling, so it yields nothing.
    pub fn pairs<E>(self, name: &str, value: &Value, pair: Pair<E>) -> Result<(), E> {
        let mut written = String::new();
        match (self.style, value) {
            (Style::Json, _) => escape(&mut written, &value.to_string()),
            (_, Value::Null) => return Ok(()),
            (Style::DeepObject, _) => return deep(&mut name.to_owned(), value, pair),
            (_, Value::Array(items)) if items.is_empty() => return Ok(()),
            (_, Value::Object(members)) if self.explode => {
                return members.iter().try_for_each(|(key, member)| repeated(key, member, pair));
            }
            _ if self.explode => return repeated(name, value, pair),
            (Style::SpaceDelimited, _) => join(&mut written, value, "%20", "%20", escape),
            (Style::PipeDelimited, _) => join(&mut written, value, "%7C", "%7C", escape),
            _ => join(&mut written, value, ",", ",", escape),
        }
        pair(name, &written)
    }
}

type Pair<'a, E> = &'a mut dyn FnMut(&str, &str) -> Result<(), E>;

/// One pair for a value, or one for each item of an array.
pub(super) fn repeated<E>(name: &str, value: &Value, pair: Pair<E>) -> Result<(), E> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items
        .iter()
        .filter(|item| !item.is_null())
        .try_for_each(|item| pair(name, &Cow::from(utf8_percent_encode(&text(item), RESERVED))))
}

/// `name[key][0]=value`, for every value below.
fn deep<E>(name: &mut String, value: &Value, pair: Pair<E>) -> Result<(), E> {
    let mut below = |key: &str, member| {
        let length = name.len();
        name.extend(["[", key, "]"]);
        deep(name, member, pair).map(|()| name.truncate(length))
    };
    match value {
        Value::Object(members) => members.iter().try_for_each(|(key, member)| below(key, member)),
        Value::Array(items) => {
            items.iter().enumerate().try_for_each(|(index, item)| below(&index.to_string(), item))
        }
        _ => repeated(name, value, pair),
    }
}

fn join(out: &mut String, value: &Value, between: &str, assign: &str, put: fn(&mut String, &str)) {
    let mut before = "";
    match value {
        Value::Array(items) => items.iter().for_each(|item| {
            out.push_str(std::mem::replace(&mut before, between));
            put(out, &text(item));
        }),
        Value::Object(members) => members.iter().for_each(|(key, member)| {
            out.push_str(std::mem::replace(&mut before, between));
            put(out, key);
            out.push_str(assign);
            put(out, &text(member));
        }),
        scalar => put(out, &text(scalar)),
    }
}
