//! Turns one call's input into a request's target, headers and body.

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Uri};
use percent_encoding::percent_decode_str;
use serde::Serializer as _;
use serde_json::{Map, Value};

use super::{
    plan::{BodyKind, Plan, Route},
    style::{self, escape},
    template::Piece,
};
use crate::{
    model::{Failure, FailureCode, Input},
    upstream::Place,
};

/// The most that the HTTP library takes.
const LONGEST_TARGET: usize = 65_534;
/// A form repeats an array's name for each item, so it can be far longer than its input.
const LONGEST_FORM: usize = 16 << 20;

pub(super) struct Rendered {
    pub target: Uri,
    pub headers: Vec<(HeaderName, HeaderValue)>,
    pub body: Option<Bytes>,
}

/// A field of the input or of `bind`.
struct Field<'a> {
    key: &'a str,
    value: &'a Value,
    route: Option<&'a Route>,
}

impl Field<'_> {
    fn name(&self) -> &str {
        self.route.map_or(self.key, |route| &route.name)
    }
}

struct Renderer<'a> {
    plan: &'a Plan,
    input: &'a Input,
    bound: Option<&'a Map<String, Value>>,
}

impl Plan {
    /// Without `bound`, this only shows whether the input can be sent.
    pub fn render(
        &self,
        input: &Input,
        bound: Option<&Map<String, Value>>,
    ) -> Result<Rendered, Failure> {
        let renderer = Renderer { plan: self, input, bound };
        Ok(Rendered {
            target: renderer.target()?,
            headers: renderer.headers()?,
            body: renderer.body()?,
        })
    }
}

impl<'a> Renderer<'a> {
    fn fields(&self, place: Place) -> impl Iterator<Item = Field<'a>> {
        let plan = self.plan;
        let all = self.input.fields().chain(self.bound.into_iter().flatten());
        all.map(|(key, value)| Field { key, value, route: plan.routes.get(key) })
            .filter(move |field| field.route.map_or(plan.rest, |route| route.place) == place)
    }

    fn target(&self) -> Result<Uri, Failure> {
        let mut target = String::with_capacity(128);
        target.push_str(&self.plan.base);
        for segment in &self.plan.segments {
            target.push('/');
            let start = target.len();
            let last_field = self.fill(&mut target, segment)?;
            if let Some(key) = last_field.filter(|_| climbs(&target[start..])) {
                return Err(invalid(key, "is part of a path, so it cannot be or hold `.` or `..`"));
            }
        }
        target.push('?');
        let start = target.len();
        self.fill(&mut target, &self.plan.query)?;
        self.pairs(&mut target, start, self.fields(Place::Query), Place::Query)?;
        if target.len() == start {
            target.pop();
        }
        Uri::try_from(target).map_err(|_| too_long("a URL", LONGEST_TARGET))
    }

    /// Appends `pieces`, and names the last field among them.
    fn fill(&self, out: &mut String, pieces: &'a [Piece]) -> Result<Option<&'a str>, Failure> {
        let mut last_field = None;
        for piece in pieces {
            let key = match piece {
                Piece::Text(text) => {
                    out.push_str(text);
                    continue;
                }
                Piece::Field(key) => key.as_str(),
            };
            last_field = Some(key);
            let start = out.len();
            let route = &self.plan.routes[key];
            match self.input.value().get(key).or_else(|| self.bound?.get(key)) {
                None if self.bound.is_none() && self.plan.bound.contains(key) => out.push('_'),
                None | Some(Value::Null) => {}
                Some(value) => route.format.inline(out, &route.name, value, escape),
            }
            if out.len() == start {
                return Err(invalid(key, "is part of the URL, so it cannot be missing or empty"));
            }
        }
        Ok(last_field)
    }

    /// Appends `name=value&…` to the query or form that starts at `start`.
    fn pairs(
        &self,
        out: &mut String,
        start: usize,
        mut fields: impl Iterator<Item = Field<'a>>,
        place: Place,
    ) -> Result<(), Failure> {
        let (what, longest) = match place {
            Place::Query => ("a URL", LONGEST_TARGET),
            _ => ("a form", LONGEST_FORM),
        };
        fields.try_for_each(|field| {
            let mut pair = |name: &str, value: &str| {
                self.require_own(place, field.key, name)?;
                if out.len() > start {
                    out.push('&');
                }
                escape(out, name);
                out.extend(["=", value]);
                if out.len() > longest { Err(too_long(what, longest)) } else { Ok(()) }
            };
            match field.route {
                // An empty value is how a form clears a field.
                _ if field.value.is_null() && place != Place::Query => pair(field.name(), ""),
                Some(route) if !route.is_plain => {
                    route.format.pairs(&route.name, field.value, &mut pair)
                }
                _ => style::repeated(field.name(), field.value, &mut pair),
            }
        })
    }

    /// An object's members, or an undeclared field, must not pass for a bound or fixed parameter.
    fn require_own(&self, place: Place, key: &str, name: &str) -> Result<(), Failure> {
        let Some(owners) = self.plan.owners.get(&place) else { return Ok(()) };
        let is_foreign = match owners.get(name) {
            Some(owner) => owner != key,
            // Some servers ignore case, or read `name[]` as `name`.
            None => {
                let stem = name.split('[').next().unwrap_or(name);
                let mut like = owners.iter().filter(|(known, _)| known.eq_ignore_ascii_case(stem));
                like.any(|(_, owner)| owner != key)
            }
        };
        if is_foreign {
            return Err(invalid(key, &format!("cannot set `{name:.60}`, which is sent otherwise")));
        }
        Ok(())
    }

    fn headers(&self) -> Result<Vec<(HeaderName, HeaderValue)>, Failure> {
        if !self.plan.owners.contains_key(&Place::Header) {
            return Ok(Vec::new());
        }
        let present = self.fields(Place::Header).filter(|field| !field.value.is_null());
        let headers = present.filter_map(|Field { key, value, route }| {
            let (route, mut text) = (route?, String::new());
            route.format.inline(&mut text, &route.name, value, String::push_str);
            let name = route.header.clone()?;
            let value = HeaderValue::try_from(text)
                .map_err(|_| invalid(key, "is a header, so it cannot hold control characters"));
            Some(value.map(|value| (name, value)))
        });
        headers.collect()
    }

    fn body(&self) -> Result<Option<Bytes>, Failure> {
        let Some((kind, _)) = self.plan.body else { return Ok(None) };
        let is_whole = self.plan.owners.contains_key(&Place::WholeBody);
        let place = if is_whole { Place::WholeBody } else { Place::Body };
        let mut fields = self.fields(place).peekable();
        // Writing JSON or text cannot fail, so a check leaves it out.
        let is_check = self.bound.is_none();
        let body = match (kind, fields.peek()) {
            (_, None) if is_whole => return Ok(None),
            (BodyKind::Text | BodyKind::Json, _) if is_whole && is_check => return Ok(None),
            (BodyKind::Text, Some(field)) => style::text(field.value).into_owned().into(),
            (BodyKind::Json, Some(field)) if is_whole => field.value.to_string().into(),
            (BodyKind::Form, _) => {
                let mut form = String::new();
                self.pairs(&mut form, 0, fields, place)?;
                form.into()
            }
            _ => {
                self.fields(place).try_for_each(|it| self.require_own(place, it.key, it.name()))?;
                if is_check {
                    return Ok(None);
                }
                let members = fields.map(|it| (it.route.map_or(it.key, |to| &to.name), it.value));
                let mut json = Vec::with_capacity(128);
                serde_json::Serializer::new(&mut json)
                    .collect_map(members)
                    .expect("JSON values can be written to memory");
                json.into()
            }
        };
        Ok(Some(body))
    }
}

/// Some servers decode `%2F` and `%5C` before they resolve dots, so no part may be dots alone.
fn climbs(segment: &str) -> bool {
    segment.contains('.')
        && percent_decode_str(segment)
            .decode_utf8_lossy()
            .split(['/', '\\'])
            .any(|part| matches!(part.split(';').next(), Some("." | "..")))
}

fn invalid(key: &str, why: &str) -> Failure {
    Failure::permanent(FailureCode::InvalidInput, format!("The field `{key:.60}` {why}."))
}

fn too_long(what: &str, longest: usize) -> Failure {
    let message = format!("The input is too long for {what}, which holds {longest} bytes.");
    Failure::permanent(FailureCode::InvalidInput, message)
}
