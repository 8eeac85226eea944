//! Turns templates and refusals into responses.

use std::sync::LazyLock;

use axum::{
    extract::FromRequestParts,
    response::{Html, IntoResponse, Response},
};
use http::request::Parts;
use minijinja::{Environment, Value, context, syntax::SyntaxConfig, value::Serde};

use super::{assets, wording};
use crate::{api::problem, model::Error};

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("templates/", $name)))),*] };
}

/// The `.html` in their names turns escaping on.
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    templates.set_syntax(syntax.expect("the delimiters are the default ones"));
    // In debug mode an error quotes the page's variables, which would then be logged.
    templates.set_debug(false);
    templates.add_global("version", assets::version());
    wording::add_filters(&mut templates);
    for (name, source) in templates![
        "call.html",
        "halts.html",
        "in_doubt.html",
        "layout.html",
        "parts.html",
        "queue.html",
        "refusal.html",
        "sign_in.html",
        "timeline.html",
        "tools.html"
    ] {
        templates.add_template(name, source).expect("the built-in templates parse");
    }
    templates
});

/// What a handler answers.
pub(super) type Page<T = Html<String>> = Result<T, Refusal>;

pub(super) fn render(template: &str, variables: Value) -> Page {
    let html = TEMPLATES.get_template(template).and_then(|page| page.render(variables));
    Ok(Html(html.map_err(Error::internal)?))
}

/// An error, as a page.
pub(super) struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Error { code, detail, .. } = self.0;
        let page = render("refusal.html", context! { code => Serde(code), detail => &*detail });
        (problem::status(code), page.unwrap_or_else(|_| Html(String::new()))).into_response()
    }
}

/// One of the API's extractors, refusing with a page in place of a problem document.
pub(super) struct OrPage<E>(pub E);

impl<S: Sync, E: FromRequestParts<S, Rejection = Error>> FromRequestParts<S> for OrPage<E> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Page<Self> {
        Ok(Self(E::from_request_parts(parts, state).await?))
    }
}
