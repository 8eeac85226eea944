//! From a token's claims to a principal.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{OidcSpec, refused};
use crate::model::{Principal, Result, Roles};

/// What the provider says about a person.
#[derive(Deserialize)]
pub(super) struct Claims(Map<String, Value>);

impl Claims {
    /// The claim `name`, which may be a path. A whole name comes first: many are URLs, with dots.
    fn get(&self, name: &str) -> Option<&Value> {
        fn find<'a>(object: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
            object.get(name).or_else(|| {
                name.match_indices('.').find_map(|(dot, _)| {
                    find(object.get(&name[..dot])?.as_object()?, &name[dot + 1..])
                })
            })
        }
        find(&self.0, name)
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// When the token expires, in Unix seconds.
    pub(super) fn expires(&self) -> u64 {
        self.get("exp").and_then(Value::as_f64).unwrap_or_default() as u64
    }

    /// Whether every claim that `spec` maps is here.
    pub(super) fn suffice_for(&self, spec: &OidcSpec) -> bool {
        let names = [&spec.claims.user, &spec.claims.roles].into_iter().chain(&spec.claims.org);
        names.into_iter().all(|name| self.get(name).is_some())
    }

    /// Adds what is only in `more`, provided that it is about the same person.
    pub(super) fn complete_with(&mut self, more: Self) {
        if self.text("sub").is_some_and(|subject| more.text("sub") == Some(subject)) {
            for (name, value) in more.0 {
                self.0.entry(name).or_insert(value);
            }
        }
    }

    pub(super) fn principal(&self, spec: &OidcSpec) -> Result<Principal> {
        let org = match (&spec.org, &spec.claims.org) {
            (Some(fixed), _) => fixed.clone(),
            (None, claim) => self.name(claim.as_deref().unwrap_or_default())?,
        };
        Ok(Principal {
            org,
            key: None,
            name: "single sign-on".parse().expect("the name is one short line"),
            roles: self.roles(&spec.claims.roles),
            user: Some(self.name(&spec.claims.user)?),
            agent: None,
        })
    }

    fn name<N: TryFrom<String, Error: std::fmt::Display>>(&self, claim: &str) -> Result<N> {
        let text = match self.get(claim) {
            Some(Value::String(text)) => text.clone(),
            Some(Value::Number(id)) if !id.is_f64() => id.to_string(),
            _ => return Err(refused(format_args!("it has no usable claim `{claim}`"))),
        };
        N::try_from(text).map_err(|rule| refused(format_args!("in its claim `{claim}`, {rule}")))
    }

    /// Roles that mean nothing here are other applications', and are passed over.
    fn roles(&self, claim: &str) -> Roles {
        let names: Vec<&str> = match self.get(claim) {
            Some(Value::Array(list)) => list.iter().filter_map(Value::as_str).collect(),
            Some(Value::String(words)) => words.split(' ').collect(),
            _ => Vec::new(),
        };
        names.into_iter().filter_map(|name| name.parse().ok()).collect()
    }
}
