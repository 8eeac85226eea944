//! The checks that every tool passes, whether it comes from a file or from Rust.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::confirm::Confirm;
use super::expression::Record;
use super::rule::Rule;
use super::rust::Renderer;
use super::schema::Schema;
use super::{Handler, Registry, RuleSpec, Tool, ToolSpec, definition};
use crate::model::{Effect, ToolName};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(3600);
const DEFAULT_MAX_RESULT_BYTES: usize = 65_536;

/// The parsers reach their own depth limits only on a stack larger than a worker's, and a reload
/// must not take the service down.
const COMPILER_STACK: usize = 64 << 20;

/// A tool that is yet to be checked.
#[derive(Clone)]
pub struct Draft {
    pub spec: ToolSpec,
    /// `None` if it could not be made, which its maker reports.
    pub handler: Option<Arc<dyn Handler>>,
    pub upstream: Option<Arc<str>>,
    pub(super) renderer: Option<Renderer>,
}

/// The index of a draft or a rule among those given to [`Registry::build`].
#[derive(Clone, Copy)]
pub enum Subject {
    Tool(usize),
    Rule(usize),
}

/// One reason to refuse a registration.
pub struct Flaw {
    pub subject: Subject,
    /// The keys that lead from the tool or rule to what is wrong.
    pub keys: Vec<String>,
    pub message: String,
}

/// Collects the flaws of one subject.
pub(super) struct Flaws<'a>(Subject, &'a mut Vec<Flaw>);

impl Flaws<'_> {
    pub fn add(&mut self, keys: &[&str], message: impl Into<String>) {
        let keys = keys.iter().map(|key| (*key).into()).collect();
        self.1.push(Flaw { subject: self.0, keys, message: message.into() });
    }

    pub fn check<T>(&mut self, keys: &[&str], result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.add(keys, message)).ok()
    }
}

impl Registry {
    /// Checks everything, and gives every flaw. A draft with no effect or handler is left out.
    pub fn build(drafts: &[Draft], rules: &[RuleSpec]) -> Result<Self, Vec<Flaw>> {
        std::thread::scope(|scope| {
            let compiler = std::thread::Builder::new().stack_size(COMPILER_STACK);
            let compiling = compiler.spawn_scoped(scope, || Self::compile(drafts, rules));
            let compiled = compiling.expect("the system can start a thread").join();
            compiled.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn compile(drafts: &[Draft], rules: &[RuleSpec]) -> Result<Self, Vec<Flaw>> {
        let mut found = Vec::new();
        let specs: Vec<_> = drafts.iter().map(|draft| &draft.spec).collect();
        let rules = rules.iter().enumerate().filter_map(|(index, rule)| {
            let flaws = &mut Flaws(Subject::Rule(index), &mut found);
            Rule::compile(index, rule, &specs, flaws).map(Arc::new)
        });
        let rules: Vec<_> = rules.collect();
        let by_name: HashMap<_, _> = specs.iter().rev().map(|it| (it.name.as_str(), *it)).collect();
        let tools = drafts.iter().enumerate().filter_map(|(index, draft)| {
            let flaws = &mut Flaws(Subject::Tool(index), &mut found);
            if !std::ptr::eq(by_name[draft.spec.name.as_str()], &draft.spec) {
                flaws.add(&[], "this name is used twice");
            }
            check_lookups(&draft.spec, &by_name, flaws);
            draft.compile(&rules, flaws)
        });
        let registry = Self::of(tools);
        if found.is_empty() { Ok(registry) } else { Err(found) }
    }
}

impl Draft {
    pub fn new(
        spec: ToolSpec,
        upstream: Option<Arc<str>>,
        handler: Option<Arc<dyn Handler>>,
    ) -> Self {
        Self { spec, handler, upstream, renderer: None }
    }

    fn compile(&self, rules: &[Arc<Rule>], flaws: &mut Flaws) -> Option<Tool> {
        let spec = &self.spec;
        let name = flaws.check(&[], spec.name.parse::<ToolName>().map_err(|why| why.to_string()));
        if spec.description.trim().is_empty() {
            flaws.add(&["description"], "it is missing; a model chooses tools by it");
        }
        let timeout = spec.timeout.unwrap_or(DEFAULT_TIMEOUT);
        if timeout.is_zero() || timeout > LONGEST_TIMEOUT {
            flaws.add(&["timeout"], "it must be more than zero and at most 1h");
        }
        if spec.orgs.as_ref().is_some_and(Vec::is_empty) {
            flaws.add(&["orgs"], "it is empty; list some, or leave it out for every org");
        }
        let schema = Schema::compile(spec.input_schema.as_ref(), &spec.bind);
        let schema = flaws.check(&["input_schema"], schema);
        let bind = Record::compile(&spec.bind, |field, why| flaws.add(&["bind", field], why));
        let has_confirm = spec.confirm.is_some() || self.renderer.is_some();
        let confirm = if spec.needs_confirmation() || (has_confirm && spec.effect.is_none()) {
            let declared = spec.confirm.clone().unwrap_or_default();
            Some(Confirm::compile(&declared, self.renderer.clone(), flaws)?)
        } else {
            if has_confirm {
                let why = "a read never asks; remove this, or add `requires_confirmation: true`";
                flaws.add(&["confirm"], why);
            }
            None
        };
        let (effect, schema, handler) = (spec.effect?, schema?, self.handler.clone()?);
        Some(Tool {
            name: name?,
            description: spec.description.trim_end().into(),
            effect,
            definition: definition::digest(
                effect,
                &schema.published,
                &spec.bind,
                handler.identity(),
            ),
            schema,
            bind,
            timeout,
            max_result_bytes: match spec.max_result_bytes {
                0 => DEFAULT_MAX_RESULT_BYTES,
                bytes => bytes,
            },
            idempotent: spec.idempotent,
            orgs: spec.orgs.clone(),
            confirm,
            rules: rules.iter().filter(|rule| rule.covers(spec)).cloned().collect(),
            upstream: self.upstream.clone(),
            handler,
        })
    }
}

fn check_lookups(spec: &ToolSpec, tools: &HashMap<&str, &ToolSpec>, flaws: &mut Flaws) {
    for (name, lookup) in spec.confirm.iter().flat_map(|confirm| &confirm.lookups) {
        let serves_every_org = |read: &ToolSpec| match (&read.orgs, &spec.orgs) {
            (Some(theirs), Some(ours)) => ours.iter().all(|org| theirs.contains(org)),
            (theirs, _) => theirs.is_none(),
        };
        let why = match tools.get(lookup.tool.as_str()) {
            None => "is not a tool",
            Some(read) if read.effect == Some(Effect::Write) => {
                "is a write; a lookup must be a read"
            }
            Some(read) if read.needs_confirmation() => {
                "needs confirmation, which a lookup cannot get"
            }
            Some(read) if !serves_every_org(read) => {
                "does not exist for every org that has this tool"
            }
            Some(_) => continue,
        };
        flaws.add(&["confirm", "lookups", name, "tool"], format!("`{}` {why}", lookup.tool));
    }
}
