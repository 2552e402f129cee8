//! Expressions as linear forms, which can be decided on every tree at once.

use matcher_core::{Game, Pattern, Player};

use super::evaluate::Fault;
use super::number::Operator;
use super::syntax::{Relation, Term, Test};
use super::{Condition, Number, Parsed, Quantity};
use crate::variable::Source;
use crate::{Variable, check_packing};

/// What a linear form may count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The number of vertices.
    Order,
    /// The number of vertices of degree 1.
    Leaves,
    /// The most disjoint copies of a pattern. A bare `packing` is that of P3.
    Packing(&'static Pattern),
    /// The value of a game.
    Value(&'static Game),
}

/// A constant plus multiples of measures.
///
/// ```
/// use matcher_explore::{Measure, Number, Quantity};
///
/// let form = "(2 * order - leaves + 1) / 3 + leaves / 3".parse::<Quantity>()?.linear()?;
/// assert_eq!((form.terms, form.constant), (vec![(Measure::Order, Number::new(2, 3))], Number::new(1, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    /// Each measure once, in the order of the text, with its coefficient, which is not 0.
    pub terms: Vec<(Measure, Number)>,
    /// The rest.
    pub constant: Number,
}

/// Why an expression has no linear form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not linear in the games' values, `packing`, `order` and `leaves`: {cause}")]
pub struct NotLinear {
    text: String,
    cause: String,
}

impl Quantity {
    /// The quantity as a linear form.
    pub fn linear(&self) -> Result<Linear, NotLinear> {
        self.0.linear(Linear::of)
    }
}

impl Condition {
    /// The left side less the right, and how that compares with 0. The relation is never [`Relation::Unequal`].
    pub fn linear(&self) -> Result<(Linear, Relation), NotLinear> {
        self.0.linear(|test| match test {
            Test::Chain(left, links) => match links.as_slice() {
                [(Relation::Unequal, _)] => Err("`!=` is neither an inequality nor an equation".into()),
                [(relation, right)] => {
                    Ok((Linear::of(left)?.apply(Operator::Subtract, Linear::of(right)?)?, *relation))
                }
                _ => Err("it is a chain of comparisons; give one at a time".into()),
            },
            _ => Err("it must be one inequality or equation".into()),
        })
    }
}

impl<T> Parsed<T> {
    fn linear<L>(&self, convert: impl FnOnce(&T) -> Result<L, String>) -> Result<L, NotLinear> {
        let on_p3 = [Game::new(Pattern::star(), Player::Max)];
        let clear = check_packing(self.variables.iter().copied(), &on_p3).map_err(|error| error.to_string());
        clear.and_then(|()| convert(&self.root)).map_err(|cause| NotLinear { text: self.source.clone(), cause })
    }
}

impl Linear {
    fn of(term: &Term) -> Result<Self, String> {
        match term {
            Term::Constant(number) => Ok(Self::constant(*number)),
            Term::Variable(variable) => Ok(Self { terms: vec![(measure(*variable)?, 1.into())], constant: 0.into() }),
            Term::Indicator(_) => Err("it uses a condition as a number".into()),
            Term::Call(function, inner) => match Self::of(inner)? {
                inner if inner.terms.is_empty() => Ok(Self::constant(function.apply(inner.constant))),
                _ => Err("it takes the floor, ceiling or absolute value of a variable".into()),
            },
            Term::Fold(first, rest) => rest
                .iter()
                .try_fold(Self::of(first)?, |left, (operator, right)| left.apply(*operator, Self::of(right)?)),
        }
    }

    fn constant(constant: Number) -> Self {
        Self { terms: Vec::new(), constant }
    }

    fn apply(mut self, operator: Operator, right: Self) -> Result<Self, String> {
        let apply = |left, right| {
            operator.apply(left, right).map_err(|fault| match fault {
                Fault::DivisionByZero => "it divides by zero".to_owned(),
                Fault::Failed(error) => error.to_string(),
            })
        };
        match (operator, self.terms.is_empty(), right.terms.is_empty()) {
            (_, true, true) => {}
            (Operator::Add | Operator::Subtract, ..) => {
                for (measure, coefficient) in right.terms {
                    match self.terms.iter_mut().find(|(known, _)| *known == measure) {
                        Some((_, known)) => *known = apply(*known, coefficient)?,
                        None => self.terms.push((measure, apply(0.into(), coefficient)?)),
                    }
                }
            }
            (Operator::Multiply, true, false) => return right.apply(operator, self),
            (Operator::Multiply | Operator::Divide, _, true) => {
                for (_, coefficient) in &mut self.terms {
                    *coefficient = apply(*coefficient, right.constant)?;
                }
            }
            (Operator::Multiply, ..) => return Err("it multiplies two variables".into()),
            (Operator::Divide, ..) => return Err("it divides by a variable; multiply through".into()),
            (Operator::Modulo, ..) => return Err("it has a variable in a remainder".into()),
            (Operator::Power, ..) => return Err("it has a variable in a power".into()),
            (Operator::Min | Operator::Max, ..) => return Err("it has a variable in `min` or `max`".into()),
        }
        self.constant = apply(self.constant, right.constant)?;
        self.terms.retain(|(_, coefficient)| *coefficient != 0.into());
        Ok(self)
    }
}

fn measure(variable: Variable) -> Result<Measure, String> {
    match (variable.name(), variable.source()) {
        ("order", _) => Ok(Measure::Order),
        ("leaves", _) => Ok(Measure::Leaves),
        (_, Source::Packing(None)) => measure("packing(p3)".parse()?),
        (_, Source::Packing(Some(pattern))) => Ok(Measure::Packing(pattern)),
        (_, Source::Value(Some(game))) => Ok(Measure::Value(game)),
        (_, Source::Value(None)) => Err("`value` names no game; write one such as `star_max`".into()),
        _ => Err(format!("it uses `{variable}`")),
    }
}
