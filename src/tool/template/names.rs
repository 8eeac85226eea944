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
use crate::tool::fields::Fields;

/// One sentence for each such name, given the `variables` and the `fields` of `input`.
pub(super) fn unknown(
    source: &str,
    variables: &[&str],
    fields: &Fields,
) -> Result<BTreeSet<String>, Error> {
    let tree = machinery::parse(source, "", Default::default())?;
    let Outline { expressions, targets, macros } = Outline::of(&tree)?;
    let own: HashSet<_> = all(targets).filter_map(variable).chain(macros).chain(["loop"]).collect();
    let engine = BASE.empty_state();
    let exists =
        |name| own.contains(name) || variables.contains(&name) || engine.lookup(name).is_some();
    let faults = all(expressions).filter_map(|expr| {
        if let Some(name) = input_field(expr).filter(|_| !own.contains("input")) {
            return (!fields.may_admit(name))
                .then(|| format!("the input can have no field `{}`", name.escape_debug()));
        }
        Some(match expr {
            Expr::Var(it) if !exists(it.id) => match fields.like(it.id) {
                Some(field) => {
                    format!("there is no variable `{}`; did you mean `input.{field}`?", it.id)
                }
                None => format!("there is no variable `{}`; use {}", it.id, variables.join(", ")),
            },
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

/// The `x` of `input.x` or `input['x']`.
fn input_field<'t>(expr: &'t Expr) -> Option<&'t str> {
    let (subject, name) = match expr {
        Expr::GetAttr(it) => (&it.expr, it.name),
        Expr::GetItem(it) if let Expr::Const(key) = &it.subscript_expr => {
            (&it.expr, key.value.as_str()?)
        }
        _ => return None,
    };
    (variable(subject) == Some("input")).then_some(name)
}
