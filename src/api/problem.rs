//! Refusals as RFC 9457 problem documents.

use std::collections::HashMap;

use axum::response::{IntoResponse, Response};
use http::{HeaderValue, StatusCode, header};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    model::{Code, Error, Json},
    telemetry::metrics,
};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// Why a request was refused. Some codes add a member: `call` for `not_pending`, `unknown` for `unknown_tools`.
#[derive(Serialize, ToSchema)]
pub(super) struct Problem<'a> {
    /// Always `about:blank`: `code` tells problems apart.
    r#type: &'a str,
    /// The status, in words.
    title: &'a str,
    status: u16,
    code: Code,
    /// What went wrong, and what to do.
    detail: &'a str,
    #[serde(flatten)]
    #[schema(ignore)]
    extension: HashMap<&'a str, &'a Json>,
}

pub fn status(code: Code) -> StatusCode {
    match code {
        Code::MalformedRequest => StatusCode::BAD_REQUEST,
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
        Code::NotPending
        | Code::NotInDoubt
        | Code::NoResult
        | Code::Halted
        | Code::CaseMismatch
        | Code::RunClosed
        | Code::RunExists
        | Code::StaleEpoch
        | Code::CallsOpen
        | Code::LegalHold
        | Code::Erased => StatusCode::CONFLICT,
        Code::Gone => StatusCode::GONE,
        Code::PreconditionFailed => StatusCode::PRECONDITION_FAILED,
        Code::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::InvalidRequest
        | Code::IdempotencyMismatch
        | Code::TooManyTools
        | Code::UnknownTools => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited | Code::TooManyPending => StatusCode::TOO_MANY_REQUESTS,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Code::Overloaded | Code::Unavailable | Code::KeyUnavailable => {
            StatusCode::SERVICE_UNAVAILABLE
        }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        metrics::request_refused(self.code);
        let status = status(self.code);
        let problem = Problem {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code: self.code,
            detail: &self.detail,
            extension: self.extension.iter().map(|(name, value)| (*name, value)).collect(),
        };
        let mut response =
            (status, [(header::CONTENT_TYPE, MEDIA_TYPE)], axum::Json(problem)).into_response();
        if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
