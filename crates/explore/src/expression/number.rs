//! Rational arithmetic that is exact or fails, and never wraps or rounds.

use num_rational::Ratio;

use super::EvalError;
use super::evaluate::Fault;

/// An exact fraction in lowest terms.
pub type Number = Ratio<i64>;

const OVERFLOW: Fault = Fault::Failed(EvalError::Overflow);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// The remainder has the sign of the divisor.
    Modulo,
    /// The parser sees that the exponent is whole, unless game values are graded.
    Power,
    Min,
    Max,
}

impl Operator {
    pub(super) fn apply(self, left: Number, right: Number) -> Result<Number, Fault> {
        // Two products of 64-bit numbers and their sum fit 128 bits.
        let [a, b, c, d] = [left.numer(), left.denom(), right.numer(), right.denom()].map(|&part| i128::from(part));
        match self {
            Self::Add => fraction(a * d + c * b, b * d),
            Self::Subtract => fraction(a * d - c * b, b * d),
            Self::Multiply => fraction(a * c, b * d),
            Self::Divide => fraction(a * d, b * c),
            Self::Modulo if c == 0 => Err(Fault::DivisionByZero),
            Self::Modulo => fraction((a * d * c.signum()).rem_euclid(c * b) * c.signum(), b * d),
            Self::Power => {
                let exponent = u32::try_from(c.unsigned_abs()).ok().filter(|_| d == 1).ok_or(OVERFLOW)?;
                let power = |base: &i64| base.checked_pow(exponent).map(i128::from).ok_or(OVERFLOW);
                let (top, bottom) = (power(left.numer())?, power(left.denom())?);
                if c < 0 { fraction(bottom, top) } else { fraction(top, bottom) }
            }
            Self::Min => Ok(left.min(right)),
            Self::Max => Ok(left.max(right)),
        }
    }
}

pub(super) fn floor(number: Number) -> i64 {
    number.numer().div_euclid(*number.denom())
}

pub(super) fn ceil(number: Number) -> i64 {
    floor(number) + i64::from(!number.is_integer())
}

/// The number that digits with at most one decimal point spell; `None` if there is none, or it is too long.
pub(super) fn decimal(text: &str) -> Option<Number> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    fraction([whole, decimals].concat().parse().ok()?, 10i128.checked_pow(decimals.len().try_into().ok()?)?).ok()
}

fn fraction(top: i128, bottom: i128) -> Result<Number, Fault> {
    // Leaving out the lowest i64 keeps negation safe.
    let narrow = |part: i128| i64::try_from(part).ok().filter(|&part| part != i64::MIN).ok_or(OVERFLOW);
    match (narrow(top), narrow(bottom)) {
        (_, Ok(0)) => Err(Fault::DivisionByZero),
        (top, Ok(1)) => top.map(Number::from),
        (Ok(top), Ok(bottom)) => Ok(Number::new(top, bottom)),
        _ => {
            let (top, bottom) = Ratio::new(top, bottom).into_raw();
            Ok(Number::new_raw(narrow(top)?, narrow(bottom)?))
        }
    }
}
