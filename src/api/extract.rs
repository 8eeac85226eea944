//! Extractors whose every refusal is a problem document.

use std::{sync::Arc, time::Duration};

use axum::{
    body::HttpBody,
    extract::{FromRequest, FromRequestParts, Request},
};
use http::{HeaderMap, header, request::Parts};
use http_body_util::BodyExt;
use serde::{Deserialize, de::DeserializeOwned};
use utoipa::IntoParams;

use super::{marks::Marks, parameters};
use crate::{
    gate::Ticket,
    model::{Allowed, Code, Error, Permission, Principal, Result},
    service::Services,
};

const BODY_TIMEOUT: Duration = Duration::from_secs(30);
const URGENT_BYTES: usize = 4 << 10;
const LONGEST_WAIT: u64 = 60;

/// Any valid credential. This and [`Allowed`] check the query too, so that a 401 or a 403 comes first.
pub struct Authenticated(pub Arc<Principal>);

impl FromRequestParts<Arc<Services>> for Authenticated {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Self> {
        let principal = authenticate(parts, services).await?;
        parameters::check(parts).map(|()| Self(principal))
    }
}

async fn authenticate(parts: &mut Parts, services: &Services) -> Result<Arc<Principal>> {
    let token = bearer(&parts.headers).ok_or_else(|| {
        Error::new(Code::Unauthenticated, "Send a credential as `Authorization: Bearer <key>`.")
    })?;
    let principal = services.identity.authenticate(token).await?;
    Marks::of(&parts.extensions).org.get_or_init(|| principal.org.clone());
    Ok(principal)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

impl<P: Permission> FromRequestParts<Arc<Services>> for Allowed<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Self> {
        let allowed = Self::check(authenticate(parts, services).await?)?;
        parameters::check(parts).map(|()| allowed)
    }
}

/// A path parameter. One that cannot be read names nothing.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Sync + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|why| {
            Error::new(Code::NotFound, format!("Nothing can be at this path. {}", why.body_text()))
        })
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query
            .map(|query| Self(query.0))
            .map_err(|why| Error::new(Code::InvalidRequest, why.body_text()))
    }
}

/// How long a request may wait for a change.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Wait {
    /// Seconds. More than 60 means 60.
    pub wait: Option<u64>,
}

impl Wait {
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.wait.unwrap_or(0).min(LONGEST_WAIT))
    }
}

/// An authenticated request's body, counted against its org's share of the replica while it is held.
pub struct RawBody(pub Vec<u8>, pub Ticket);

impl FromRequest<Arc<Services>> for RawBody {
    type Rejection = Error;

    async fn from_request(request: Request, services: &Arc<Services>) -> Result<Self> {
        Self::read(request, services, false).await
    }
}

impl RawBody {
    async fn read(request: Request, services: &Services, urgent: bool) -> Result<Self> {
        let (marks, mut body) = (Marks::of(request.extensions()), request.into_body());
        let org = marks.org.get();
        let org = org.ok_or_else(|| Error::internal("a body was read before its credential"))?;
        let limit = services.settings.limits.body_bytes;
        let too_large = || {
            Error::new(
                Code::BodyTooLarge,
                format!("The body is over {limit} bytes (limits.body_bytes)."),
            )
        };
        // A body of unknown length is given room for the largest.
        let size = body
            .size_hint()
            .upper()
            .map_or(limit, |size| usize::try_from(size).unwrap_or(usize::MAX));
        if size > limit {
            return Err(too_large());
        }
        let capacity = services.gate.capacity();
        let ticket = if urgent && size <= URGENT_BYTES {
            capacity.owe_bytes(org, size * 2)
        } else {
            capacity.hold_bytes(org, size * 2)?
        };
        let mut bytes = Vec::with_capacity(body.size_hint().lower() as usize);
        let read = async {
            while let Some(frame) = body.frame().await {
                let frame = frame
                    .map_err(|_| Error::new(Code::MalformedRequest, "The body was cut off."))?;
                let data = frame.data_ref().map_or(&[][..], |data| data);
                if bytes.len() + data.len() > limit {
                    return Err(too_large());
                }
                bytes.extend_from_slice(data);
            }
            Ok(())
        };
        let slow = |_| {
            Error::new(
                Code::RequestTimeout,
                format!("The body did not arrive within {BODY_TIMEOUT:?}."),
            )
        };
        tokio::time::timeout(BODY_TIMEOUT, read).await.map_err(slow)??;
        marks.body_read.get_or_init(|| ());
        Ok(Self(bytes, ticket))
    }
}

/// A JSON object, whatever its content type is said to be. No body is `{}`.
pub struct Body<T, const URGENT: bool = false>(pub T, pub Ticket);

/// The body of a request that stops something. A short one is read however full the replica is.
pub type Urgent<T> = Body<T, true>;

impl<T: DeserializeOwned, const URGENT: bool> FromRequest<Arc<Services>> for Body<T, URGENT> {
    type Rejection = Error;

    async fn from_request(request: Request, services: &Arc<Services>) -> Result<Self> {
        let RawBody(bytes, ticket) = RawBody::read(request, services, URGENT).await?;
        let text = str::from_utf8(&bytes).map_err(|why| {
            Error::new(Code::MalformedRequest, format!("The body is not UTF-8: {why}."))
        })?;
        Ok(Self(parse(text.trim_start_matches('\u{feff}').trim())?, ticket))
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = if text.is_empty() { "{}" } else { text };
    if text.starts_with('[') {
        return Err(Error::new(
            Code::InvalidRequest,
            "The body must be a JSON object, not an array.",
        ));
    }
    serde_json::from_str(text).map_err(|why| {
        if !why.is_data() {
            return Error::new(Code::MalformedRequest, format!("The body is not JSON: {why}."));
        }
        // Tracking the path costs time, so it is done only to explain a refusal.
        let tracked =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        Error::new(
            Code::InvalidRequest,
            format!("{:.500}", tracked.err().map_or(why.to_string(), |why| why.to_string())),
        )
    })
}
