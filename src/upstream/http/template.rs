//! A tool's `request`: `METHOD /path/{field}?name={field}`.

use http::Method;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// What a person may write in a path but a URL cannot hold.
const NOT_IN_URL: &AsciiSet =
    &CONTROLS.add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'|');

const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

pub(super) enum Piece {
    /// Ready for a URL.
    Text(String),
    /// The name of an input field.
    Field(String),
}

pub(super) struct Template {
    pub method: Method,
    /// The path, by segment.
    pub segments: Vec<Vec<Piece>>,
    pub query: Vec<Piece>,
}

impl Template {
    pub fn parse(request: &str) -> Result<Self, String> {
        let words: Vec<_> = request.split_whitespace().collect();
        let (method, target) = match words[..] {
            [method, target] if target.starts_with('/') && !target.contains('#') => {
                (method, target)
            }
            _ => {
                return Err(format!(
                    "`{request}` is not a method and a path, such as `GET /orders/{{id}}`"
                ));
            }
        };
        let method = Some(method.to_ascii_uppercase())
            .filter(|method| METHODS.contains(&method.as_str()))
            .and_then(|method| method.parse().ok())
            .ok_or_else(|| format!("the method `{method}` is none of {}", METHODS.join(", ")))?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let segments = path[1..].split('/').map(pieces).collect::<Option<_>>();
        let (segments, query) = segments
            .zip(pieces(query))
            .ok_or_else(|| format!("in `{target}`, each {{ needs a field's name and then a }}"))?;
        Ok(Self { method, segments, query })
    }

    /// The fields that have a placeholder.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flatten().chain(&self.query).filter_map(|piece| match piece {
            Piece::Field(name) => Some(name.as_str()),
            Piece::Text(_) => None,
        })
    }
}

fn pieces(text: &str) -> Option<Vec<Piece>> {
    let literal = |text: &str| {
        (!text.contains('}'))
            .then(|| Piece::Text(utf8_percent_encode(text, NOT_IN_URL).to_string()))
    };
    let mut parts = text.split('{');
    let mut pieces = vec![literal(parts.next()?)?];
    for part in parts {
        let (name, after) = part.split_once('}').filter(|(name, _)| !name.is_empty())?;
        pieces.extend([Piece::Field(name.to_owned()), literal(after)?]);
    }
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Some(pieces)
}
