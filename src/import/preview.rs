//! Drafts of a write's preview. The words come from elsewhere, so they must never act as a template.

use serde_json::Value;

const LONGEST_ACTION: usize = 120;
const FIELDS_IN_TITLE: usize = 3;
/// A title may be posted to a chat, so it names no field with one of these in its name.
const CONFIDENTIAL: [&str; 3] = ["password", "secret", "token"];

/// A template that prints `text`, on one line.
pub fn literal(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('{', "{{ '{' }}")
}

/// A template that prints the input's field `name`.
pub fn field(name: &str) -> String {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word {
        format!("{{{{ input.{name} }}}}")
    } else {
        format!("{{{{ input[{}] }}}}", Value::from(name))
    }
}

/// The first sentence of `action`, then the first few plain values that `input_schema` requires.
pub fn title(action: &str, input_schema: &Value) -> String {
    let line = action.trim().lines().next().unwrap_or_default();
    let sentence = line.split(". ").next().unwrap_or_default().trim_end_matches(['.', ' ']);
    let action = literal(&shortened(sentence, LONGEST_ACTION));
    let is_plain = |name: &&str| {
        let kind = input_schema["properties"][name]["type"].as_str();
        matches!(kind, Some("string" | "integer" | "number" | "boolean"))
            && !CONFIDENTIAL.iter().any(|word| name.to_lowercase().contains(word))
    };
    let required = input_schema["required"].as_array().into_iter().flatten();
    let values: Vec<_> = (required.filter_map(Value::as_str).filter(is_plain))
        .take(FIELDS_IN_TITLE)
        .map(|name| format!("{} {}", literal(&words(name)), field(name)))
        .collect();
    if values.is_empty() { action } else { format!("{action}: {}", values.join(", ")) }
}

/// `petId` and `pet_id` as `pet id`.
pub fn words(name: &str) -> String {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars() {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = c.is_lowercase();
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `createPet` as `Create pet`.
pub fn sentence(name: &str) -> String {
    let words = words(name);
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `text` in at most `longest` characters.
pub(super) fn shortened(text: &str, longest: usize) -> String {
    match text.chars().nth(longest) {
        None => text.to_owned(),
        Some(_) => text.chars().take(longest - 1).chain(['…']).collect(),
    }
}
