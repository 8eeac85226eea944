//! Walks a template's syntax tree.

use minijinja::{
    Error, ErrorKind,
    machinery::ast::{CallArg, Expr, Stmt},
};

/// What a template's statements hold, whatever their scopes.
#[derive(Default)]
pub(super) struct Outline<'t, 's> {
    /// The outermost ones.
    pub expressions: Vec<&'t Expr<'s>>,
    /// What is assigned to, or taken as a parameter.
    pub targets: Vec<&'t Expr<'s>>,
    pub macros: Vec<&'s str>,
}

impl<'t, 's> Outline<'t, 's> {
    pub fn of(root: &'t Stmt<'s>) -> Result<Self, Error> {
        let (mut outline, mut queue) = (Self::default(), vec![root]);
        let Self { expressions, targets, macros } = &mut outline;
        while let Some(statement) = queue.pop() {
            match statement {
                Stmt::Template(it) => queue.extend(&it.children),
                Stmt::EmitRaw(_) => {}
                Stmt::EmitExpr(it) => expressions.push(&it.expr),
                Stmt::Set(it) => {
                    targets.push(&it.target);
                    expressions.push(&it.expr);
                }
                Stmt::IfCond(it) => {
                    expressions.push(&it.expr);
                    queue.extend(it.true_body.iter().chain(&it.false_body));
                }
                Stmt::ForLoop(it) => {
                    targets.push(&it.target);
                    expressions.extend(it.filter_expr.iter().chain([&it.iter]));
                    queue.extend(it.body.iter().chain(&it.else_body));
                }
                Stmt::WithBlock(it) => {
                    targets.extend(it.assignments.iter().map(|(target, _)| target));
                    expressions.extend(it.assignments.iter().map(|(_, value)| value));
                    queue.extend(&it.body);
                }
                Stmt::SetBlock(it) => {
                    targets.push(&it.target);
                    expressions.extend(&it.filter);
                    queue.extend(&it.body);
                }
                Stmt::FilterBlock(it) => {
                    expressions.push(&it.filter);
                    queue.extend(&it.body);
                }
                Stmt::Macro(it) => {
                    macros.push(it.name);
                    targets.extend(&it.args);
                    expressions.extend(&it.defaults);
                    queue.extend(&it.body);
                }
                _ => {
                    let why = "a preview's tags are if, for, set, with, filter and macro";
                    return Err(Error::new(ErrorKind::SyntaxError, why));
                }
            }
        }
        Ok(outline)
    }
}

/// `outermost`, and every expression inside them.
pub(super) fn all<'t, 's>(mut outermost: Vec<&'t Expr<'s>>) -> impl Iterator<Item = &'t Expr<'s>> {
    std::iter::from_fn(move || outermost.pop().inspect(|expr| outermost.extend(parts(expr))))
}

/// The expressions directly inside `expr`.
pub(super) fn parts<'t, 's>(expr: &'t Expr<'s>) -> Vec<&'t Expr<'s>> {
    let with_args = |subject: Option<&'t Expr<'s>>, args: &'t [CallArg<'s>]| {
        use CallArg::*;
        let args = args.iter().map(|(Pos(it) | Kwarg(_, it) | PosSplat(it) | KwargSplat(it))| it);
        args.chain(subject).collect()
    };
    match expr {
        Expr::Var(_) | Expr::Const(_) => Vec::new(),
        Expr::UnaryOp(it) => vec![&it.expr],
        Expr::BinOp(it) => vec![&it.left, &it.right],
        Expr::GetAttr(it) => vec![&it.expr],
        Expr::GetItem(it) => vec![&it.expr, &it.subscript_expr],
        Expr::Slice(it) => {
            [&it.start, &it.stop, &it.step].into_iter().flatten().chain([&it.expr]).collect()
        }
        Expr::Compare(it) => it.ops.iter().map(|op| &op.expr).chain([&it.expr]).collect(),
        Expr::IfExpr(it) => it.false_expr.iter().chain([&it.test_expr, &it.true_expr]).collect(),
        Expr::Filter(it) => with_args(it.expr.as_ref(), &it.args),
        Expr::Test(it) => with_args(Some(&it.expr), &it.args),
        Expr::Call(it) => with_args(Some(&it.expr), &it.args),
        Expr::List(it) => it.items.iter().collect(),
        Expr::Tuple(it) => it.items.iter().collect(),
        Expr::Map(it) => it.keys.iter().chain(&it.values).collect(),
    }
}
