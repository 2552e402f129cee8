//! Conjectures as text, evaluated in exact rational arithmetic.

mod evaluate;
mod linear;
mod number;
mod parse;
mod syntax;
mod tokens;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use matcher_core::{Game, Unfinished};

use self::evaluate::Evaluator;
use self::number::is_infinite;
use self::parse::Parser;
use self::syntax::{Term, Test};
use crate::{Scope, Variable};

pub use linear::{Linear, Measure, NotLinear};
pub use number::Number;
pub use syntax::Relation;

/// A statement about a graph.
///
/// ```
/// use matcher_core::{Budget, Game, Pattern, Player};
/// use matcher_explore::{Condition, Scope};
/// use matcher_graph::Graph;
///
/// let conjecture: Condition = "connected and stripe_max >= ceil(packing / 2)".parse()?;
/// let (ladder, budget) = (Graph::from_graph6("EkSg")?, Budget::default());
/// assert!(conjecture.test(&mut Scope::new(&ladder, &budget), &Game::new(Pattern::star(), Player::Max))?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Condition(Parsed<Test>);

/// A number that depends on a graph.
#[derive(Clone, Debug)]
pub struct Quantity(Parsed<Term>);

#[derive(Clone, Debug)]
struct Parsed<T> {
    source: String,
    root: T,
    variables: Vec<Variable>,
}

/// What a quantity comes to on a graph. It prints as `true`, `2/3`, `inf`, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The quantity is a condition.
    Truth(bool),
    /// A finite number.
    Number(Number),
    /// What the girth of a forest is, for one.
    Infinite {
        /// Whether it is −∞.
        negative: bool,
    },
    /// It divides by zero, or takes a form such as ∞ − ∞.
    Undefined,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Truth(truth) => truth.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Infinite { negative } => f.pad(if *negative { "-inf" } else { "inf" }),
            Self::Undefined => Ok(()),
        }
    }
}

/// Why an expression has no answer on a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    /// The answer turns on a search that ran out of time.
    #[error("a search that the expression needs is unfinished")]
    Unfinished,
    /// A numerator or denominator does not fit 64 bits.
    #[error("the expression overflows: a numerator or denominator does not fit 64 bits")]
    Overflow,
}

impl From<Unfinished> for EvalError {
    fn from(_: Unfinished) -> Self {
        Self::Unfinished
    }
}

/// Why a text is not an expression. It prints the cause, then the text with carets under the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    source: String,
    span: Range<usize>,
    cause: String,
}

impl Condition {
    /// Whether the statement holds, with `game` in play. A comparison that divides by zero is false.
    pub fn test(&self, scope: &mut Scope, game: &Game) -> Result<bool, EvalError> {
        Evaluator { scope, game, graded: false }.test(&self.0.root)
    }

    /// Whether it mentions a variable such as `value` or `packing`, which changes with the game in play.
    pub fn depends_on_game(&self) -> bool {
        self.variables().any(Variable::depends_on_game)
    }

    /// The variables that it mentions.
    pub fn variables(&self) -> impl Iterator<Item = Variable> + Clone {
        self.0.variables.iter().copied()
    }
}

impl Quantity {
    /// What it comes to, with `game` in play.
    pub fn read(&self, scope: &mut Scope, game: &Game) -> Result<Reading, EvalError> {
        let mut evaluator = Evaluator { scope, game, graded: false };
        if let Term::Indicator(test) = &self.0.root {
            return evaluator.test(test).map(Reading::Truth);
        }
        let number = evaluator.term(&self.0.root);
        Ok(match evaluator.defined(number)? {
            Some(number) if is_infinite(number) => Reading::Infinite { negative: *number.numer() < 0 },
            Some(number) => Reading::Number(number),
            None => Reading::Undefined,
        })
    }

    /// The number, with `game` in play; `None` if it is infinite or undefined. A condition counts as 1 or 0.
    pub fn evaluate(&self, scope: &mut Scope, game: &Game) -> Result<Option<Number>, EvalError> {
        Ok(match self.read(scope, game)? {
            Reading::Truth(truth) => Some(i64::from(truth).into()),
            Reading::Number(number) => Some(number),
            Reading::Infinite { .. } | Reading::Undefined => None,
        })
    }

    /// Whether it mentions a variable such as `value` or `packing`, which changes with the game in play.
    pub fn depends_on_game(&self) -> bool {
        self.variables().any(Variable::depends_on_game)
    }

    /// The variables that it mentions.
    pub fn variables(&self) -> impl Iterator<Item = Variable> + Clone {
        self.0.variables.iter().copied()
    }

    /// The number with [graded](Scope::graded) game values, which guides a hunt where the number itself is flat.
    pub(crate) fn evaluate_graded(&self, scope: &mut Scope, game: &Game) -> Option<Number> {
        Evaluator { scope, game, graded: true }.term(&self.0.root).ok().filter(|&number| !is_infinite(number))
    }
}

impl FromStr for Condition {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Parser::parse(source, Parser::as_test).map(Self)
    }
}

impl FromStr for Quantity {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Parser::parse(source, |_, phrase| Ok(phrase.into_term())).map(Self)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.source)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.source)
    }
}

impl ParseError {
    fn new(source: &str, span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { source: source.to_owned(), span, cause: cause.into() }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indent = " ".repeat(self.source[..self.span.start].chars().count());
        let carets = "^".repeat(self.source[self.span.clone()].chars().count().max(1));
        write!(f, "{}\n    {}\n    {indent}{carets}", self.cause, self.source.replace(char::is_control, " "))
    }
}

impl std::error::Error for ParseError {}
