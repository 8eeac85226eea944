//! A large answer counts against its org's share of the replica until the client has taken it.

use std::sync::Arc;

use axum::{
    body::{Body, HttpBody},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use http::{Method, header::CONTENT_LENGTH};
use http_body_util::BodyExt;

use crate::{
    gate::{Capacity, Ticket},
    model::OrgName,
};

/// No more than a connection may buffer of a request.
const SMALL: u64 = 64 << 10;

/// The server drops a body before it has sent it, so the ticket goes with the bytes themselves.
struct Counted {
    bytes: Bytes,
    _ticket: Ticket,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Once the share is full, a request that changed nothing is refused. Any other gets its answer.
pub(super) fn count(
    capacity: &Arc<Capacity>,
    org: &OrgName,
    method: &Method,
    mut answer: Response,
) -> Response {
    let size = answer.body().size_hint().exact();
    if size.is_some_and(|size| size <= SMALL) {
        return answer;
    }
    if method.is_safe()
        && let Err(full) = capacity.hold_bytes(org, 0)
    {
        return full.into_response();
    }
    // A mapped body does not know its size.
    answer.headers_mut().extend(size.map(|size| (CONTENT_LENGTH, size.into())));
    let (capacity, org) = (capacity.clone(), org.clone());
    let counted = move |bytes: Bytes| {
        Bytes::from_owner(Counted { _ticket: capacity.owe_bytes(&org, bytes.len()), bytes })
    };
    answer.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&counted))))
}
