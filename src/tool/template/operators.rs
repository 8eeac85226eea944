//! Rewrites a template so that its operators are ours: `a * b` becomes `_exact('*', a , b)`.
//! The engine computes in floats, and has no way to replace an operator.

use std::ops::Range;

use minijinja::{
    Error, ErrorKind,
    machinery::{
        self,
        ast::{BinOp, BinOpKind, CallArg, Expr, Stmt},
    },
};

use super::{
    gaps::PRESENT,
    numbers::{EXACT, FRACTION},
};

/// A template's source, and what replaces parts of it.
pub(super) struct Rewrite {
    source: String,
    /// In order, and not overlapping.
    edits: Vec<(Range<usize>, String)>,
}

impl Rewrite {
    pub fn of(source: String) -> Result<Self, Error> {
        let tree = machinery::parse(&source, "", Default::default())?;
        let mut queue: Vec<_> = expressions(&tree)?.into_iter().map(|it| (it, EXACT)).collect();
        let find_after = |operand: &Expr, symbol: &str| {
            let end = operand.span().end_offset as usize;
            source[end..].find(symbol).map(|at| end + at).ok_or(ErrorKind::SyntaxError)
        };
        let mut edits = Vec::new();
        while let Some((expr, function)) = queue.pop() {
            // A fraction such as 1/3 may go only into more arithmetic, or into `round`.
            let mut beneath = EXACT;
            match expr {
                Expr::BinOp(sum) if let Some(symbol) = symbol(sum) => {
                    let (start, end) =
                        (sum.span().start_offset as usize, sum.span().end_offset as usize);
                    let at = find_after(&sum.left, symbol)?;
                    edits.extend([
                        (start..start, format!(" {function}('{symbol}', ")),
                        (at..at + symbol.len(), ",".to_owned()),
                        (end..end, ")".to_owned()),
                    ]);
                    beneath = FRACTION;
                }
                Expr::Filter(filter) if filter.name == "round" => beneath = FRACTION,
                // The engine takes a slice of nothing for an empty list.
                Expr::Slice(slice) => {
                    let at = find_after(&slice.expr, "[")?;
                    edits.push((at..at, format!(".{PRESENT}()")));
                }
                _ => {}
            }
            queue.extend(parts(expr).into_iter().map(|part| (part, beneath)));
        }
        // Stable, so an outer call opens before an inner one at the same place.
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        Ok(Self { source, edits })
    }

    pub fn text(&self) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in &self.edits {
            text.extend([&self.source[copied..range.start], new]);
            copied = range.end;
        }
        text + &self.source[copied..]
    }

    /// What the author wrote where [`Rewrite::text`] has `range`.
    pub fn written(&self, range: Range<usize>) -> Option<&str> {
        let unshift = |offset: usize| {
            self.edits.iter().fold(offset, |offset, (range, new)| {
                if offset <= range.start {
                    return offset;
                }
                range.end + (offset - range.start).saturating_sub(new.len())
            })
        };
        self.source.get(unshift(range.start)..unshift(range.end))
    }
}

fn symbol(operation: &BinOp) -> Option<&'static str> {
    Some(match operation.op {
        BinOpKind::Add => "+",
        BinOpKind::Sub => "-",
        BinOpKind::Mul => "*",
        BinOpKind::Div => "/",
        BinOpKind::FloorDiv => "//",
        BinOpKind::Rem => "%",
        BinOpKind::Pow => "**",
        _ => return None,
    })
}

/// The outermost expressions of `root` and of the statements in it.
fn expressions<'t, 's>(root: &'t Stmt<'s>) -> Result<Vec<&'t Expr<'s>>, Error> {
    let (mut found, mut queue) = (Vec::new(), vec![root]);
    while let Some(statement) = queue.pop() {
        match statement {
            Stmt::Template(it) => queue.extend(&it.children),
            Stmt::EmitRaw(_) => {}
            Stmt::EmitExpr(it) => found.push(&it.expr),
            Stmt::Set(it) => found.push(&it.expr),
            Stmt::IfCond(it) => {
                found.push(&it.expr);
                queue.extend(it.true_body.iter().chain(&it.false_body));
            }
            Stmt::ForLoop(it) => {
                found.extend(it.filter_expr.iter().chain([&it.iter]));
                queue.extend(it.body.iter().chain(&it.else_body));
            }
            Stmt::WithBlock(it) => {
                found.extend(it.assignments.iter().map(|(_, value)| value));
                queue.extend(&it.body);
            }
            Stmt::SetBlock(it) => {
                found.extend(&it.filter);
                queue.extend(&it.body);
            }
            Stmt::FilterBlock(it) => {
                found.push(&it.filter);
                queue.extend(&it.body);
            }
            Stmt::Macro(it) => {
                found.extend(&it.defaults);
                queue.extend(&it.body);
            }
            _ => {
                let why = "a preview's tags are if, for, set, with, filter and macro";
                return Err(Error::new(ErrorKind::SyntaxError, why));
            }
        }
    }
    Ok(found)
}

/// The expressions directly inside `expr`.
fn parts<'t, 's>(expr: &'t Expr<'s>) -> Vec<&'t Expr<'s>> {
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
