//! What an upstream's response means for the call.

use http::{Response, StatusCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use serde_json::json;

use crate::{
    model::{Effect, Failure, FailureCode, Json},
    tool::ToolError,
    upstream::Redactor,
};

/// How much of an error's body is read. It is redacted whole, since a cut could split a secret.
const ERROR_BYTES: usize = 256 << 10;
/// How much of an error's body the model is shown.
const ERROR_CHARS: usize = 2_000;

pub enum Unread {
    TooLong,
    BrokeOff,
}

/// The result, or the failure, that `response` stands for. At most `limit` bytes are read.
pub async fn read(
    response: Response<Incoming>,
    effect: Effect,
    limit: usize,
    redactor: &Redactor,
) -> Result<Json, ToolError> {
    let status = response.status();
    let limit = if status.is_success() { limit } else { limit.min(ERROR_BYTES) };
    let body = collect(response.into_body(), limit).await.map(|body| redactor.json(body));
    if !status.is_success() {
        return Err(refusal(status, body.ok()));
    }
    let too_long = || format!("is longer than {limit} bytes (limits.upstream_response_bytes)");
    let happened = |fate: &str| {
        let note = format!("The write happened and must not be repeated. Its result {fate}.");
        Ok(Json::of(&json!({ "note": note })))
    };
    match (body, effect) {
        (Ok(body), _) => Ok(body),
        (Err(Unread::TooLong), Effect::Write) => happened(&too_long()),
        (Err(Unread::BrokeOff), Effect::Write) => happened("broke off"),
        (Err(Unread::TooLong), Effect::Read) => {
            Err(ToolError::failed(format!("The result {}. Ask a narrower question.", too_long())))
        }
        (Err(Unread::BrokeOff), Effect::Read) => {
            Err(ToolError::unavailable("The upstream's answer broke off. Try again."))
        }
    }
}

pub async fn collect(body: Incoming, limit: usize) -> Result<Json, Unread> {
    if body.size_hint().lower() > limit as u64 {
        return Err(Unread::TooLong);
    }
    // Frames are copied as they come: each one kept would pin a whole read buffer.
    let mut bytes = Vec::new();
    let mut body = Limited::new(body, limit);
    while let Some(frame) = body.frame().await {
        match frame {
            Ok(frame) => bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data)),
            Err(error) if error.is::<LengthLimitError>() => return Err(Unread::TooLong),
            Err(_) => return Err(Unread::BrokeOff),
        }
    }
    Ok(Json::from_body(&bytes))
}

/// A 4xx changed nothing. After any other status a write may have happened.
pub fn refusal(status: StatusCode, body: Option<Json>) -> ToolError {
    let said = body.map(|body| body.read().unwrap_or_else(|_| body.as_str().to_owned()));
    let message = match said.as_deref().map(str::trim) {
        _ if status.is_redirection() => {
            format!("The upstream answered {status}, and redirects are not followed.")
        }
        None | Some("" | "null") => format!("The upstream answered {status}."),
        Some(said) => format!("The upstream answered {status}: {said:.ERROR_CHARS$}"),
    };
    let error = match status.as_u16() {
        401 | 403 => ToolError::forbidden(message),
        408 | 425 | 429 | 502..=504 => ToolError::unavailable(message),
        500.. => Failure::transient(FailureCode::Failed, message).into(),
        _ => ToolError::failed(message),
    };
    if status.is_client_error() { error } else { error.in_doubt() }
}
