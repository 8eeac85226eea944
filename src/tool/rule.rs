//! Rules: conditions under which a call is denied, or needs more approval.

use std::sync::Arc;

use glob::Pattern;

use super::confirm::is_unsatisfiable;
use super::expression::{Expression, Scope};
use super::registration::Flaws;
use super::{RuleSpec, ToolSpec};
use crate::model::{Approvers, Failure, FailureCode, Policy};

pub(super) struct Rule {
    /// Its index in `rules`.
    index: usize,
    tools: Option<Vec<Pattern>>,
    when: Option<Expression>,
    action: Action,
}

enum Action {
    Deny(String),
    Raise(Policy),
}

impl Rule {
    /// A rule that could never apply to any of `tools` is a flaw: its author believes that it does.
    pub fn compile(
        index: usize,
        spec: &RuleSpec,
        tools: &[&ToolSpec],
        flaws: &mut Flaws,
    ) -> Option<Self> {
        let globs = spec.tools.as_ref().map(|globs| {
            if globs.is_empty() {
                flaws.add(&["tools"], "it is empty; list some, or leave it out for every tool");
            }
            globs.iter().filter_map(|glob| flaws.check(&["tools"], pattern(glob, tools))).collect()
        });
        let when =
            spec.when.as_deref().and_then(|it| flaws.check(&["when"], Expression::compile(it)));
        let rule = Self { index, tools: globs, when, action: Action::compile(spec, flaws)? };
        if let Action::Raise(raised) = rule.action {
            let names_some = rule.tools.as_ref().is_none_or(|globs| !globs.is_empty());
            if names_some && !tools.iter().any(|tool| rule.covers(tool)) {
                flaws.add(&[], "it raises approval, but none of its tools needs confirmation");
            }
            for tool in tools.iter().filter(|tool| rule.covers(tool)) {
                let own = tool.confirm.as_ref().map(|confirm| confirm.policy()).unwrap_or_default();
                let result = own.stricter(raised);
                let fault = match (own.approvers, result.approvers) {
                    (Approvers::Requester, Approvers::Operator) => {
                        "would run without its requester's approval"
                    }
                    _ if is_unsatisfiable(result) && !is_unsatisfiable(own) => {
                        "would need a quorum above 1 from the requester alone"
                    }
                    _ => continue,
                };
                let advice = "leave it out of `tools`, or change its `approvers` or this rule's";
                flaws.add(&[], format!("`{}` {fault}; {advice}", tool.name));
                break;
            }
        }
        Some(rule)
    }

    pub fn covers(&self, tool: &ToolSpec) -> bool {
        (matches!(self.action, Action::Deny(_)) || tool.needs_confirmation())
            && self.tools.as_ref().is_none_or(|globs| globs.iter().any(|it| it.matches(&tool.name)))
    }
}

fn pattern(glob: &str, tools: &[&ToolSpec]) -> Result<Pattern, String> {
    let pattern = Pattern::new(glob).map_err(|error| format!("`{glob}`: {}", error.msg))?;
    if tools.iter().any(|tool| pattern.matches(&tool.name)) {
        Ok(pattern)
    } else {
        Err(format!("`{glob}` matches no tool"))
    }
}

impl Action {
    fn compile(spec: &RuleSpec, flaws: &mut Flaws) -> Option<Self> {
        let raises = spec.approvers.is_some() || spec.quorum.is_some();
        let (key, why): (&[_], _) = match &spec.deny {
            Some(_) if raises => (&[], "it has `deny`, so `approvers` and `quorum` mean nothing"),
            Some(reason) if reason.trim().is_empty() => (&["deny"], "give the model a reason"),
            Some(reason) => return Some(Self::Deny(reason.clone())),
            None if !raises => (&[], "it does nothing; give it `deny`, `approvers` or `quorum`"),
            None if spec.quorum == Some(0) => (&["quorum"], "it must be at least 1"),
            None => return Some(Self::Raise(super::spec::policy(spec.approvers, spec.quorum))),
        };
        flaws.add(key, why);
        None
    }
}

/// Tightens `policy` by each rule that holds. Every error is a denial.
pub(super) fn judge(
    rules: &[Arc<Rule>],
    mut policy: Policy,
    scope: &Scope,
) -> Result<Policy, Failure> {
    let deny = |message: String| Failure::permanent(FailureCode::Forbidden, message);
    for rule in rules {
        let holds =
            rule.when.as_ref().map_or(Ok(true), |when| when.holds(scope)).map_err(|why| {
                let index = rule.index;
                deny(format!(
                    "This call is denied because rules[{index}] could not be evaluated: {why}."
                ))
            })?;
        match &rule.action {
            Action::Deny(reason) if holds => return Err(deny(reason.clone())),
            Action::Raise(raised) if holds => policy = policy.stricter(*raised),
            Action::Deny(_) | Action::Raise(_) => {}
        }
    }
    if is_unsatisfiable(policy) {
        let message = "This call is denied because its rules ask for several approvals but let \
                       only the requester give one.";
        return Err(deny(message.into()));
    }
    Ok(policy)
}
