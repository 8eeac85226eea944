//! Rewrites a template so that its operators are ours: `a * b` becomes `_exact('*', a , b)`.
//! The engine computes in floats, and has no way to replace an operator.

use std::ops::Range;

use minijinja::{
    Error, ErrorKind,
    machinery::{
        self,
        ast::{BinOp, BinOpKind, Expr},
    },
};

use super::{
    gaps::PRESENT,
    numbers::{EXACT, FRACTION},
    tree::{Outline, parts},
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
        let outermost = Outline::of(&tree)?.expressions.into_iter();
        let mut queue: Vec<_> = outermost.map(|it| (it, EXACT)).collect();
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

    pub fn source(&self) -> &str {
        &self.source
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
