//! How a tool asks for approval: its lookups, its words and its policy.

use std::time::Duration;

use minijinja::value::Serde;

use super::expression::{Record, Scope, VARIABLES};
use super::fields::Fields;
use super::registration::Flaws;
use super::rust::{Prompt, Renderer};
use super::template::{self, Template};
use super::{ConfirmSpec, contain, preview};
use crate::model::{Approvers, Failure, FailureCode, Json, Policy, Preview, ToolName};

const DEFAULT_TTL: Duration = Duration::from_secs(30 * 60);
const LONGEST_TTL: Duration = Duration::from_secs(30 * 86_400);

/// A read that the gate runs before a preview is rendered.
pub struct Lookup {
    /// What the templates call its result.
    pub name: String,
    pub tool: ToolName,
    pub input: Json,
}

pub(super) struct Confirm {
    pub policy: Policy,
    ttl: Duration,
    lookups: Vec<(String, ToolName, Record)>,
    words: Words,
}

enum Words {
    Templates { title: Box<Template>, summary: Option<Box<Template>> },
    Rust(Renderer),
}

/// Only one person is the requester.
pub(super) fn is_unsatisfiable(policy: Policy) -> bool {
    policy.approvers == Approvers::Requester && policy.quorum > 1
}

impl Confirm {
    pub fn compile(
        spec: &ConfirmSpec,
        renderer: Option<Renderer>,
        flaws: &mut Flaws,
    ) -> Option<Self> {
        let policy = spec.policy();
        if policy.quorum == 0 {
            flaws.add(&["confirm", "quorum"], "it must be at least 1");
        }
        if is_unsatisfiable(policy) {
            let why = "only the requester may approve, so a quorum above 1 can never be met";
            flaws.add(&["confirm", "quorum"], why);
        }
        let ttl = spec.ttl.unwrap_or(DEFAULT_TTL);
        if ttl.is_zero() || ttl > LONGEST_TTL {
            flaws.add(&["confirm", "ttl"], "it must be more than zero and at most 30 days");
        }
        let lookups = spec.lookups.iter().filter_map(|(name, lookup)| {
            let is_identifier = name.parse::<ToolName>().is_ok() && !name.contains('-');
            if !is_identifier || VARIABLES.contains(&name.as_str()) {
                let taken = VARIABLES.join(", ");
                let why = format!("name it with letters, digits and `_`, and not one of {taken}");
                flaws.add(&["confirm", "lookups", name], why);
            }
            let input = Record::compile(&lookup.input, |field, why| {
                flaws.add(&["confirm", "lookups", name, "input", field], why);
            });
            Some((name.clone(), lookup.tool.parse().ok()?, input))
        });
        let lookups = lookups.collect();
        Some(Self { policy, ttl, lookups, words: Words::compile(spec, renderer, flaws)? })
    }

    /// Whether a preview takes more than the input.
    pub fn has_lookups(&self) -> bool {
        !self.lookups.is_empty() || matches!(self.words, Words::Rust(_))
    }

    /// What the templates name that no call can give them, each with its key.
    pub fn unknown_names(&self, fields: &Fields) -> Vec<String> {
        let Words::Templates { title, summary } = &self.words else { return Vec::new() };
        let lookups = self.lookups.iter().map(|(name, ..)| name.as_str());
        let variables: Vec<_> = VARIABLES.into_iter().chain(lookups).collect();
        let templates =
            [("title", title)].into_iter().chain(summary.iter().map(|it| ("summary", it)));
        let faults = templates.flat_map(|(key, template)| {
            let unknown = template.unknown_names(&variables, fields);
            unknown.into_iter().map(move |why| format!("confirm.{key}: {why}"))
        });
        faults.collect()
    }

    pub fn lookups(&self, scope: &Scope) -> Result<Vec<Lookup>, Failure> {
        let lookups = self.lookups.iter().map(|(name, tool, input)| {
            let input = input.evaluate(scope).map_err(|(field, why)| {
                broken(&format!("`{field}` of the lookup `{name}` has no value: {why}"))
            })?;
            Ok(Lookup { name: name.clone(), tool: tool.clone(), input: Json::of(&input) })
        });
        lookups.collect()
    }

    /// `found` holds each lookup's result under its name. A Rust renderer gets `timeout`.
    pub async fn render(
        &self,
        scope: &Scope<'_>,
        found: &[(String, Json)],
        timeout: Duration,
    ) -> Result<(Preview, Duration), Failure> {
        let prompt = match &self.words {
            Words::Templates { title, summary } => {
                let variables = variables(scope, found)?;
                let render = |key, template: &Template| {
                    let text = template.render(&variables);
                    text.map_err(|why| broken(&format!("`confirm.{key}` failed: {why}")))
                };
                let summary = summary.as_ref().map(|it| render("summary", it)).transpose()?;
                Prompt::new(render("title", title)?).summary(summary.unwrap_or_default())
            }
            Words::Rust(renderer) => {
                let rendering = contain::run(timeout, || renderer(scope.context, scope.input));
                rendering.await.map_err(|error| error.failure)?
            }
        };
        if prompt.title.trim().is_empty() {
            return Err(broken("its title is empty"));
        }
        let preview =
            preview::assemble(&prompt.title, &prompt.summary, &prompt.warnings, scope.input);
        Ok((preview, prompt.ttl.unwrap_or(self.ttl).min(LONGEST_TTL)))
    }
}

impl Words {
    fn compile(spec: &ConfirmSpec, renderer: Option<Renderer>, flaws: &mut Flaws) -> Option<Self> {
        if let Some(renderer) = renderer {
            if spec.title.is_some() || spec.summary.is_some() {
                flaws.add(&["confirm"], "give templates or a renderer, not both");
            }
            return Some(Self::Rust(renderer));
        }
        let title = spec.title.as_ref().filter(|title| !title.trim().is_empty());
        if title.is_none() {
            let why =
                "it is missing; this tool needs confirmation, so say what a person is to approve";
            flaws.add(&["confirm", "title"], why);
        }
        let [title, summary] = [("title", title), ("summary", spec.summary.as_ref())]
            .map(|(key, source)| flaws.check(&["confirm", key], Template::compile(source?)));
        Some(Self::Templates { title: Box::new(title?), summary: summary.map(Box::new) })
    }
}

fn variables(scope: &Scope, found: &[(String, Json)]) -> Result<minijinja::Value, Failure> {
    let mut variables = vec![("input", minijinja::Value::from(Serde(scope.input)))];
    let own =
        VARIABLES.iter().filter_map(|name| Some((*name, Serde(scope.variable(name)?).into())));
    variables.extend(own);
    for (name, result) in found {
        let result = template::found::value(result)
            .map_err(|_| broken(&format!("`{name}` cannot be read")))?;
        variables.push((name, result));
    }
    Ok(minijinja::Value::from_pairs(variables))
}

fn broken(why: &str) -> Failure {
    let message = format!(
        "Nobody was asked to approve this call, because its preview could not be made: {why}. \
         Nothing was changed. Supply any missing field, or tell the user."
    );
    Failure::permanent(FailureCode::Failed, message)
}
