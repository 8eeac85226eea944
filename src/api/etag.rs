//! Entity tags and conditional requests (RFC 9110, section 13).

use axum::response::{IntoResponse, Response};
use http::{HeaderMap, HeaderName, StatusCode, header};

use crate::model::Digest;

fn tag(digest: Digest) -> String {
    format!("\"{:.32}\"", digest.to_string())
}

/// Whether the header lists `digest`, or `None` if it was not sent. Only `If-None-Match` takes a weak tag.
fn lists(headers: &HeaderMap, name: HeaderName, digest: Option<Digest>) -> Option<bool> {
    let weak = if name == header::IF_NONE_MATCH { "W/" } else { "" };
    let mut listed = headers
        .get_all(name)
        .iter()
        .flat_map(|value| value.to_str().unwrap_or("").split(','))
        .peekable();
    listed.peek()?;
    let is = |listed: &str, tag: &str| {
        listed == "*" || listed.strip_prefix(weak).unwrap_or(listed) == tag
    };
    Some(digest.map(tag).is_some_and(|tag| listed.any(|listed| is(listed.trim(), &tag))))
}

/// Whether a change may go ahead, given what is there now.
pub(super) fn allows(headers: &HeaderMap, present: Option<Digest>) -> bool {
    lists(headers, header::IF_MATCH, present) != Some(false)
        && lists(headers, header::IF_NONE_MATCH, present) != Some(true)
}

pub(super) fn tagged(digest: Digest, answer: impl IntoResponse) -> Response {
    ([(header::ETAG, tag(digest))], [(header::CACHE_CONTROL, "private, no-cache")], answer)
        .into_response()
}

/// The answer to a GET, or 304 if the client has it.
pub(super) fn unless_held(
    headers: &HeaderMap,
    digest: Digest,
    answer: impl IntoResponse,
) -> Response {
    match lists(headers, header::IF_NONE_MATCH, Some(digest)) {
        Some(true) => tagged(digest, StatusCode::NOT_MODIFIED),
        _ => tagged(digest, answer),
    }
}
