//! An operation's path, query and header parameters, as fields.

use std::collections::HashMap;

use http::HeaderName;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{
    Obstacle,
    definitions::Definitions,
    document::{Document, items, members, prose},
    fields::{Field, Fields, style_of},
    operation::Operation,
    schema::LONGEST_DESCRIPTION,
    unsupported,
};
use crate::upstream::{BodyKind, FieldSpec, Place, Style, is_ours};

/// Headers that OpenAPI says to ignore as parameters, or that HTTP itself sets.
const IGNORED: [&str; 5] = ["accept", "authorization", "connection", "content-type", "host"];

/// The text of a path, and the fields between.
pub(super) enum PathPart {
    Text(String),
    Field(String),
}

/// Adds the parameters to `fields`, and gives the path in terms of those fields.
pub(super) fn add(
    operation: &Operation,
    fields: &mut Fields,
    definitions: &mut Definitions,
) -> Result<Vec<PathPart>, Obstacle> {
    let document = definitions.document;
    let mut declared = IndexMap::new();
    for parameter in
        items(&operation.item["parameters"]).chain(items(&operation.spec["parameters"]))
    {
        let parameter = document.follow(parameter)?;
        let (Some(place), Some(name)) = (parameter["in"].as_str(), parameter["name"].as_str())
        else {
            return unsupported("a parameter has no `name` or no `in`");
        };
        let key = if place == "header" { name.to_ascii_lowercase() } else { name.to_owned() };
        declared.insert((place, key), (name, parameter));
    }

    // Some documents tell operations on one path apart by a fragment, which is never sent.
    let path = operation.path.split('#').next().unwrap_or_default().replace(' ', "%20");
    let mut pieces = path.split('{');
    let mut parts = Vec::from_iter(pieces.next().map(|text| PathPart::Text(text.into())));
    let mut keys = HashMap::new();
    for piece in pieces {
        let Some((name, after)) = piece.split_once('}') else {
            return unsupported("its path has a { without a }");
        };
        if !keys.contains_key(name) {
            let undeclared = json!({ "schema": { "type": "string" } });
            let name_as_declared = name.replace("%20", " ");
            let parameter =
                declared.get(&("path", name_as_declared)).map_or(&undeclared, |it| it.1);
            keys.insert(name, fields.add(field(name, Place::Path, parameter, definitions)?)?);
        }
        parts.extend([PathPart::Field(keys[name].clone()), PathPart::Text(after.into())]);
    }

    for ((place, key), (name, parameter)) in declared {
        let mut omit =
            |why: &str| fields.omitted.push((format!("the {place} `{name}`"), why.into()));
        let place = match place {
            "path" => continue,
            "header" if IGNORED.contains(&key.as_str()) => continue,
            "header" if HeaderName::try_from(name).is_ok_and(|name| is_ours(&name)) => continue,
            _ if document.is_api_key(place, name) => {
                omit("it is an API key, which belongs in the upstream's `headers` or `url`");
                continue;
            }
            "query" => Place::Query,
            "header" => Place::Header,
            "cookie" if parameter["required"] != true => {
                omit("cookies are not sent");
                continue;
            }
            _ => return unsupported(format!("it takes `{name:.60}` in `{place:.20}`")),
        };
        fields.add(field(name, place, parameter, definitions)?)?;
    }
    Ok(parts)
}

fn field(
    name: &str,
    place: Place,
    parameter: &Value,
    definitions: &mut Definitions,
) -> Result<Field, Obstacle> {
    let (original, spec) = match members(&parameter["content"]).next() {
        Some((media_type, content)) => {
            let style = (BodyKind::of(media_type) == Some(BodyKind::Json)).then_some(Style::Json);
            (&content["schema"], FieldSpec { style, ..FieldSpec::default() })
        }
        None => (&parameter["schema"], style(place, parameter, definitions.document)?),
    };
    let mut schema = definitions.convert(original)?;
    if let Some(text) = prose(&parameter["description"], LONGEST_DESCRIPTION)
        && schema.is_object()
    {
        schema["description"] = text.into();
    }
    let required = place == Place::Path || parameter["required"] == true;
    Ok(Field { name: name.into(), place, schema, required, spec })
}

/// The parameter's style, less what makes no difference for its type.
fn style(place: Place, parameter: &Value, document: &Document) -> Result<FieldSpec, Obstacle> {
    let given = style_of(parameter)?;
    let usual = Style::usual(place);
    let style = given.style.filter(|style| style.suits(place)).unwrap_or(usual);
    let explode = given.explode.filter(|explode| *explode != (style == Style::Form));
    let kind = document.follow(&parameter["schema"])?["type"].as_str();
    let is_scalar = matches!(kind, Some("string" | "integer" | "number" | "boolean"));
    // With no style at all, a tool sends an object in its query as JSON.
    let may_spread = place == Place::Query && !is_scalar && kind != Some("array");
    Ok(FieldSpec {
        style: Some(style).filter(|style| *style != usual || may_spread),
        explode: explode.filter(|_| !is_scalar && style != Style::DeepObject),
        ..given
    })
}
