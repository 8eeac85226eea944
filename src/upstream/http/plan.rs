//! Where each field of a tool's input goes, worked out once when the tool is registered.

use std::collections::{HashMap, HashSet};

use http::{HeaderName, HeaderValue, Method};
use indexmap::IndexMap;
use url::Url;

use super::{
    is_ours,
    style::Format,
    template::{Piece, Template},
};
use crate::upstream::{FieldSpec, Place, SendSpec, Style, Target};

/// How a request's body is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyKind {
    Json,
    Form,
    /// One field's text, as it is.
    Text,
}

impl BodyKind {
    /// The kind that writes `media_type`, if there is one.
    pub fn of(media_type: &str) -> Option<Self> {
        let essence = media_type.split(';').next()?.trim().to_ascii_lowercase();
        match essence.split_once('/').filter(|_| !essence.contains('*'))? {
            (_, subtype) if subtype == "json" || subtype.ends_with("+json") => Some(Self::Json),
            ("application", "x-www-form-urlencoded") => Some(Self::Form),
            ("multipart", _) => None,
            _ => Some(Self::Text),
        }
    }
}

/// How one field travels.
pub(super) struct Route {
    pub place: Place,
    /// The upstream's name for it.
    pub name: String,
    pub header: Option<HeaderName>,
    pub format: Format,
    /// Whether, in a query or a form, it is written like a field with no entry in `send`.
    pub is_plain: bool,
}

pub(super) struct Plan {
    pub method: Method,
    /// The path of the upstream's URL, with no `/` at its end.
    pub base: String,
    pub segments: Vec<Vec<Piece>>,
    pub query: Vec<Piece>,
    /// The fields that have a placeholder or an entry in `send`.
    pub routes: IndexMap<String, Route>,
    /// Where the others go: the query or the body.
    pub rest: Place,
    pub body: Option<(BodyKind, HeaderValue)>,
    /// By place, the field that each name belongs to. No input can send another's name.
    pub owners: HashMap<Place, HashMap<String, String>>,
    /// The keys of `bind`.
    pub bound: HashSet<String>,
}

impl Plan {
    /// The plan for `target`, below the path of `url` and with its query.
    pub fn new(target: &Target, url: Option<&Url>) -> Result<Self, String> {
        if target.remote.is_some() || target.remote_digest.is_some() {
            return Err("`remote` is for an MCP upstream; an HTTP tool has `request`".into());
        }
        let request =
            target.request.ok_or("an HTTP tool needs a `request`, such as `GET /a/{id}`")?;
        let mut plan = Self::read(request, target.send.unwrap_or(&SendSpec::default()))?;
        url.map_or("", Url::path).trim_end_matches('/').clone_into(&mut plan.base);
        if let Some(query) = url.and_then(Url::query).filter(|query| !query.is_empty()) {
            let joint = if plan.query.is_empty() { "" } else { "&" };
            plan.query.insert(0, Piece::Text(format!("{query}{joint}")));
        }
        plan.bound = target.bound.iter().map(|&key| key.to_owned()).collect();
        plan.require_fields(target)?;
        plan.assign_names(target)?;
        Ok(plan)
    }

    fn read(request: &str, send: &SendSpec) -> Result<Self, String> {
        let template = Template::parse(request)?;
        let asks_for = |place| send.fields.values().any(|field| field.place == Some(place));
        let whole = asks_for(Place::WholeBody);
        let usually_bare = matches!(template.method, Method::GET | Method::HEAD | Method::DELETE);
        let media_type = match send.body.as_deref() {
            Some("none") => None,
            None if usually_bare && !whole && !asks_for(Place::Body) => None,
            given => Some(given.unwrap_or("application/json")),
        };
        let body = media_type.map(body).transpose()?;
        let kind = body.as_ref().map(|(kind, _)| *kind);
        if kind == Some(BodyKind::Text) && !whole {
            return Err("this `send.body` needs one field with `in: whole_body`".into());
        }
        let takes_rest = body.is_some() && !whole && (!usually_bare || send.body.is_some());
        let rest = if takes_rest { Place::Body } else { Place::Query };

        let in_path: HashSet<_> = template.fields().collect();
        let plain = FieldSpec::default();
        let mut routes = IndexMap::new();
        for field in template.fields().chain(send.fields.keys().map(String::as_str)) {
            let spec = send.fields.get(field).unwrap_or(&plain);
            let route = Route::new(field, spec, in_path.contains(field), rest)
                .map_err(|why| format!("the field `{field}` {why}"))?;
            routes.insert(field.to_owned(), route);
        }
        let count = |place| routes.values().filter(|route| route.place == place).count();
        match (count(Place::WholeBody), count(Place::Body)) {
            (0, 0) => {}
            _ if body.is_none() => {
                return Err("a field is in the body, but `send.body` is none".into());
            }
            (0, _) | (1, 0) => {}
            _ => {
                return Err(
                    "beside a field with `in: whole_body`, no other can be in the body".into()
                );
            }
        }
        let Template { method, segments, query } = template;
        let (base, owners, bound) = Default::default();
        Ok(Self { method, base, segments, query, routes, rest, body, owners, bound })
    }

    fn require_fields(&self, target: &Target) -> Result<(), String> {
        let schema = target.input_schema;
        // Such a schema can declare fields elsewhere than in its own `properties`.
        let is_open = ["$ref", "allOf", "anyOf", "oneOf", "patternProperties"]
            .iter()
            .any(|keyword| schema.get(keyword).is_some())
            || schema.get("additionalProperties").is_some_and(|more| more != false);
        let is_missing = |field: &&String| {
            schema["properties"].get(field).is_none() && !self.bound.contains(*field)
        };
        match self.routes.keys().find(is_missing).filter(|_| !is_open) {
            None => Ok(()),
            Some(field) => Err(format!(
                "the request takes the field `{field}`, which is in neither `input_schema` nor `bind`"
            )),
        }
    }

    fn assign_names(&mut self, target: &Target) -> Result<(), String> {
        for piece in &self.query {
            let Piece::Text(text) = piece else { continue };
            let fixed = form_urlencoded::parse(text.as_bytes());
            let fixed = fixed.map(|(name, _)| (name.into_owned(), String::new()));
            self.owners.entry(Place::Query).or_default().extend(fixed);
        }
        let declared = target.input_schema["properties"].as_object().into_iter().flatten();
        let unrouted = declared
            .map(|(field, _)| field.as_str())
            .chain(target.bound.iter().copied())
            .filter(|field| !self.routes.contains_key(*field))
            .map(|field| (field, self.rest, field));
        let routed = self.routes.iter().map(|(field, route)| {
            let name = route.header.as_ref().map_or(route.name.as_str(), HeaderName::as_str);
            (field.as_str(), route.place, name)
        });
        for (field, place, name) in routed.chain(unrouted).filter(|it| it.1 != Place::Path) {
            let before = self.owners.entry(place).or_default().insert(name.into(), field.into());
            if before.is_some_and(|owner| owner != field) {
                return Err(format!(
                    "the field `{field}` is sent as `{name}`, which is already sent"
                ));
            }
        }
        Ok(())
    }
}

fn body(media_type: &str) -> Result<(BodyKind, HeaderValue), String> {
    BodyKind::of(media_type).zip(HeaderValue::from_str(media_type).ok()).ok_or_else(|| {
        format!("`send.body` is `{media_type}`; use a JSON, form or text media type, or `none`")
    })
}

impl Route {
    fn new(field: &str, spec: &FieldSpec, in_path: bool, rest: Place) -> Result<Self, String> {
        let place = spec.place.unwrap_or(if in_path { Place::Path } else { rest });
        if in_path != (place == Place::Path) {
            return Err("is `in: path` exactly when `request` has a placeholder for it".into());
        }
        let style = spec.style.unwrap_or(Style::usual(place));
        if !style.suits(place) {
            return Err("has a `style` that its place does not allow".into());
        }
        let name = spec.name.as_deref().unwrap_or(field);
        let header = (place == Place::Header).then(|| input_header(name)).transpose()?;
        let format = Format { style, explode: spec.explode.unwrap_or(style == Style::Form) };
        let is_plain = spec.style.is_none() && spec.explode.is_none() && place != Place::WholeBody;
        Ok(Self { place, name: name.to_owned(), header, format, is_plain })
    }
}

fn input_header(name: &str) -> Result<HeaderName, String> {
    let header = HeaderName::try_from(name)
        .map_err(|_| format!("is sent as `{name}`, which is not a header's name"))?;
    let steers =
        matches!(header.as_str(), "host" | "authorization" | "connection" | "content-type");
    if steers || is_ours(&header) {
        return Err(format!("cannot set the header `{name}`"));
    }
    Ok(header)
}
