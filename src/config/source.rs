//! One YAML file, and the line of any place in it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::{RenderOptions, Spanned, UserMessageFormatter};

use super::fault::{Fault, Place};

const LARGEST: usize = 64 << 20;

pub(super) struct Source {
    pub path: PathBuf,
    bytes: Vec<u8>,
    /// Lines are wanted only for faults, so a sound file is parsed once.
    outline: OnceLock<Option<Outline>>,
}

impl Source {
    /// The file's value and the place of its root.
    pub fn read(path: &Path) -> Result<(Value, Place), Fault> {
        let mut bytes = Vec::new();
        match File::open(path)
            .and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes))
        {
            Ok(..=LARGEST) => Self::parse(bytes, path),
            Ok(_) => Err(Fault::of_file(path, None, "it is larger than 64 MiB".into())),
            Err(error) => Err(Fault::of_file(path, None, format!("it cannot be read: {error}"))),
        }
    }

    pub fn parse(bytes: Vec<u8>, path: &Path) -> Result<(Value, Place), Fault> {
        let source = Self { path: path.into(), bytes, outline: OnceLock::new() };
        match source.deserialize() {
            Ok(value) => Ok((value, Place::root(Arc::new(source)))),
            Err(error) => {
                let line = error.location().map(|location| location.line());
                let why = explain(&error);
                Err(Fault::of_file(path, line, format!("it is not usable YAML: {why}")))
            }
        }
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Box<serde_saphyr::Error>> {
        let options = serde_saphyr::options! {
            // An excerpt could show a secret.
            with_snippet: false,
            emit_comments: false,
            // `enum: [yes, no]` means two words.
            strict_booleans: true,
            reject_unsupported_tags: true,
            alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: 200_000 },
            budget: serde_saphyr::budget! {
                max_events: 8_000_000,
                max_nodes: 4_000_000,
                // Hundreds of tools may share one anchor.
                enforce_alias_anchor_ratio: false,
            },
        };
        serde_saphyr::from_reader_with_options(&*self.bytes, options).map_err(Box::new)
    }

    /// The line of the last of `steps` that the file has.
    pub fn line(&self, steps: &[Step]) -> Option<u64> {
        let mut outline = self.outline.get_or_init(|| self.deserialize().ok()).as_ref()?;
        let mut found = None;
        for step in steps {
            let Some((line, inner)) = outline.0.get(step) else { break };
            (found, outline) = (Some(*line), inner);
        }
        found
    }
}

fn explain(error: &serde_saphyr::Error) -> String {
    let why = error.render_with_options(RenderOptions::new(&UserMessageFormatter));
    let advice = match error {
        serde_saphyr::Error::IOError { .. } => return "it is not text; save it as UTF-8".into(),
        serde_saphyr::Error::Unexpected { .. } | serde_saphyr::Error::UnsupportedTag { .. } => {
            "a value that starts with `{{` or `!` needs quotes around it"
        }
        serde_saphyr::Error::UnknownAnchor { .. } => {
            "a value that starts with `*` needs quotes around it"
        }
        // The scanner's errors differ only in their text.
        _ if why.contains("while parsing a flow") => {
            "between `{ }` or `[ ]`, a value such as `${NAME}` or `GET /a/{id}` needs quotes around it"
        }
        _ if why.contains("mapping values are not allowed") => {
            "check the indentation, and put quotes around a value that holds `: `"
        }
        _ if why.contains("tabs disallowed") => "indent with spaces",
        _ => return why,
    };
    format!("{why}; {advice}")
}

/// One step from a value into a part of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

/// The parts of a value, each with its line.
#[derive(Default)]
struct Outline(std::collections::HashMap<Step, (u64, Outline)>);

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! leaves {
    ($($visit:ident($type:ty)),*) => {$(
        fn $visit<E>(self, _: $type) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Outline {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    leaves!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element::<Spanned<Self>>()? {
            self.0.insert(Step::Index(self.0.len()), (item.referenced.line(), item.value));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, inner)) = entries.next_entry::<Spanned<String>, Self>()? {
            self.0.insert(Step::Key(key.value), (key.referenced.line(), inner));
        }
        Ok(self)
    }
}
