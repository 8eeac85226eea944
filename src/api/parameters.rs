//! Refuses a query parameter that its route does not declare. Ignored, `?staus=pending` would give
//! the wrong list, and `?dryRun=true` would erase what the caller meant only to count.

use std::{collections::HashMap, sync::LazyLock};

use axum::extract::MatchedPath;
use http::{Method, request::Parts};
use utoipa::openapi::{
    RefOr,
    path::{Operation, Parameter, ParameterIn},
};

use crate::model::{Code, Error, Result};

/// By path and method, as the OpenAPI document has them.
static DECLARED: LazyLock<HashMap<(String, Method), Vec<String>>> = LazyLock::new(|| {
    let mut declared = HashMap::new();
    for (path, item) in super::routes().into_openapi().paths.paths {
        for (method, operation) in [
            (Method::HEAD, item.get.clone()),
            (Method::GET, item.get),
            (Method::PUT, item.put),
            (Method::POST, item.post),
            (Method::DELETE, item.delete),
        ] {
            declared.extend(operation.map(|it| ((path.clone(), method), in_query(it))));
        }
    }
    declared
});

fn in_query(operation: Operation) -> Vec<String> {
    let parameters = operation.parameters.into_iter().flatten();
    let name = |parameter| match parameter {
        RefOr::T(Parameter { name, parameter_in: ParameterIn::Query, .. }) => Some(name),
        _ => None,
    };
    parameters.filter_map(name).collect()
}

/// A route that is not in the document checks its own query.
pub(super) fn check(request: &Parts) -> Result<()> {
    let unknown = request.uri.query().and_then(|query| {
        let path = request.extensions.get::<MatchedPath>()?.as_str();
        let known = DECLARED.get(&(path.to_owned(), request.method.clone()))?;
        let mut names = form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
        Some((names.find(|name| !known.iter().any(|known| known == name))?, known))
    });
    let Some((name, known)) = unknown else { return Ok(()) };
    let advice = match &known[..] {
        [] if request.method.is_safe() => "It takes none.".to_owned(),
        [] => "It takes none: fields go in the body.".to_owned(),
        known => format!("It takes `{}`.", known.join("`, `")),
    };
    let detail = format!("This route has no query parameter `{name:.64}`. {advice}");
    Err(Error::new(Code::InvalidRequest, detail))
}
