//! The parts of the OpenAPI document that no single route declares.

use utoipa::{
    OpenApi,
    openapi::{
        self, Content, Ref, RefOr, ResponseBuilder, Schema,
        schema::{AdditionalProperties, AnyOfBuilder, ArrayBuilder, ObjectBuilder},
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
    admit_definitions(document).expect("the document describes the catalogue");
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

/// With `format`, the catalogue lists another API's definitions, which no Rust type describes.
fn admit_definitions(document: &mut openapi::OpenApi) -> Option<()> {
    let catalogue = document.components.as_mut()?.schemas.get_mut("Tools")?;
    let RefOr::T(Schema::Object(catalogue)) = catalogue else { return None };
    let definition = ObjectBuilder::new()
        .description(Some("Only with `format`: a definition in that API's shape."))
        .additional_properties(Some(AdditionalProperties::FreeForm(true)));
    let entry = AnyOfBuilder::new().item(Ref::from_schema_name("Tool")).item(definition);
    let entries = ArrayBuilder::new().items(RefOr::T(Schema::AnyOf(entry.build())));
    *catalogue.properties.get_mut("tools")? = entries.into();
    Some(())
}
