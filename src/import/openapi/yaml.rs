//! Reads a document that is written in YAML.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

/// Aliases may add only so much to what the text itself holds.
pub(super) fn parse(text: &str) -> Result<Value, Box<serde_saphyr::Error>> {
    let repeated = 100_000 + text.len() / 4;
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_events: text.len() + repeated,
            max_nodes: text.len() + repeated,
            max_total_scalar_bytes: 2 * text.len() + (8 << 20),
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: repeated },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        emit_comments: false,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(text, options).map(|Node(value)| value).map_err(Box::new)
}

/// A [`Value`] that also takes an integer past 64 bits, as a float. JavaScript writes the bounds
/// of `int64` that way.
struct Node(Value);

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Node(Value::Null)).map(Self)
    }
}

macro_rules! scalars {
    ($($visit:ident($type:ty as $json:ty)),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Value, E> {
            Ok((value as $json).into())
        }
    )*};
}

impl<'de> Visitor<'de> for Node {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    scalars!(visit_bool(bool as bool), visit_str(&str as &str), visit_f64(f64 as f64));
    scalars!(visit_i64(i64 as i64), visit_u64(u64 as u64));
    scalars!(visit_i128(i128 as f64), visit_u128(u128 as f64));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|it| it.map(|Node(it)| it))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, Node(value))) = entries.next_entry()? {
            object.insert(key, value);
        }
        Ok(object.into())
    }
}
