//! Writes a tools file the way a person would: a paragraph a tool, and short things on one line.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use serde_saphyr::{DoubleQuoted, FlowMap, FlowSeq};

use crate::tool::escape;

/// A list or map whose JSON is no longer than this stays on its key's line.
const SHORT: usize = 72;

pub(super) fn tools_file(comment: &str, tools: &Map<String, Value>) -> String {
    let mut file: String = (comment.lines())
        .map(|line| format!("{}\n", format!("# {}", escape(line)).trim_end()))
        .collect();
    file.push_str(if tools.is_empty() { "tools: {}\n" } else { "tools:\n" });
    let paragraphs = tools.iter().map(|(name, tool)| {
        let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
        let entry = std::collections::BTreeMap::from([(name, Readable(tool))]);
        let yaml = serde_saphyr::to_string_with_options(&entry, options);
        let yaml = yaml.expect("every JSON value has a YAML form");
        yaml.split_inclusive('\n').flat_map(|line| ["  ", line]).collect::<String>()
    });
    file + &paragraphs.collect::<Vec<_>>().join("\n")
}

struct Readable<'a>(&'a Value);

impl Serialize for Readable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            list @ Value::Array(_) if is_short(list) => FlowSeq(list).serialize(serializer),
            map @ Value::Object(_) if is_short(map) => FlowMap(map).serialize(serializer),
            Value::Array(items) => serializer.collect_seq(items.iter().map(Readable)),
            Value::Object(members) => {
                serializer.collect_map(members.iter().map(|(key, value)| (key, Readable(value))))
            }
            Value::String(text) if text.contains("{{") => DoubleQuoted(text).serialize(serializer),
            scalar => scalar.serialize(serializer),
        }
    }
}

fn is_short(value: &Value) -> bool {
    serde_json::to_writer([0; SHORT].as_mut_slice(), value).is_ok()
}
