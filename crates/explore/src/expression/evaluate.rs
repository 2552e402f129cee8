//! Evaluates a tree from left to right, asking only for the scope that it needs.

use matcher_core::Game;

use super::number::{INFINITY, ceil, compare, floor};
use super::syntax::{Relation, Term, Test};
use super::{EvalError, Number};
use crate::variable::Source;
use crate::{INFINITE, Scope, Variable};

/// Why a term has no value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    DivisionByZero,
    Failed(EvalError),
}

pub(super) struct Evaluator<'e, 'a> {
    pub(super) scope: &'e mut Scope<'a>,
    pub(super) game: &'e Game,
    /// Whether game values are [graded](Scope::graded).
    pub(super) graded: bool,
}

impl Evaluator<'_, '_> {
    pub(super) fn test(&mut self, test: &Test) -> Result<bool, EvalError> {
        match test {
            Test::Constant(truth) => Ok(*truth),
            Test::Variable(variable) => Ok(self.scope.get(*variable, self.game)? != 0),
            Test::Not(inner) => Ok(!self.test(inner)?),
            Test::All(parts) => settle(false, parts.iter().map(|part| self.test(part))),
            Test::Any(parts) => settle(true, parts.iter().map(|part| self.test(part))),
            Test::Chain(first, links) => {
                let mut left = &**first;
                let outcomes = links.iter().map(|(relation, right)| {
                    let holds = self.compare(std::mem::replace(&mut left, right), *relation, right);
                    Ok(self.defined(holds)? == Some(true))
                });
                settle(false, outcomes)
            }
        }
    }

    pub(super) fn term(&mut self, term: &Term) -> Result<Number, Fault> {
        Ok(match term {
            Term::Constant(number) => *number,
            Term::Variable(variable) => match variable.source() {
                Source::Value(named) if self.graded => self.scope.graded(named.unwrap_or(self.game)).map_err(failed)?,
                _ => match self.scope.get(*variable, self.game).map_err(failed)? {
                    INFINITE => INFINITY,
                    count => (count as i64).into(),
                },
            },
            Term::Indicator(test) => i64::from(self.test(test).map_err(failed)?).into(),
            Term::Call(function, inner) => function.apply(self.term(inner)?),
            Term::Fold(first, rest) => {
                let first = self.term(first)?;
                rest.iter().try_fold(first, |left, (operator, right)| operator.apply(left, self.term(right)?))?
            }
        })
    }

    /// Turns a division by zero into `None`, and notes it.
    pub(super) fn defined<T>(&mut self, outcome: Result<T, Fault>) -> Result<Option<T>, EvalError> {
        match outcome {
            Ok(answer) => Ok(Some(answer)),
            Err(Fault::Failed(error)) => Err(error),
            Err(Fault::DivisionByZero) => {
                self.scope.divided_by_zero = true;
                Ok(None)
            }
        }
    }

    fn compare(&mut self, left: &Term, relation: Relation, right: &Term) -> Result<bool, Fault> {
        match (left, right) {
            (_, Term::Variable(variable)) if matches!(variable.source(), Source::Value(_)) => {
                self.bound(*variable, relation.converse(), left)
            }
            (Term::Variable(variable), _) if !matches!(variable.source(), Source::Count(_)) => {
                self.bound(*variable, relation, right)
            }
            _ => Ok(relation.allows(compare(&self.term(left)?, &self.term(right)?))),
        }
    }

    /// Compares a lone variable with a term. An inequality needs only to know whether a threshold is reached.
    fn bound(&mut self, variable: Variable, relation: Relation, other: &Term) -> Result<bool, Fault> {
        let other = self.term(other)?;
        let threshold = match relation {
            Relation::Less | Relation::AtLeast => ceil(other),
            Relation::AtMost | Relation::Greater => floor(other).saturating_add(1),
            Relation::Equal | Relation::Unequal => {
                return Ok(relation.allows(compare(&self.term(&Term::Variable(variable))?, &other)));
            }
        };
        let threshold = usize::try_from(threshold.max(0)).unwrap_or(usize::MAX);
        let reached = self.scope.reaches(variable, self.game, threshold).map_err(failed)?;
        Ok(reached == matches!(relation, Relation::AtLeast | Relation::Greater))
    }
}

/// `and` or `or`: stops at the first `decisive` outcome, which settles the matter even if another is unfinished.
fn settle(decisive: bool, outcomes: impl Iterator<Item = Result<bool, EvalError>>) -> Result<bool, EvalError> {
    let mut otherwise = Ok(!decisive);
    for outcome in outcomes {
        match outcome {
            Ok(truth) if truth != decisive => {}
            Err(EvalError::Unfinished) => otherwise = outcome,
            _ => return outcome,
        }
    }
    otherwise
}

fn failed(error: impl Into<EvalError>) -> Fault {
    Fault::Failed(error.into())
}
