//! The syntax tree. Runs of operators are lists, so a tree is no deeper than its text is nested.

use std::cmp::Ordering;

use super::Number;
use super::number::{Operator, ceil, floor, is_infinite};
use crate::Variable;

/// Something true or false.
#[derive(Clone, Debug)]
pub(super) enum Test {
    Constant(bool),
    Variable(Variable),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    /// `a < b <= c` holds if each link does.
    Chain(Box<Term>, Vec<(Relation, Term)>),
}

/// A number.
#[derive(Clone, Debug)]
pub(super) enum Term {
    Constant(Number),
    Variable(Variable),
    /// 1 if the test holds, and 0 if not.
    Indicator(Box<Test>),
    Call(Function, Box<Term>),
    /// Operators applied from left to right.
    Fold(Box<Term>, Vec<(Operator, Term)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Floor,
    Ceil,
    Abs,
}

impl Function {
    pub(super) fn apply(self, number: Number) -> Number {
        match self {
            Self::Abs => Number::new_raw(number.numer().abs(), *number.denom()),
            _ if is_infinite(number) => number,
            Self::Floor => floor(number).into(),
            Self::Ceil => ceil(number).into(),
        }
    }
}

/// How the left side of a comparison stands to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `==`
    Equal,
    /// `!=`
    Unequal,
    /// `>=`
    AtLeast,
    /// `>`
    Greater,
}

impl Relation {
    /// Whether it holds between sides that compare so.
    pub fn allows(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::AtLeast => ordering.is_ge(),
            Self::Greater => ordering.is_gt(),
        }
    }

    /// The relation with its sides swapped.
    pub(super) fn converse(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }
}
