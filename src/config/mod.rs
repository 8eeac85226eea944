//! The configuration: files in, a registry of tools out, and every fault with its place.

mod build;
mod environment;
mod fault;
mod include;
mod section;
mod source;
mod tools;
mod wording;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::Value;
use url::Url;

use crate::identity::oidc::OidcSpec;
use crate::model::Limits;
use crate::tool::RuleSpec;
use crate::upstream::UpstreamSpec;
use crate::workers::webhooks::WebhookSpec;
use environment::Environment;
pub use fault::Faults;
use fault::Place;
use section::{Section, typed};
use source::Source;
use tools::ToolEntry;

/// A configuration as it was read. A value with a fault is left at its default, and the fault is
/// kept for [`Config::build`] to report with all the others: serve nothing until that succeeds.
#[derive(Clone, Default)]
pub struct Config {
    /// Where people reach the service.
    pub public_url: Option<Url>,
    /// The origins whose pages may call it, each as a browser sends it.
    pub cors_origins: Vec<String>,
    /// What one request, user or replica may take.
    pub limits: Limits,
    /// Who is told what happens.
    pub webhooks: Vec<WebhookSpec>,
    /// The provider whose tokens are credentials.
    pub oidc: Option<OidcSpec>,
    /// What relative paths start from.
    dir: Option<PathBuf>,
    upstreams: IndexMap<String, UpstreamEntry>,
    tools: Vec<ToolEntry>,
    rules: Vec<(Place, RuleSpec)>,
    environment: Environment,
    faults: Faults,
}

#[derive(Clone)]
struct UpstreamEntry {
    place: Place,
    spec: Option<UpstreamSpec>,
    environment: Environment,
    /// Kept apart, so that an import can use this upstream whatever else is wrong.
    faults: Faults,
}

impl Config {
    /// Reads a file and those that it includes. It fails only if that file is not readable YAML.
    pub fn load(path: &Path) -> Result<Self, Faults> {
        Self::of(Source::read(path)?, path)
    }

    /// As [`Config::load`], with `text` for what the file at `origin` holds.
    pub fn parse(text: &str, origin: &Path) -> Result<Self, Faults> {
        Self::of(Source::parse(text.into(), origin)?, origin)
    }

    fn of(file: (Value, Place), origin: &Path) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        match Section::read(file, &mut faults, |root| Self::read(root, origin)) {
            Some(config) => Ok(Self { faults, ..config }),
            None => Err(faults),
        }
    }

    fn read(root: &mut Section, origin: &Path) -> Self {
        let mut environment = Environment::default();
        let upstreams = root.entries("upstreams").into_iter().map(|(name, entry)| {
            let (place, (mut own, mut faults)) = (entry.1.clone(), <(Environment, _)>::default());
            let spec = own.typed(entry, &mut faults);
            environment.append(&own);
            (name, UpstreamEntry { place, spec, environment: own, faults })
        });
        let upstreams = upstreams.collect();
        let mut tools = tools::read_tools(root);
        tools.extend(include::read_included(root, origin));
        let rules = root.items("rules").into_iter();
        let rules = rules.filter_map(|rule| tools::read_rule(rule, root.faults)).collect();
        let webhooks = root.items("webhooks").into_iter().filter_map(|(value, place)| {
            let webhook: WebhookSpec = environment.typed((value, place.clone()), root.faults)?;
            webhook.faults().into_iter().for_each(|why| root.faults.add(&place, why));
            Some(webhook)
        });
        let webhooks = webhooks.collect();
        let oidc = root.raw("oidc").and_then(|oidc| environment.typed(oidc, root.faults));
        oidc.iter().flat_map(OidcSpec::faults).for_each(|why| root.fault("oidc", why));
        Self {
            public_url: read_public_url(root),
            cors_origins: read_origins(root),
            limits: read_limits(root),
            webhooks,
            oidc,
            dir: origin.parent().filter(|dir| !dir.as_os_str().is_empty()).map(Into::into),
            upstreams,
            tools,
            rules,
            environment,
            faults: Faults::default(),
        }
    }

    /// Adds the upstreams, tools and rules of `other`.
    pub fn merge(&mut self, other: Self) {
        for (name, upstream) in other.upstreams {
            if let Some(ours) = self.upstreams.insert(name, upstream) {
                self.faults.add(&ours.place, "this name is used twice");
            }
        }
        self.tools.extend(other.tools);
        self.rules.extend(other.rules);
        self.environment.append(&other.environment);
        self.faults.append(other.faults);
    }
}

/// An http or https URL with nothing but a host, a port and a path.
fn plain_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https")
            && url.as_str() == format!("{}{}", url.origin().ascii_serialization(), url.path())
    })
}

fn read_public_url(root: &mut Section) -> Option<Url> {
    let url = plain_url(&root.optional::<String>("public_url")?);
    if url.is_none() {
        root.fault("public_url", "it must be a URL such as https://gate.example.com");
    }
    url
}

fn read_origins(root: &mut Section) -> Vec<String> {
    let origins = root.items("cors_origins").into_iter().filter_map(|(origin, place)| {
        let origin: String = typed(origin, &place, root.faults)?;
        let url = plain_url(&origin).filter(|url| url.path() == "/" && !origin.contains('*'));
        if url.is_none() {
            let why =
                "it must be one origin, with no path or `*`, such as https://editor.example.com";
            root.faults.add(&place, why);
        }
        Some(url?.origin().ascii_serialization())
    });
    origins.collect()
}

fn read_limits(root: &mut Section) -> Limits {
    let limits: Limits = root.optional("limits").unwrap_or_default();
    let faults = limits.faults();
    if faults.is_empty() {
        return limits;
    }
    faults.into_iter().for_each(|why| root.fault("limits", why));
    Limits::default()
}

#[cfg(test)]
mod tests;
