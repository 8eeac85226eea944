//! JSON that is carried as text, so its digits and key order never change.

use std::{
    borrow::Cow,
    fmt,
    sync::{Arc, LazyLock},
};

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

/// Any JSON value, exactly as it was written.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(transparent)]
#[schema(value_type = Value)]
pub struct Json(
    // Boxed, because moving the text into the `Arc` itself would copy it.
    Arc<Box<RawValue>>,
);

impl Json {
    /// The JSON form of `value`.
    ///
    /// # Panics
    /// If `value` has none, as with a map whose keys are not text.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        Self(serde_json::value::to_raw_value(value).expect("the value has a JSON form").into())
    }

    /// Takes `text` if it is one JSON value.
    pub fn parse(text: String) -> serde_json::Result<Self> {
        RawValue::from_string(text).map(|raw| Self(raw.into()))
    }

    /// Makes a result of whatever a tool sent: JSON as it is, nothing as `null`, the rest as a string.
    pub fn from_body(body: &[u8]) -> Self {
        // The strict check is several times faster than the lossy one.
        let text = str::from_utf8(body).map_or_else(|_| String::from_utf8_lossy(body), Cow::from);
        let text = text.trim_start_matches('\u{feff}');
        if text.is_empty() {
            return Self::of(&());
        }
        match serde_json::from_str::<Box<RawValue>>(&pair_surrogates(text)) {
            Ok(raw) => Self(raw.into()),
            Err(_) => Self::of(text),
        }
    }

    /// The JSON text.
    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    /// Reads the value as a `T`.
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> serde_json::Result<T> {
        serde_json::from_str(self.as_str())
    }
}

impl fmt::Debug for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Json(..)")
    }
}

/// Replaces each escaped half of a surrogate pair that stands alone: strict parsers refuse it.
fn pair_surrogates(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\\u"));
    let unit_at =
        |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut mended = Cow::Borrowed(text);
    let mut next = 0;
    for at in ESCAPE.find_iter(text.as_bytes()) {
        let backslashes_before = text[..at].bytes().rev().take_while(|byte| *byte == b'\\').count();
        if at < next || backslashes_before % 2 == 1 {
            continue;
        }
        match unit_at(at) {
            Some(0xD800..=0xDBFF) if matches!(unit_at(at + 6), Some(0xDC00..=0xDFFF)) => {
                next = at + 12
            }
            Some(0xD800..=0xDFFF) => mended.to_mut().replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lone_half_of_a_surrogate_pair_is_replaced() {
        let sent = r#""\ud83d\ude00 \\ud800 \\\ud800 \udc00\u00e9""#;
        let kept = r#""\ud83d\ude00 \\ud800 \\\ufffd \ufffd\u00e9""#;
        assert_eq!(Json::from_body(sent.as_bytes()).as_str(), kept);
    }
}
