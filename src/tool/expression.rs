//! CEL expressions over a call, as used by rules, `bind` and lookups.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use cel::common::ast::{EntryExpr, Expr, LiteralValue};
use cel::common::types::{CelBool, CelList, CelMap, CelMapKey, CelNull, CelString, DYN_TYPE};
use cel::common::value::{CowVal, Val};
use cel::{Deadline, Env, IdedExpr, RuntimeOptions, context::VariableResolver, objects::Key};
use serde_json::{Map, Value};

use super::Context;
use super::arithmetic::{Number, OPERATORS};
use crate::model::{Effect, Input, ToolName};

/// What expressions and templates can name.
pub(super) const VARIABLES: [&str; 9] =
    ["tool", "effect", "input", "user", "org", "agent", "run", "case", "call"];

/// Nested loops over a long input would otherwise hold a worker thread for minutes.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The parser and the interpreter recurse, so these two bound the stack.
const LONGEST: usize = 8192;
const DEEPEST: usize = 32;

static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    env.set_options(RuntimeOptions::default().with_interrupt_check_frequency(16));
    env.add_extension(cel::extensions::strings).expect("the library's names are distinct");
    for (_, name, body) in OPERATORS {
        env.add_overload(name, name, vec![DYN_TYPE, DYN_TYPE], body).expect("the name is free");
    }
    Arc::new(env)
});

/// One call, as expressions and templates see it.
pub(super) struct Scope<'a> {
    tool: &'a ToolName,
    effect: Effect,
    pub context: &'a Context,
    pub input: &'a Input,
    /// The input is converted once, and only if an expression asks for it.
    converted: OnceLock<Box<dyn Val + 'a>>,
}

impl<'a> Scope<'a> {
    pub fn new(tool: &'a ToolName, effect: Effect, context: &'a Context, input: &'a Input) -> Self {
        Self { tool, effect, context, input, converted: OnceLock::new() }
    }

    /// Any variable but `input`: text, or null.
    pub fn variable(&self, name: &str) -> Option<Value> {
        let context = self.context;
        Some(match name {
            "tool" => self.tool.as_str().into(),
            "effect" => self.effect.to_string().into(),
            "user" => context.user.as_str().into(),
            "org" => context.org.as_str().into(),
            "agent" => context.agent.as_deref().into(),
            "run" => context.run.as_str().into(),
            "case" => context.case.as_deref().into(),
            "call" => context.call.to_string().into(),
            _ => return None,
        })
    }
}

impl VariableResolver for Scope<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        if name == "input" {
            let input = self.converted.get_or_init(|| to_cel(self.input.value()));
            return Some(CowVal::Borrowed(input.as_ref()));
        }
        Some(match self.variable(name)? {
            Value::String(text) => CowVal::owned(CelString::from(text)),
            _ => CowVal::owned(CelNull),
        })
    }
}

/// A compiled expression whose variables and functions all exist.
pub(super) struct Expression(IdedExpr);

impl Expression {
    pub fn compile(source: &str) -> Result<Self, String> {
        Self::parse(source).map_err(|why| format!("`{source:.120}` does not compile: {why}"))
    }

    fn parse(source: &str) -> Result<Self, String> {
        if source.len() > LONGEST {
            return Err(format!("it is longer than {LONGEST} bytes"));
        }
        let mut tree = ENV.parser().parse(source).map_err(|errors| {
            let first = errors.errors.iter().take(1);
            first.map(|it| format!("at {}:{}, {}", it.pos.0, it.pos.1, it.msg)).collect::<String>()
        })?;
        use_decimals(&mut tree, 0)?;
        let references = tree.references();
        let is_unknown =
            |name: &&str| !VARIABLES.contains(name) && ENV.types().find_type(name).is_none();
        if let Some(name) = references.variables().into_iter().filter(is_unknown).min() {
            let known = VARIABLES.join(", ");
            return Err(format!(
                "there is no variable `{name}`; use {known}, or put text in quotes"
            ));
        }
        let is_unknown =
            |name: &&str| name.starts_with(char::is_alphabetic) && ENV.function(name).is_none();
        if let Some(name) = references.functions().into_iter().filter(is_unknown).min() {
            return Err(format!("there is no function `{name}`"));
        }
        Ok(Self(tree))
    }

    /// Evaluates a condition. The error may quote the input.
    pub fn holds(&self, scope: &Scope) -> Result<bool, String> {
        match self.evaluate(scope)? {
            cel::Value::Bool(holds) => Ok(holds),
            _ => Err("its value is neither true nor false".into()),
        }
    }

    fn evaluate(&self, scope: &Scope) -> Result<cel::Value, String> {
        let deadline = Deadline::after(TIME_LIMIT);
        let mut context = cel::Context::with_env(Arc::clone(&ENV));
        context.set_variable_resolver(scope);
        context.set_interrupt(&deadline);
        context.resolve(&self.0).map_err(|error| format!("{:.200}", error.to_string()))
    }
}

/// An object whose every field is an expression.
#[derive(Default)]
pub(super) struct Record(Vec<(String, Expression)>);

impl Record {
    /// Leaves out each field that does not compile, and tells `refuse` which and why.
    pub fn compile<'s>(
        fields: impl IntoIterator<Item = (&'s String, &'s String)>,
        mut refuse: impl FnMut(&str, String),
    ) -> Self {
        let compiled = fields.into_iter().filter_map(|(name, source)| {
            let expression = Expression::compile(source).map_err(|why| refuse(name, why)).ok()?;
            Some((name.clone(), expression))
        });
        Self(compiled.collect())
    }

    /// The error names the field and the cause.
    pub fn evaluate(&self, scope: &Scope) -> Result<Map<String, Value>, (&str, String)> {
        let fields = self.0.iter().map(|(name, expression)| {
            let value = expression.evaluate(scope).and_then(|value| {
                to_json(&value).ok_or_else(|| "its value has no JSON form".into())
            });
            Ok((name.clone(), value.map_err(|why| (name.as_str(), why))?))
        });
        fields.collect()
    }
}

/// Puts literals in their one form, and our arithmetic in the place of CEL's.
fn use_decimals(tree: &mut IdedExpr, depth: usize) -> Result<(), String> {
    if depth > DEEPEST {
        return Err(format!("it is nested deeper than {DEEPEST} levels"));
    }
    let parts: Vec<&mut IdedExpr> = match &mut tree.expr {
        Expr::Literal(literal) => {
            if let LiteralValue::Double(float) = literal {
                match Number::of(*float.inner()) {
                    Number::Int(whole) => *literal = LiteralValue::Int(whole.into()),
                    Number::Uint(whole) => *literal = LiteralValue::UInt(whole.into()),
                    Number::Float(_) => {}
                }
            }
            Vec::new()
        }
        Expr::Call(call) => {
            // The interpreter appends to a macro's accumulator in place only under its own `+`.
            let accumulates = matches!(
                call.args.first().map(|first| &first.expr),
                Some(Expr::Ident(name)) if name.starts_with('@')
            );
            let ours = OPERATORS.iter().find(|(operator, ..)| *operator == call.func_name);
            if let Some((_, name, _)) = ours.filter(|_| !accumulates) {
                call.func_name = (*name).into();
            }
            call.target.as_deref_mut().into_iter().chain(&mut call.args).collect()
        }
        Expr::Comprehension(each) => vec![&mut each.iter_range, &mut each.loop_step],
        Expr::List(list) => list.elements.iter_mut().collect(),
        Expr::Map(map) => (map.entries.iter_mut())
            .flat_map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => vec![&mut entry.key, &mut entry.value],
                EntryExpr::StructField(field) => vec![&mut field.value],
            })
            .collect(),
        Expr::Select(select) => vec![&mut select.operand],
        Expr::Struct(_) => return Err("there are no message types; write a map".into()),
        Expr::Ident(_) | Expr::Unspecified => Vec::new(),
    };
    parts.into_iter().try_for_each(|part| use_decimals(part, depth + 1))
}

fn to_cel(value: &Value) -> Box<dyn Val + '_> {
    match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(truth) => Box::new(CelBool::from(*truth)),
        Value::Number(number) => (number.as_i64().map(Number::Int))
            .or(number.as_u64().map(Number::Uint))
            .unwrap_or_else(|| Number::of(number.as_f64().unwrap_or(f64::NAN)))
            .boxed(),
        Value::String(text) => Box::new(CelString::from(text.as_str())),
        Value::Array(items) => {
            Box::new(CelList::from(items.iter().map(to_cel).collect::<Vec<_>>()))
        }
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| (CelMapKey::from(&**key), to_cel(value)));
            Box::new(CelMap::from(fields.collect::<HashMap<_, _>>()))
        }
    }
}

fn to_json(value: &cel::Value) -> Option<Value> {
    Some(match value {
        cel::Value::Null => Value::Null,
        cel::Value::Bool(truth) => (*truth).into(),
        cel::Value::Int(number) => (*number).into(),
        cel::Value::UInt(number) => (*number).into(),
        cel::Value::Float(number) => serde_json::Number::from_f64(*number)?.into(),
        cel::Value::String(text) => text.as_str().into(),
        cel::Value::List(items) => items.iter().map(to_json).collect::<Option<_>>()?,
        cel::Value::Map(fields) => {
            let fields = fields.map.iter().map(|(key, value)| match key {
                Key::String(key) => Some((key.to_string(), to_json(value)?)),
                _ => None,
            });
            let mut object: Map<_, _> = fields.collect::<Option<_>>()?;
            object.sort_keys();
            object.into()
        }
        _ => return None,
    })
}
