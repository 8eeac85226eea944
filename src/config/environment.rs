//! `${VAR}`: values from the environment, all of which are taken for secrets.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::fault::{Faults, Place};
use super::section::typed;

/// The variables that have been read, by name and value.
#[derive(Clone, Default)]
pub(super) struct Environment(Vec<(String, String)>);

impl Environment {
    /// Reads a value whose strings may name variables.
    pub fn typed<T: DeserializeOwned>(
        &mut self,
        (mut value, place): (Value, Place),
        faults: &mut Faults,
    ) -> Option<T> {
        self.expand(&mut value, &place, faults).then(|| typed(value, &place, faults))?
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn values(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(_, value)| value.clone())
    }

    /// Puts each variable's name in the place of its value.
    pub fn conceal(&self, message: &str) -> String {
        let mut secrets: Vec<_> = self.0.iter().filter(|(_, value)| !value.is_empty()).collect();
        secrets.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        secrets.into_iter().fold(message.into(), |message, (name, value)| {
            let (name, quoted) = (format!("${{{name}}}"), format!("{value:?}"));
            message.replace(&quoted[1..quoted.len() - 1], &name).replace(value, &name)
        })
    }

    /// Whether every variable could be read.
    fn expand(&mut self, value: &mut Value, place: &Place, faults: &mut Faults) -> bool {
        let mut sound = true;
        match value {
            Value::String(text) => {
                *text = self.fill(text, |why| {
                    faults.add(place, why);
                    sound = false;
                });
            }
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    sound &= self.expand(item, &place.index(index), faults);
                }
            }
            Value::Object(entries) => {
                for (key, value) in entries {
                    sound &= self.expand(value, &place.key(key), faults);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
        sound
    }

    fn fill(&mut self, mut text: &str, mut refuse: impl FnMut(String)) -> String {
        let is_name = |name: &str| {
            !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        };
        let mut filled = String::new();
        while let Some((before, after)) = text.split_once("${") {
            filled.push_str(before);
            text = after;
            if before.ends_with('$') {
                filled.push('{');
                continue;
            }
            let Some((name, rest)) = after.split_once('}').filter(|(name, _)| is_name(name)) else {
                refuse("write a variable as `${NAME}`, and the two characters as `$${`".into());
                break;
            };
            text = rest;
            match std::env::var(name) {
                Ok(value) => {
                    filled.push_str(&value);
                    self.0.push((name.into(), value));
                }
                Err(_) => refuse(format!("the environment variable {name} is not set")),
            }
        }
        filled + text
    }
}
