//! Forms. None reaches a handler without the token that its page was given.

use std::{sync::Arc, time::Duration};

use axum::{
    Form,
    extract::{FromRequest, FromRequestParts, Request},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, de::DeserializeOwned};

use super::{guard::forged, render::Refusal, session::Visitor};
use crate::{
    api::marks::Marks,
    model::{Code, Digest, Error, Result},
    service::Services,
};

pub(super) const LARGEST: usize = 64 << 10;
const TIMEOUT: Duration = Duration::from_secs(30);

/// A form from a person who is signed in.
pub(super) struct Posted<T>(pub Visitor, pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Services>> for Posted<T> {
    type Rejection = Response;

    async fn from_request(request: Request, app: &Arc<Services>) -> Result<Self, Response> {
        let (mut parts, body) = request.into_parts();
        let visitor = Visitor::from_request_parts(&mut parts, app).await?;
        match read(Request::from_parts(parts, body), &visitor.csrf).await {
            Ok(fields) => Ok(Self(visitor, fields)),
            Err(error) => Err(Refusal::from(error).into_response()),
        }
    }
}

/// A secret for a cookie to hold and for forms to repeat.
pub(super) fn new_csrf_token() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}

/// The fields of a form that repeats `csrf`.
pub(super) async fn read<T: DeserializeOwned>(request: Request, csrf: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Signed<T> {
        #[serde(default)]
        csrf: String,
        #[serde(flatten)]
        fields: T,
    }

    let marks = Marks::of(request.extensions());
    let Form(form) = tokio::time::timeout(TIMEOUT, Form::<Signed<T>>::from_request(request, &()))
        .await
        .map_err(|_| Error::new(Code::RequestTimeout, "The form arrived too slowly."))?
        .map_err(|why| match why.status() {
            http::StatusCode::PAYLOAD_TOO_LARGE => {
                Error::new(Code::BodyTooLarge, format!("The form is over {LARGEST} bytes."))
            }
            _ => Error::new(Code::InvalidRequest, why.body_text()),
        })?;
    marks.body_read.get_or_init(|| ());
    // Digests are compared, so that the time it takes says nothing about the token.
    let matches = Digest::of(form.csrf.as_bytes()) == Digest::of(csrf.as_bytes());
    matches.then_some(form.fields).ok_or_else(forged)
}

/// What was typed into an optional text area. Browsers send its line breaks as CRLF.
pub(super) fn typed(text: &str) -> Option<String> {
    Some(text.trim().replace("\r\n", "\n")).filter(|text| !text.is_empty())
}
