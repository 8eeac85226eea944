//! The inbox: pages rendered on the server, for the people who decide. It asks the gate as REST does.

mod assets;
mod call;
mod cookies;
mod form;
mod guard;
mod halts;
mod lists;
mod live;
mod render;
mod session;
mod sign_in;
mod timeline;
mod votes;
mod wording;

use std::sync::Arc;

use axum::{
    Router,
    extract::DefaultBodyLimit,
    middleware::from_fn,
    routing::{get, post},
};

use self::render::Refusal;
use crate::{model::Error, service::Services};

pub fn router() -> Router<Arc<Services>> {
    Router::new()
        .route("/ui", get(lists::queue))
        .route("/ui/", get(lists::queue))
        .route("/ui/in-doubt", get(lists::in_doubt))
        .route("/ui/tools", get(lists::tools))
        .route("/ui/approvals/{id}", get(call::show))
        .route("/ui/approvals/{id}/approve", post(call::approve))
        .route("/ui/approvals/{id}/deny", post(call::deny))
        .route("/ui/approvals/{id}/reconcile", post(call::reconcile))
        .route("/ui/timeline", get(timeline::show))
        .route("/ui/halts", get(halts::show).post(halts::set))
        .route("/ui/halts/lift", post(halts::lift))
        .route("/ui/sign-in", get(sign_in::show).post(sign_in::with_key))
        .route("/ui/sign-in/oidc", get(sign_in::to_provider))
        .route("/ui/callback", get(sign_in::from_provider))
        .route("/ui/sign-out", post(sign_in::sign_out))
        .route("/ui/assets/{name}", get(assets::serve))
        .route("/ui/{*unknown}", get(async || Refusal::from(Error::not_found("page"))))
        .layer(DefaultBodyLimit::max(form::LARGEST))
        .layer(from_fn(guard::protect))
}
