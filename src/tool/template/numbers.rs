//! Arithmetic and the filters that compute. Each gives the exact number, or fails the template.

use minijinja::{
    Environment, Error, ErrorKind, State, Value, filters,
    value::{Kwargs, Object, Rest, ValueKind, ValueOrKwargs},
};
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, checked_pow};

use super::{gaps, unusable};
use crate::{model::Input, tool::arithmetic::Decimal};

/// The function that applies an operator, and gives a number that can be shown.
pub(super) const EXACT: &str = "_exact";
/// The same, for a result that is computed with further.
pub(super) const FRACTION: &str = "_fraction";

type Ratio = num_rational::Ratio<i128>;

#[derive(Debug)]
struct Fraction(Ratio);

impl Object for Fraction {}

pub(super) fn install(environment: &mut Environment) {
    let fraction = |ratio| match Ratio::is_integer(&ratio) {
        true => plain(ratio),
        false => Ok(Value::from_object(Fraction(ratio))),
    };
    for (name, finish) in [(EXACT, plain as fn(_) -> _), (FRACTION, fraction)] {
        environment.add_function(name, move |state: &State, symbol: &str, a: Value, b: Value| {
            match symbol {
                "+" if let Some(joined) = join(state, &a, &b)? => Ok(joined),
                _ => finish(apply(symbol, ratio(&a)?, ratio(&b)?).ok_or_else(overflow)?),
            }
        });
    }
    environment.add_filter("sum", sum);
    environment.add_filter("round", round);
    environment.add_filter("int", |value, default| convert(value, default, Ratio::trunc));
    environment.add_filter("float", |value, default| convert(value, default, Ratio::clone));
    environment.add_filter("format", format);
}

fn apply(symbol: &str, a: Ratio, b: Ratio) -> Option<Ratio> {
    match symbol {
        "+" => a.checked_add(&b),
        "-" => a.checked_sub(&b),
        "*" => a.checked_mul(&b),
        "/" => a.checked_div(&b),
        "//" => a.checked_div(&b).map(floor),
        "%" => a.checked_sub(&floor(a.checked_div(&b)?).checked_mul(&b)?),
        _ => power(a, b.is_integer().then(|| b.to_integer())?),
    }
}

fn power(base: Ratio, exponent: i128) -> Option<Ratio> {
    let raised = checked_pow(base, exponent.unsigned_abs().try_into().ok()?)?;
    if exponent < 0 { Ratio::ONE.checked_div(&raised) } else { Some(raised) }
}

/// The library's own can overflow.
fn floor(number: Ratio) -> Ratio {
    number.numer().div_euclid(*number.denom()).into()
}

/// `+` also joins two texts, or two lists.
fn join(state: &State, a: &Value, b: &Value) -> Result<Option<Value>, Error> {
    let is_list = |it: &Value| matches!(it.kind(), ValueKind::Seq | ValueKind::Iterable);
    if let Some((a, b)) = a.as_str().zip(b.as_str()) {
        state.consume_fuel((a.len() + b.len()) as u64 / 64)?;
        return Ok(Some([a, b].concat().into()));
    }
    if !is_list(a) || !is_list(b) {
        return Ok(None);
    }
    let items = a.try_iter()?.chain(b.try_iter()?);
    items.map(|item| state.consume_fuel(1).map(|()| item)).collect::<Result<_, _>>().map(Some)
}

fn sum(
    state: &mut State,
    list: Value,
    attribute: Option<Value>,
    start: Option<Value>,
    named: Kwargs,
) -> Result<Value, Error> {
    let list = match attribute.or(named.get("attribute")?) {
        Some(attribute) => gaps::pluck(state, &list, attribute)?,
        None => state.apply_filter("list", &[list])?,
    };
    let start: Option<Value> = start.or(named.get("start")?);
    named.assert_all_used()?;
    let mut total = start.as_ref().map_or(Ok(Ratio::ZERO), ratio)?;
    for item in list.try_iter()?.checked() {
        state.consume_fuel(1)?;
        total = total.checked_add(&ratio(&item?)?).ok_or_else(overflow)?;
    }
    plain(total)
}

/// Halves go away from zero, as on paper.
fn round(
    value: Value,
    precision: Option<i32>,
    method: Option<&str>,
    named: Kwargs,
) -> Result<Value, Error> {
    let precision = precision.or(named.get("precision")?).unwrap_or(0);
    let method = method.or(named.get("method")?).unwrap_or("common");
    named.assert_all_used()?;
    let scale = power(10.into(), precision.into()).ok_or_else(overflow)?;
    let scaled = ratio(&value)?.checked_mul(&scale).ok_or_else(overflow)?;
    let whole = match method {
        "common" => scaled.round(),
        "floor" => floor(scaled),
        "ceil" => floor(scaled) + i128::from(!scaled.is_integer()),
        _ => return Err(unusable("`round` takes the method `common`, `floor` or `ceil`")),
    };
    plain(whole.checked_div(&scale).ok_or_else(overflow)?)
}

/// `int` and `float`. They read a number from text too, and take `null` for zero only if told to.
fn convert(value: Value, default: Option<Value>, cut: fn(&Ratio) -> Ratio) -> Result<Value, Error> {
    match (value.as_str(), default) {
        (Some(text), _) if let Some(number) = parse(text.trim()) => plain(cut(&number)),
        (None, Some(default)) if value.is_none() => Ok(default),
        _ => plain(cut(&ratio(&value)?)),
    }
}

/// The engine's `format`, unless it would show some number as another.
fn format(state: &mut State, pattern: &str, args: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let format = Value::from_function(filters::format);
    let args = args.into_values();
    let text = format.call(state, &[&[pattern.into()], &args[..]].concat())?;
    let mut positional = args.iter().cloned();
    for field in pattern.replace("%%", "").split('%').skip(1) {
        let (value, field) = match field.strip_prefix('(').and_then(|it| it.split_once(')')) {
            Some((key, field)) => (args.first().and_then(|map| map.get_attr(key).ok()), field),
            None => (positional.next(), field),
        };
        let value = value.unwrap_or_default();
        gaps::refuse(state, &value)?;
        let end = field.find(|c: char| c.is_ascii_alphabetic() && !"hlL".contains(c));
        let field = end.map_or(field, |end| &field[..=end]);
        if value.is_number() && !field.ends_with(['x', 'X', 'o', 'c']) {
            let shown = format.call(state, &[format!("%{field}").into(), value.clone()])?;
            if parse(shown.to_string().trim()) != Some(ratio(&value)?) {
                return Err(unusable("`format` would change a number; `round` it first"));
            }
        }
    }
    Ok(text)
}

fn ratio(value: &Value) -> Result<Ratio, Error> {
    match value.kind() {
        ValueKind::Undefined => Err(ErrorKind::UndefinedError.into()),
        // A float stands for its shortest spelling, which is what was written.
        ValueKind::Number => parse(&value.to_string()).ok_or_else(overflow),
        _ if let Some(Fraction(ratio)) = value.downcast_object_ref() => Ok(*ratio),
        kind => Err(unusable(format!("it takes a number, and was given a value of type {kind}"))),
    }
}

fn parse(text: &str) -> Option<Ratio> {
    let Decimal { digits, exponent } = Decimal::parse(text)?;
    // The least i128 cannot be negated.
    digits.checked_abs()?;
    Ratio::from(digits).checked_mul(&power(10.into(), exponent.into())?)
}

/// The integer, or the float whose shortest spelling `number` is.
fn plain(number: Ratio) -> Result<Value, Error> {
    if number.is_integer() {
        let whole = number.to_integer();
        return Ok(i64::try_from(whole).map_or(whole.into(), Value::from));
    }
    let mut scaled = (1..=38)
        .map_while(|places| Some((number.checked_mul(&10_i128.pow(places).into())?, places)));
    let text = scaled.find(|(digits, _)| digits.is_integer());
    let text = text.map(|(digits, places)| format!("{}e-{places}", digits.numer()));
    let float = text.filter(|text| Input::is_exact(text)).and_then(|text| text.parse::<f64>().ok());
    float
        .map(Value::from)
        .ok_or_else(|| unusable("a result has too many digits to show; `round` it"))
}

fn overflow() -> Error {
    unusable("a number is too long, or is divided by zero")
}
