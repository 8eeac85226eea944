//! What browsers must and must not do with the inbox.

use axum::{
    extract::Request,
    http::{HeaderName, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::render::Refusal;
use crate::{
    api::unsent::RefusesWith,
    model::{Code, Error},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

const HEADERS: [(HeaderName, &str); 6] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
];

/// Refuses forms that the browser says come from another origin, and adds the security headers.
pub(super) async fn protect(request: Request, next: Next) -> Response {
    let foreign = request.headers().get("sec-fetch-site").is_some_and(|site| site != "same-origin");
    let mut response = if foreign && !request.method().is_safe() {
        Refusal::from(forged()).into_response()
    } else {
        next.run(request).await
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response.extensions_mut().insert(RefusesWith(|why| Refusal::from(why).into_response()));
    response
}

pub(super) fn forged() -> Error {
    Error::new(
        Code::Forbidden,
        "This form is out of date or came from another site, so nothing was done. Open the page again.",
    )
}
