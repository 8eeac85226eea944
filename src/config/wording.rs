//! What a value or a key should have been, in the words of someone who writes YAML.

pub(super) const NO_VALUE: &str = "it has no value; give one, or remove the key";
pub(super) const NOT_A_LIST: &str = "it must be a list, as in `[a, b]`";
pub(super) const NOT_A_MAPPING: &str = "it must be a mapping, with lines of the form `key: value`";

pub(super) fn unknown_key(key: &str, known: &[&str]) -> String {
    match similar::get_close_matches(key, known, 1, 0.7)[..] {
        [close] => format!("unknown key; did you mean `{close}`?"),
        _ => format!("unknown key; the keys here are {}", known.join(", ")),
    }
}

/// Rewords serde's stock messages, which name Rust's types. Any other passes through.
pub(super) fn plain(message: &str) -> String {
    if let Some(key) = message.strip_prefix("missing field ") {
        return format!("{key} is missing");
    }
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    if let Some(key) = found.strip_prefix("unknown field ") {
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        return unknown_key(key.trim_matches('`'), &known);
    }
    if let Some(word) = found.strip_prefix("unknown variant ") {
        return format!("it must be {expected}, not {word}");
    }
    match expected {
        _ if found == "invalid type: null" => NO_VALUE,
        "a sequence" => NOT_A_LIST,
        _ if expected == "a map" || expected.starts_with("struct ") => NOT_A_MAPPING,
        "a string" => "it must be text; a number or a boolean needs quotes around it",
        "a boolean" => "it must be `true` or `false`",
        "u8" => "it must be a whole number, at most 255",
        "u32" | "usize" => "it must be a whole number, with no unit, sign or quotes",
        _ => message,
    }
    .into()
}
