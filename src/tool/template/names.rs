//! Names in a template that stand for nothing. Jinja takes them for missing values, so they parse.

use std::collections::{BTreeSet, HashSet};

use minijinja::{
    Error,
    machinery::{self, ast::Expr},
    tests::{is_filter, is_test},
};

use super::{
    BASE,
    tree::{Outline, all},
};

/// One sentence for each such name, given the `variables` and what can be a field of `input`.
pub(super) fn unknown(
    source: &str,
    variables: &[&str],
    is_field: impl Fn(&str) -> bool,
) -> Result<BTreeSet<String>, Error> {
    let tree = machinery::parse(source, "", Default::default())?;
    let Outline { expressions, targets, macros } = Outline::of(&tree)?;
    let own: HashSet<_> = all(targets).filter_map(variable).chain(macros).chain(["loop"]).collect();
    let engine = BASE.empty_state();
    let exists =
        |name| own.contains(name) || variables.contains(&name) || engine.lookup(name).is_some();
    let reads_input = |subject| variable(subject) == Some("input") && !own.contains("input");
    let faults = all(expressions).filter_map(|expr| {
        Some(match expr {
            Expr::Var(it) if !exists(it.id) && is_field(it.id) => {
                format!("there is no variable `{0}`; did you mean `input.{0}`?", it.id)
            }
            Expr::Var(it) if !exists(it.id) => {
                format!("there is no variable `{}`; use {}", it.id, variables.join(", "))
            }
            Expr::GetAttr(it) if reads_input(&it.expr) && !is_field(it.name) => {
                format!("the input can have no field `{}`", it.name)
            }
            Expr::Filter(it) if !is_filter(&engine, it.name) => {
                format!("there is no filter `{}`", it.name)
            }
            Expr::Test(it) if !is_test(&engine, it.name) => {
                format!("there is no test `{}`", it.name)
            }
            _ => return None,
        })
    });
    Ok(faults.collect())
}

fn variable<'s>(expr: &Expr<'s>) -> Option<&'s str> {
    match expr {
        Expr::Var(it) => Some(it.id),
        _ => None,
    }
}
