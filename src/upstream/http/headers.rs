//! The headers of a request to an upstream.

use std::borrow::Cow;

use http::{
    HeaderMap, HeaderName, HeaderValue, Method,
    header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE},
};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use uuid::Uuid;

use super::Plan;
use crate::{model::Effect, tool::Invocation};

const ORG: HeaderName = HeaderName::from_static("countersign-org");
const USER: HeaderName = HeaderName::from_static("countersign-user");
const CALL: HeaderName = HeaderName::from_static("countersign-call");
const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

const PREFER_JSON: HeaderValue = HeaderValue::from_static("application/json, */*;q=0.8");

/// What a header cannot carry, or would lose at its ends, and the escape character itself.
const NOT_IN_HEADER: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

/// Whether the service alone sets this header: it says whom a call is for, or frames the request.
pub fn is_ours(name: &HeaderName) -> bool {
    // Many servers read `_` in a header's name as `-`.
    let name = name.as_str().replace('_', "-");
    name.starts_with("countersign-")
        || matches!(
            name.as_str(),
            "idempotency-key" | "traceparent" | "content-length" | "transfer-encoding" | "upgrade"
        )
}

/// The defaults, then the input's headers, then whom the call is for.
pub(super) fn assemble(
    plan: &Plan,
    from_input: Vec<(HeaderName, HeaderValue)>,
    has_body: bool,
    Invocation { context, effect, .. }: Invocation<'_>,
) -> HeaderMap {
    // With room for those that the endpoint adds.
    let mut headers = HeaderMap::with_capacity(12 + from_input.len());
    headers.insert(ACCEPT, PREFER_JSON);
    if let Some((_, media_type)) = plan.body.as_ref().filter(|_| has_body) {
        headers.insert(CONTENT_TYPE, media_type.clone());
    } else if matches!(plan.method, Method::POST | Method::PUT | Method::PATCH) {
        headers.insert(CONTENT_LENGTH, HeaderValue::from_static("0"));
    }
    for (name, value) in from_input {
        headers.insert(name, value);
    }

    let call = encoded(context.call.0.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
    if effect == Effect::Write {
        headers.insert(IDEMPOTENCY_KEY, call.clone());
    }
    headers.insert(CALL, call);
    headers.insert(ORG, encoded(context.org.as_str()));
    headers.insert(USER, encoded(context.user.as_str()));
    if let Some(traceparent) = &context.traceparent {
        headers.insert(TRACEPARENT, encoded(traceparent));
    }
    headers
}

fn encoded(text: &str) -> HeaderValue {
    HeaderValue::from_str(&Cow::from(utf8_percent_encode(text, NOT_IN_HEADER)))
        .expect("only visible ASCII is left")
}
