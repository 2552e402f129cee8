//! Rational arithmetic that is exact or fails, and never wraps or rounds.
//!
//! Within an expression, 1/0 and −1/0 stand for the infinities. `Ratio` cannot compare them, so none leaves this folder.

use std::cmp::Ordering;

use num_rational::Ratio;

use super::EvalError;
use super::evaluate::Fault;

/// An exact fraction in lowest terms.
pub type Number = Ratio<i64>;

pub(super) const INFINITY: Number = Ratio::new_raw(1, 0);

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
            Self::Min => Ok(std::cmp::min_by(left, right, compare)),
            Self::Max => Ok(std::cmp::max_by(left, right, compare)),
            _ if b == 0 || d == 0 => self.limit(left, right).ok_or(Fault::DivisionByZero),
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
        }
    }

    /// The result when a side is infinite; `None` if there is none, as for ∞ − ∞.
    fn limit(self, left: Number, right: Number) -> Option<Number> {
        let infinity = |sign: i64| (sign != 0).then(|| Number::new_raw(sign.signum(), 0));
        let pull = |number: Number| if is_infinite(number) { *number.numer() } else { 0 };
        let sign = left.numer().signum() * right.numer().signum();
        match self {
            Self::Add => infinity(pull(left) + pull(right)),
            Self::Subtract => infinity(pull(left) - pull(right)),
            Self::Multiply => infinity(sign),
            Self::Divide if !is_infinite(left) => Some(0.into()),
            Self::Divide if !is_infinite(right) => infinity(sign),
            Self::Power if compare(&left, &1.into()).is_gt() && sign > 0 => Some(INFINITY),
            _ => None,
        }
    }
}

pub(super) fn is_infinite(number: Number) -> bool {
    *number.denom() == 0
}

pub(super) fn compare(left: &Number, right: &Number) -> Ordering {
    let [a, b, c, d] = [left.numer(), left.denom(), right.numer(), right.denom()].map(|&part| i128::from(part));
    if b == d { a.cmp(&c) } else { (a * d).cmp(&(c * b)) }
}

/// The floor, which for an infinity is the furthest whole number on its side.
pub(super) fn floor(number: Number) -> i64 {
    number.numer().checked_div_euclid(*number.denom()).unwrap_or(number.numer().signum() * i64::MAX)
}

pub(super) fn ceil(number: Number) -> i64 {
    floor(number).saturating_add(i64::from(!number.is_integer()))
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
