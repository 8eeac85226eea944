//! Answers that several routes share.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use http::StatusCode;

use crate::model::Call;

/// A call as the answer to a POST: 202 while it is open.
pub(super) fn posted(call: &Call) -> Response {
    (if call.status.is_open() { StatusCode::ACCEPTED } else { StatusCode::OK }, Json(call))
        .into_response()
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
