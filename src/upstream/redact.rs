//! Keeps an upstream's secrets out of whatever it sends back.

use std::{borrow::Cow, cmp::Reverse};

use memchr::memmem::Finder;
use percent_encoding::utf8_percent_encode;

use super::RESERVED;
use crate::model::{Json, string_end};

const MASK: &str = "[redacted]";

/// Anything shorter is a port or a region more often than a secret, and would match ordinary data.
const SHORTEST: usize = 6;

/// Replaces each known secret, as it is or percent-encoded, with a mask.
#[derive(Clone, Default)]
pub struct Redactor {
    /// Longest first, so that a secret which contains another is masked whole.
    secrets: Vec<(String, Finder<'static>)>,
}

impl Redactor {
    /// This redactor, also hiding `secrets`.
    #[must_use]
    pub fn with<S: AsRef<str>>(mut self, secrets: impl IntoIterator<Item = S>) -> Self {
        for secret in secrets {
            let secret = secret.as_ref().trim();
            if secret.len() < SHORTEST {
                continue;
            }
            let in_url = utf8_percent_encode(secret, RESERVED).to_string();
            let in_form = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            for spelling in [secret.to_owned(), in_url, in_form] {
                if self.secrets.iter().all(|(known, _)| *known != spelling) {
                    let finder = Finder::new(&spelling).into_owned();
                    self.secrets.push((spelling, finder));
                }
            }
        }
        self.secrets.sort_by_key(|(secret, _)| Reverse(secret.len()));
        self
    }

    /// `text` with no secret in it.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        for (secret, finder) in &self.secrets {
            if finder.find(text.as_bytes()).is_some() {
                text = text.replace(secret, MASK).into();
            }
        }
        text
    }

    /// `json` with no secret in any string or key, however it was escaped. The rest keeps its bytes.
    pub fn json(&self, json: Json) -> Json {
        let text = json.as_str();
        let suspect = |(_, finder): &(String, Finder)| finder.find(text.as_bytes()).is_some();
        if self.secrets.is_empty() || !(text.contains('\\') || self.secrets.iter().any(suspect)) {
            return json;
        }
        let mut clean = String::new();
        let mut copied = 0;
        for (start, literal) in strings(text) {
            let value = if literal.contains('\\') {
                // Half a surrogate pair does not decode; such a string is searched as it is written.
                serde_json::from_str(literal).map_or(Cow::Borrowed(literal), Cow::Owned)
            } else {
                Cow::Borrowed(&literal[1..literal.len() - 1])
            };
            if let Cow::Owned(masked) = self.text(&value) {
                clean.push_str(&text[copied..start]);
                clean.push_str(Json::of(&masked).as_str());
                copied = start + literal.len();
            }
        }
        if copied == 0 {
            return json;
        }
        clean.push_str(&text[copied..]);
        Json::parse(clean).expect("one string was exchanged for another")
    }
}

/// Each string literal of a valid JSON text, with its quotes, and where it starts.
fn strings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + memchr::memchr(b'"', &bytes[at..])?;
        at = string_end(text, start)?;
        Some((start, &text[start..at]))
    })
}

/// Whether a header, variable or parameter of this name usually holds a credential.
pub(super) fn names_a_credential(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["auth", "cookie", "credential", "key", "passw", "secret", "sig", "token"]
        .iter()
        .any(|word| name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redacted(secret: &str, json: &str) -> String {
        let json = Json::parse(json.to_owned()).unwrap();
        Redactor::default().with([secret]).json(json).as_str().to_owned()
    }

    #[test]
    fn a_secret_is_found_behind_any_escape_and_the_rest_keeps_its_bytes() {
        assert_eq!(
            redacted(
                "ab/cd+ef=",
                r#"{"a": "x ab\/cd+ef\u003d", "ab%2Fcd%2Bef%3D": 1.10, "c": "\"\\"}"#
            ),
            r#"{"a": "x [redacted]", "[redacted]": 1.10, "c": "\"\\"}"#
        );
    }

    #[test]
    fn short_values_and_numbers_are_left_alone() {
        assert_eq!(redacted("eu", r#""europe""#), r#""europe""#);
        assert_eq!(redacted("123456", "[91234567]"), "[91234567]");
    }
}
