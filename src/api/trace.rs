//! What every request gets: an id, a span, a log line, and an answer even if its handler panics.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Instant};

use axum::{
    body::HttpBody,
    extract::{MatchedPath, Request, State},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use http::{HeaderName, HeaderValue, StatusCode, header};
use tracing::Instrument;
use uuid::Uuid;

use super::{App, marks::Marks, oauth, unsent};
use crate::{
    model::{Error, Label},
    telemetry,
};

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub(super) async fn trace(State(services): App, mut request: Request, next: Next) -> Response {
    let began = Instant::now();
    // A proxy's id is kept if it is an identifier. The path and the query may hold a caller's data.
    let given =
        request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()?.parse::<Label>().ok());
    let id = given.map_or_else(|| Uuid::now_v7().to_string(), |id| id.to_string());
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let (method, route) =
        (request.method().clone(), matched.as_ref().map_or("", MatchedPath::as_str));
    let span =
        tracing::info_span!("request", request_id = id, otel.name = route, otel.kind = "server");
    telemetry::trace::join(&span, request.headers());

    let (marks, has_body) = (Arc::<Marks>::default(), !request.body().is_end_stream());
    request.extensions_mut().insert(marks.clone());

    let handled = AssertUnwindSafe(next.run(request)).catch_unwind().instrument(span.clone()).await;
    let mut response =
        handled.unwrap_or_else(|_| Error::internal("a handler panicked").into_response());
    if let Some(org) = marks.org.get() {
        response = unsent::count(services.gate.capacity(), org, &method, response);
    }
    let (status, micros) = (response.status(), began.elapsed().as_micros() as u64);
    tracing::info!(parent: &span, %method, route, status = status.as_u16(), micros, "answered");

    let headers = response.headers_mut();
    if status == StatusCode::UNAUTHORIZED {
        headers
            .entry(header::WWW_AUTHENTICATE)
            .or_insert_with(|| oauth::challenge(&services, route));
    }
    // A connection with an unread body cannot be used again, and its client must know before it tries.
    if has_body && marks.body_read.get().is_none() {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.extend(HeaderValue::try_from(id).ok().map(|id| (REQUEST_ID, id)));
    response
}
