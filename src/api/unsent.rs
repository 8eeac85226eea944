//! A large answer counts against its org's share of the replica until the client has taken it.

use std::sync::Arc;

use axum::{
    body::{Body, HttpBody},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use http::{
    Method,
    header::{CACHE_CONTROL, CONTENT_LENGTH, ETAG},
    response::Parts,
};
use http_body_util::BodyExt;

use crate::{
    gate::{Capacity, Ticket},
    model::{Error, OrgName},
};

/// No more than a connection may buffer of a request.
const SMALL: u64 = 64 << 10;
/// What a stream is given before its first part is known.
const STREAM: usize = 4 << 20;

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

/// An answer's extension, from a door whose refusals are not problem documents.
#[derive(Clone)]
pub struct RefusesWith(pub fn(Error) -> Response);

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
    let changed_nothing = method.is_safe() || answer.status().is_client_error();
    let room = changed_nothing.then(|| capacity.reserve(org, size.map_or(STREAM, |_| 0)));
    let room = match room.transpose() {
        Ok(room) => room,
        Err(full) => return refuse(answer, full),
    };
    // A mapped body does not know its size.
    answer.headers_mut().extend(size.map(|size| (CONTENT_LENGTH, size.into())));
    let (capacity, org) = (capacity.clone(), org.clone());
    let counted = move |bytes: Bytes| {
        let _lasts_as_long_as_the_body = &room;
        Bytes::from_owner(Counted { _ticket: capacity.owe_bytes(&org, bytes.len()), bytes })
    };
    answer.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&counted))))
}

/// A refusal in the place of `answer`, with the headers that CORS and the inbox have added to that.
fn refuse(answer: Response, why: Error) -> Response {
    let (Parts { mut headers, extensions, .. }, _) = answer.into_parts();
    let RefusesWith(refusal) = extensions.get().unwrap_or(&RefusesWith(Error::into_response));
    let mut refusal = refusal(why);
    for name in [CONTENT_LENGTH, ETAG, CACHE_CONTROL] {
        headers.remove(name);
    }
    headers.extend(std::mem::take(refusal.headers_mut()));
    (headers, refusal).into_response()
}
