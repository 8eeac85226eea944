//! Reads a mapping key by key, so that one bad value hides no other.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use super::fault::{Faults, Place};
use super::wording::{NO_VALUE, NOT_A_LIST, NOT_A_MAPPING, plain, unknown_key};

pub(super) struct Section<'a> {
    pub place: Place,
    pub faults: &'a mut Faults,
    unread: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Section<'_> {
    /// Runs `read`, then reports each key that it did not ask for.
    pub fn read<T>(
        (value, place): (Value, Place),
        faults: &mut Faults,
        read: impl FnOnce(&mut Section) -> T,
    ) -> Option<T> {
        let unread = mapping(value, &place, faults)?;
        let mut section = Section { place, faults, unread, known: Vec::new() };
        let value = read(&mut section);
        for key in section.unread.keys() {
            section.faults.add(&section.place.key(key), unknown_key(key, &section.known));
        }
        Some(value)
    }

    pub fn raw(&mut self, key: &'static str) -> Option<(Value, Place)> {
        self.known.push(key);
        let value = self.unread.swap_remove(key)?;
        Some((value, self.place.key(key)))
    }

    /// Whether `key` has a value that is yet to be read.
    pub fn has(&self, key: &str) -> bool {
        self.unread.contains_key(key)
    }

    /// A key with nothing after it is a fault: an unfinished `orgs:` must not mean every org.
    pub fn optional<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        let (value, place) = self.raw(key)?;
        if value.is_null() {
            self.faults.add(&place, NO_VALUE);
            return None;
        }
        typed(value, &place, self.faults)
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &'static str, advice: &str) -> Option<T> {
        if !self.has(key) {
            self.fault(key, format!("it is missing; {advice}"));
        }
        self.optional(key)
    }

    /// The mapping under `key`, whose keys are names of the author's choosing.
    pub fn entries(&mut self, key: &'static str) -> Vec<(String, (Value, Place))> {
        let Some((value, place)) = self.raw(key) else { return Vec::new() };
        let entries = mapping(value, &place, self.faults).into_iter().flatten();
        entries.map(|(name, value)| (name.clone(), (value, place.key(&name)))).collect()
    }

    /// The list under `key`.
    pub fn items(&mut self, key: &'static str) -> Vec<(Value, Place)> {
        match self.raw(key) {
            None | Some((Value::Null, _)) => {}
            Some((Value::Array(items), place)) => {
                return items.into_iter().zip((0..).map(|index| place.index(index))).collect();
            }
            Some((_, place)) => self.faults.add(&place, NOT_A_LIST),
        }
        Vec::new()
    }

    pub fn fault(&mut self, key: &str, message: impl Into<String>) {
        self.faults.add(&self.place.key(key), message);
    }
}

fn mapping(value: Value, place: &Place, faults: &mut Faults) -> Option<Map<String, Value>> {
    match value {
        Value::Object(entries) => Some(entries),
        Value::Null => Some(Map::new()),
        _ => {
            faults.add(place, NOT_A_MAPPING);
            None
        }
    }
}

/// Reads a whole value, and reports the first fault under each of its keys at the innermost place.
pub(super) fn typed<T: DeserializeOwned>(
    mut value: Value,
    place: &Place,
    faults: &mut Faults,
) -> Option<T> {
    // serde stops at a fault, so each faulty key is set aside and the rest is read again.
    let mut set_aside = Vec::new();
    loop {
        let error = match serde_path_to_error::deserialize(&value) {
            Ok(read) => return set_aside.is_empty().then_some(read),
            Err(error) => error,
        };
        if set_aside.iter().any(|key| error.to_string() == format!("missing field `{key}`")) {
            return None;
        }
        let place = error.path().iter().fold(place.clone(), |place, segment| match segment {
            Segment::Seq { index } => place.index(*index),
            Segment::Map { key } => place.key(key),
            Segment::Enum { .. } | Segment::Unknown => place,
        });
        faults.add(&place, plain(&error.inner().to_string()));
        let Some(Segment::Map { key }) = error.path().iter().next() else { return None };
        value.as_object_mut()?.swap_remove(key)?;
        set_aside.push(key.clone());
    }
}
