//! The REST door. It translates HTTP, and decides nothing.

mod agents;
mod approvals;
mod batch;
mod calls;
mod catalogue;
mod document;
mod erasures;
mod etag;
pub mod extract;
mod halts;
mod journal;
mod keys;
pub mod marks;
pub mod oauth;
mod operations;
mod parameters;
pub mod problem;
mod proofs;
mod reply;
mod runs;
mod trace;
pub mod unsent;

use std::{sync::Arc, time::Duration};

use axum::{Router, middleware, response::Response};
use http::{HeaderName, HeaderValue, StatusCode, header};
use tower_http::cors::{AllowHeaders, AllowMethods, CorsLayer};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_swagger_ui::{Config, SwaggerUi};

use crate::{
    model::{Code, Error},
    service::Services,
};

pub type Routes = OpenApiRouter<Arc<Services>>;

/// What every handler is given.
pub type App = axum::extract::State<Arc<Services>>;

fn routes() -> Routes {
    Routes::with_openapi(document::Document::openapi())
        .merge(catalogue::routes())
        .merge(agents::routes())
        .merge(calls::routes())
        .merge(batch::routes())
        .merge(approvals::routes())
        .merge(halts::routes())
        .merge(runs::routes())
        .merge(journal::routes())
        .merge(proofs::routes())
        .merge(erasures::routes())
        .merge(keys::routes())
        .merge(operations::routes())
}

/// The REST routes with `other` doors beside them, behind what they all share.
pub fn router(services: Arc<Services>, other: Router<Arc<Services>>) -> Router {
    let (routes, mut openapi) = routes().split_for_parts();
    document::complete(&mut openapi);
    let docs = SwaggerUi::new("/docs")
        .url("/openapi.json", openapi)
        .config(Config::from("/openapi.json").validator_url("none"));
    let docs = Router::from(docs).layer(middleware::map_response(async |page: Response| {
        if page.status() == StatusCode::NOT_FOUND { Err(no_route()) } else { Ok(page) }
    }));
    let mut router = routes
        .merge(docs)
        .merge(oauth::router())
        .merge(other)
        .fallback(async || no_route())
        .method_not_allowed_fallback(async || {
            Error::new(Code::MethodNotAllowed, "This route does not take this method.")
        });
    if !services.settings.cors_origins.is_empty() {
        router = router.layer(cors(&services.settings.cors_origins));
    }
    router
        .layer(middleware::from_fn_with_state(services.clone(), trace::trace))
        .with_state(services)
}

fn no_route() -> Error {
    Error::new(Code::NotFound, "There is no such route. /docs lists them, and /ui is the inbox.")
}

/// Browsers send a bearer token, never a cookie, so credentials are not allowed.
fn cors(origins: &[String]) -> CorsLayer {
    let origins: Vec<HeaderValue> =
        origins.iter().filter_map(|origin| origin.parse().ok()).collect();
    let exposed: [HeaderName; 4] =
        [header::ETAG, header::RETRY_AFTER, header::WWW_AUTHENTICATE, trace::REQUEST_ID];
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(exposed)
        .max_age(Duration::from_secs(600))
}
