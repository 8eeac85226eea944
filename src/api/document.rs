//! The parts of the OpenAPI document that no single route declares.

use utoipa::{
    OpenApi,
    openapi::{
        self, Content, Ref, ResponseBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::problem::{MEDIA_TYPE, Problem};
use crate::{format::Format, model::HaltTarget};

#[derive(OpenApi)]
#[openapi(
    info(title = "Countersign"),
    security(("bearer" = [])),
    components(schemas(Problem, Format, HaltTarget)),
)]
pub(super) struct Document;

/// Adds the credential, and the problem document that any operation can answer with.
pub(super) fn complete(document: &mut openapi::OpenApi) {
    let bearer = Http::builder()
        .scheme(HttpAuthScheme::Bearer)
        .description(Some("An API key or an OIDC access token."));
    document
        .components
        .get_or_insert_default()
        .add_security_scheme("bearer", SecurityScheme::Http(bearer.build()));
    let problem = |description| {
        let content = Content::new(Some(Ref::from_schema_name("Problem")));
        ResponseBuilder::new().description(description).content(MEDIA_TYPE, content).build().into()
    };
    for path in document.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.put, &mut path.post, &mut path.delete].into_iter().flatten()
        {
            let responses = &mut operation.responses.responses;
            responses.insert("4XX".into(), problem("The request was refused. `code` says why."));
            responses.insert("503".into(), problem("The service cannot take the request now."));
        }
    }
}
