//! Numbers in expressions, as people write them: `10` and `10.0` are one number, and sums are decimal.
//!
//! Plain CEL refuses `price * quantity` and truncates `cents / 100`, so a model could steer a rule
//! by how it spells a number.

use cel::common::types::{CelDouble, CelInt, CelUInt};
use cel::common::value::{CowVal, Val};
use cel::{ExecutionError, common::ast::operators};

type Outcome<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

/// Each operator, the function that takes its place, and that function's body.
pub(super) const OPERATORS: [(&str, &str, cel::common::functions::Function); 4] = [
    (operators::ADD, "@add", add),
    (operators::SUBSTRACT, "@subtract", |args| apply("-", &args, Decimal::subtract)),
    (operators::MULTIPLY, "@multiply", |args| apply("*", &args, Decimal::multiply)),
    (operators::DIVIDE, "@divide", |args| apply("/", &args, Decimal::divide)),
];

/// A number in its one form: whole numbers are integers whenever 64 bits hold them.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Int(i64),
    Uint(u64),
    Float(f64),
}

impl Number {
    /// The number whose shortest spelling `float` has.
    pub(super) fn of(float: f64) -> Self {
        Decimal::of_float(float).and_then(Decimal::whole).unwrap_or(Self::Float(float))
    }

    pub(super) fn boxed<'v>(self) -> Box<dyn Val + 'v> {
        match self {
            Self::Int(number) => Box::new(CelInt::from(number)),
            Self::Uint(number) => Box::new(CelUInt::from(number)),
            Self::Float(number) => Box::new(CelDouble::from(number)),
        }
    }
}

/// `digits` × 10^`exponent`. An operation that would overflow has no result.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    pub digits: i128,
    pub exponent: i32,
}

impl Decimal {
    fn of(value: &dyn Val) -> Option<Self> {
        let whole = |digits| Self { digits, exponent: 0 };
        (value.downcast_ref::<CelInt>().map(|int| whole((*int.inner()).into())))
            .or_else(|| value.downcast_ref::<CelUInt>().map(|int| whole((*int.inner()).into())))
            .or_else(|| Self::of_float(*value.downcast_ref::<CelDouble>()?.inner()))
    }

    fn of_float(float: f64) -> Option<Self> {
        Self::parse(&format!("{float:e}"))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        Some(Self {
            digits: mantissa.replacen('.', "", 1).parse().ok()?,
            exponent: exponent.parse::<i32>().ok()?.checked_sub(decimals as i32)?,
        })
    }

    /// The digits that this number has at `exponent`, if none is lost.
    fn at(self, exponent: i32) -> Option<i128> {
        let scale = 10_i128.checked_pow(self.exponent.abs_diff(exponent))?;
        if self.exponent >= exponent {
            self.digits.checked_mul(scale)
        } else {
            (self.digits % scale == 0).then(|| self.digits / scale)
        }
    }

    fn whole(self) -> Option<Number> {
        let whole = self.at(0)?;
        whole.try_into().map(Number::Int).or(whole.try_into().map(Number::Uint)).ok()
    }

    fn number(self) -> Option<Number> {
        self.whole().or_else(|| {
            let float: f64 = format!("{}e{}", self.digits, self.exponent).parse().ok()?;
            float.is_finite().then(|| Number::of(float))
        })
    }

    fn add(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent);
        Some(Self { digits: self.at(exponent)?.checked_add(other.at(exponent)?)?, exponent })
    }

    fn subtract(self, other: Self) -> Option<Self> {
        self.add(Self { digits: -other.digits, ..other })
    }

    fn multiply(self, other: Self) -> Option<Self> {
        let digits = self.digits.checked_mul(other.digits)?;
        Some(Self { digits, exponent: self.exponent + other.exponent })
    }

    fn divide(self, other: Self) -> Option<Self> {
        // Scaled to 38 digits, the quotient keeps more of them than a float can hold.
        let length = self.digits.unsigned_abs().checked_ilog10().unwrap_or(0);
        let exponent = self.exponent - (37 - length as i32);
        let digits = self.at(exponent)?.checked_div(other.digits)?;
        Some(Self { digits, exponent: exponent - other.exponent })
    }
}

/// `+` also joins strings and lists.
fn add<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    match args[0].as_adder() {
        Some(left) if Decimal::of(args[0].as_ref()).is_none() => {
            Ok(CowVal::Owned(left.add(args[1].as_ref())?.into_owned()))
        }
        _ => apply("+", &args, Decimal::add),
    }
}

fn apply<'b, 'v>(
    symbol: &str,
    args: &[CowVal<'b, 'v>],
    operation: fn(Decimal, Decimal) -> Option<Decimal>,
) -> Outcome<'b, 'v> {
    let refuse = |why| ExecutionError::function_error(symbol, why);
    let (left, right) = Decimal::of(args[0].as_ref())
        .zip(Decimal::of(args[1].as_ref()))
        .ok_or_else(|| refuse("it takes two numbers"))?;
    let result = operation(left, right).and_then(Decimal::number);
    Ok(CowVal::Owned(result.ok_or_else(|| refuse("overflow, or division by zero"))?.boxed()))
}
