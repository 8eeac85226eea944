//! What an upstream's response means for the call.

use http::{Response, StatusCode};
use hyper::body::Incoming;

use super::{Bodies, Unread};
use crate::{
    model::{Effect, Failure, FailureCode, Json},
    tool::ToolError,
    upstream::Redactor,
};

/// How much of an error's body the model is shown. It is cut after redaction.
const ERROR_CHARS: usize = 2_000;

/// The result, or the failure, that `response` stands for.
pub(super) async fn read(
    response: Response<Incoming>,
    effect: Effect,
    bodies: &Bodies,
    redactor: &Redactor,
) -> Result<Json, ToolError> {
    let (status, limit) = (response.status(), bodies.limit);
    let body = bodies.read(response.into_body()).await.map(|body| redactor.json(body));
    if !status.is_success() {
        return Err(refusal(status, body.ok()));
    }
    let too_long = || format!("is longer than {limit} bytes (limits.upstream_response_bytes)");
    let happened = |fate: &str| {
        let note = format!("The write happened and must not be repeated. Its result {fate}.");
        Err(ToolError::result_lost(note))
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
