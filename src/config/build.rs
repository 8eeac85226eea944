//! Makes upstreams and a registry of what was read. It uses no network.

use std::path::Path;

use super::fault::{Faults, Place};
use super::{Config, UpstreamEntry};
use crate::tool::{Draft, Registry, RustTool, Subject};
use crate::upstream::{Target, Upstreams};

impl Config {
    /// Registers every tool, or gives every fault. An upstream that is the same in `previous`
    /// keeps its connections.
    pub fn build(
        &self,
        rust_tools: &[RustTool],
        previous: Option<&Upstreams>,
    ) -> Result<(Registry, Upstreams), Faults> {
        let mut faults = self.faults.clone();
        let upstreams = self.connect(self.upstreams.iter().collect(), previous, &mut faults);
        let (places, drafts): (Vec<_>, Vec<_>) = (self.tools.iter())
            .map(|tool| (tool.place.clone(), self.draft(tool, &upstreams, &mut faults)))
            .collect::<Vec<_>>()
            .into_iter()
            .chain(rust_tools.iter().map(|tool| rust_draft(tool, &mut faults)))
            .unzip();
        let rules: Vec<_> = self.rules.iter().map(|(_, rule)| rule.clone()).collect();
        let registry = Registry::build(&drafts, &rules).unwrap_or_else(|flaws| {
            for flaw in flaws {
                let subject = match flaw.subject {
                    Subject::Tool(index) => &places[index],
                    Subject::Rule(index) => &self.rules[index].0,
                };
                let place = flaw.keys.iter().fold(subject.clone(), |place, key| place.key(key));
                faults.add_unless_known(&self.faults, &place, flaw.message);
            }
            Registry::default()
        });
        faults.or((registry, upstreams), |message| self.environment.conceal(message))
    }

    /// Makes the upstream `name` alone, whatever faults the rest of the configuration has.
    /// If there is none of that name, using the result says so.
    pub fn upstream(&self, name: &str) -> Result<Upstreams, Faults> {
        let mut faults = Faults::default();
        let entry = self.upstreams.get_key_value(name);
        let upstreams = self.connect(entry.into_iter().collect(), None, &mut faults);
        faults.or(upstreams, |message| self.environment.conceal(message))
    }

    /// Calls `visit` with each file's tool's name, its upstream's name and its target there.
    pub fn each_target(&self, mut visit: impl FnMut(&str, &str, &Target)) {
        for tool in &self.tools {
            if let Some(route) = &tool.route {
                route.with_target(&tool.spec, |target| {
                    visit(&tool.spec.name, &route.upstream, target)
                });
            }
        }
    }

    fn connect(
        &self,
        entries: Vec<(&String, &UpstreamEntry)>,
        previous: Option<&Upstreams>,
        faults: &mut Faults,
    ) -> Upstreams {
        entries.iter().for_each(|(_, entry)| faults.append(entry.faults.clone()));
        let specs =
            entries.iter().filter_map(|(name, it)| Some(((*name).clone(), it.spec.clone()?)));
        let secrets: Vec<_> = entries.iter().flat_map(|(_, it)| it.environment.values()).collect();
        let dir = self.dir.as_deref().unwrap_or(Path::new("."));
        let (upstreams, refused) =
            Upstreams::build(&specs.collect(), dir, &self.limits, &secrets, previous);
        for (name, why) in refused {
            faults.add(&self.upstreams[&name].place, why);
        }
        upstreams
    }

    fn draft(&self, tool: &super::ToolEntry, upstreams: &Upstreams, faults: &mut Faults) -> Draft {
        let is_reported = |name: &str| {
            upstreams.is_faulty(name)
                || self.upstreams.get(name).is_some_and(|it| it.spec.is_none())
        };
        let route = tool.route.as_ref().filter(|route| !is_reported(&route.upstream));
        let handler = route.and_then(|route| {
            let handler =
                route.with_target(&tool.spec, |it| upstreams.handler(&route.upstream, it));
            handler.map_err(|why| faults.add(&tool.place, why)).ok()
        });
        Draft::new(tool.spec.clone(), route.map(|route| route.upstream.as_str().into()), handler)
    }
}

fn rust_draft(tool: &RustTool, faults: &mut Faults) -> (Place, Draft) {
    let draft = tool.draft().clone();
    let place = Place::default().key("tools").key(&draft.spec.name);
    if draft.handler.is_none() {
        faults.add(&place, "it has no handler");
    }
    (place, draft)
}
