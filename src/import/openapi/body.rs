//! An operation's body, as fields: one for each member of a plain object, else one for the whole.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{
    Obstacle,
    definitions::Definitions,
    document::{Document, items, members, prose},
    fields::{Field, Fields, style_of},
    schema::LONGEST_DESCRIPTION,
    unsupported,
};
use crate::upstream::{BodyKind, FieldSpec, Place, Style};

/// An object with one of these constrains its members together, so it cannot be taken apart.
const ENTANGLING: [&str; 12] = [
    "anyOf",
    "oneOf",
    "not",
    "if",
    "enum",
    "const",
    "patternProperties",
    "propertyNames",
    "minProperties",
    "maxProperties",
    "dependentRequired",
    "dependentSchemas",
];
/// The most schemas that are merged through `allOf` and `$ref`.
const MOST_PARTS: usize = 64;

pub(super) fn add(
    request_body: &Value,
    fields: &mut Fields,
    definitions: &mut Definitions,
) -> Result<(), Obstacle> {
    let document = definitions.document;
    let content = &request_body["content"];
    let usable = members(content).filter_map(|(media_type, content)| {
        let is_wild = matches!(media_type.as_str(), "*/*" | "application/*" | "application/*+json");
        let media_type = if is_wild { "application/json" } else { media_type };
        let kind = BodyKind::of(media_type)?;
        let is_text = || {
            let schema = document.follow(&content["schema"]);
            schema.is_ok_and(|it| {
                it["type"] == "string" || it.get("type").or(it.get("properties")).is_none()
            })
        };
        (kind != BodyKind::Text || is_text()).then_some((kind, media_type, content))
    });
    let best =
        usable.min_by_key(|(kind, media_type, _)| (*kind, *media_type != "application/json"));
    let Some((kind, media_type, content)) = best else {
        let offered: Vec<_> = members(content).map(|(media_type, _)| media_type.as_str()).collect();
        return match offered.join(" or ") {
            none if none.is_empty() => Ok(()),
            offered => unsupported(format!("its body is {offered:.200}, not JSON, a form or text")),
        };
    };
    fields.body = Some(media_type.to_owned());

    let object = Object::of(&content["schema"], document)?.filter(|_| kind != BodyKind::Text);
    let Some(object) = object else {
        let mut schema = match kind {
            BodyKind::Text => json!({ "type": "string" }),
            _ => definitions.convert(&content["schema"])?,
        };
        if let Some(text) = prose(&request_body["description"], LONGEST_DESCRIPTION)
            && schema.is_object()
        {
            schema["description"] = text.into();
        }
        let (name, required) = ("body".into(), request_body["required"] == true);
        let spec = FieldSpec::default();
        return fields
            .add(Field { name, place: Place::WholeBody, schema, required, spec })
            .map(drop);
    };

    for (name, originals) in object.properties {
        if originals.iter().any(|schema| document.is_read_only(schema)) {
            continue;
        }
        let schemas = originals.into_iter().map(|schema| definitions.convert(schema));
        let mut schemas: Vec<_> = schemas.collect::<Result<_, _>>()?;
        schemas.dedup();
        let schema = match schemas.len() {
            0 | 1 => schemas.pop().unwrap_or_else(|| json!({})),
            _ => json!({ "allOf": schemas }),
        };
        let spec = match kind {
            BodyKind::Form => encoding(&content["encoding"][name])?,
            _ => FieldSpec::default(),
        };
        let required = object.required.contains(name);
        fields.add(Field { name: name.into(), place: Place::Body, schema, required, spec })?;
    }
    fields.more = object.more.map(|more| definitions.convert(more)).transpose()?;
    Ok(())
}

fn encoding(encoding: &Value) -> Result<FieldSpec, Obstacle> {
    let mut spec = style_of(encoding)?;
    let kind = encoding["contentType"].as_str().and_then(BodyKind::of);
    if spec == FieldSpec::default() && kind == Some(BodyKind::Json) {
        spec.style = Some(Style::Json);
    }
    Ok(spec)
}

/// A body whose members can stand beside the parameters.
#[derive(Default)]
struct Object<'a> {
    /// Every schema that each member must fit.
    properties: IndexMap<&'a str, Vec<&'a Value>>,
    required: IndexSet<&'a str>,
    more: Option<&'a Value>,
}

impl<'a> Object<'a> {
    fn of(schema: &'a Value, document: &'a Document) -> Result<Option<Self>, Obstacle> {
        let mut object = Self::default();
        let mut parts = vec![schema];
        let mut seen = 0;
        while let Some(&part) = parts.get(seen) {
            seen += 1;
            let reference = part["$ref"].as_str();
            parts.extend(reference.map(|reference| document.target(reference)).transpose()?);
            let may_be_object = part["type"].is_null()
                || part["type"] == "object"
                || items(&part["type"]).any(|kind| kind == "object");
            let is_entangled = ENTANGLING.iter().any(|keyword| part.get(keyword).is_some());
            if !may_be_object || is_entangled || parts.len() > MOST_PARTS {
                return Ok(None);
            }
            if reference.is_some() && document.is_3_0 {
                continue;
            }
            parts.extend(items(&part["allOf"]));
            for (name, property) in members(&part["properties"]) {
                object.properties.entry(name).or_default().push(property);
            }
            object.required.extend(items(&part["required"]).filter_map(Value::as_str));
            object.more =
                object.more.or(part.get("additionalProperties").filter(|it| *it != false));
        }
        if object.properties.is_empty() {
            return Ok(None);
        }
        for name in &object.required {
            object.properties.entry(name).or_default();
        }
        Ok(Some(object))
    }
}
