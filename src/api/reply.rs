//! Answers that several routes share.

use axum::response::{IntoResponse, Response};
use http::{HeaderValue, StatusCode, header::CONTENT_TYPE};

use crate::model::Call;

/// A call as the answer to a POST: 202 while it is open.
pub(super) fn posted(call: &Call) -> Response {
    let status = if call.status.is_open() { StatusCode::ACCEPTED } else { StatusCode::OK };
    // Sized in advance: growing would copy a large result once more.
    let payloads = call.input.iter().chain(&call.data).map(|json| json.as_str().len());
    let mut body = Vec::with_capacity(payloads.sum::<usize>() + 1024);
    serde_json::to_writer(&mut body, call).expect("a call has a JSON form");
    (status, [(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}

/// Declares the answer of a list route, `{"<things>": [...], "next": cursor}`.
macro_rules! list {
    ($name:ident { $(#[$meta:meta])* $things:ident: $thing:ty }) => {
        /// One page.
        #[derive(serde::Serialize, utoipa::ToSchema)]
        struct $name {
            $(#[$meta])*
            $things: Vec<$thing>,
            /// Pass it as `after` for the next page. `null` on the last.
            #[schema(required)]
            next: Option<String>,
        }

        impl $name {
            fn of(page: $crate::model::Page<$thing>) -> axum::Json<Self> {
                axum::Json(Self { $things: page.items, next: page.next })
            }
        }
    };
}

pub(super) use list;
