//! What a checked file proves.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::FamilyBounds;
use crate::classes::ClassStatement;

/// The player who picks the root in every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Initiator {
    /// Maximizer.
    Max,
    /// Minimizer.
    Min,
}

/// The direction of a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// A lower bound, which a strategy for Maximizer proves.
    AtLeast,
    /// An upper bound, which a strategy for Minimizer proves.
    AtMost,
}

impl Side {
    /// Whether the strategy that proves a bound on this side is the initiator's.
    pub fn initiates(self, initiator: Initiator) -> bool {
        (self == Self::AtLeast) == (initiator == Initiator::Max)
    }

    /// The other direction.
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::AtLeast { Self::AtMost } else { Self::AtLeast }
    }

    /// Whether the bound `proved` is as strong as the bound `claimed`.
    pub fn implies(self, proved: i64, claimed: i64) -> bool {
        match self {
            Self::AtLeast => proved >= claimed,
            Self::AtMost => proved <= claimed,
        }
    }
}

/// For every `m ≥ from`, the value on the `rows`×`m` grid is at least, or at most,
/// `(per_column·m + constant) / denominator`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StripBound {
    /// The number of rows.
    pub rows: usize,
    /// `star`, `stripe` or `unrooted`.
    pub game: String,
    /// Who picks the roots.
    pub initiator: Initiator,
    /// The direction of the bound.
    pub side: Side,
    /// The numerator of the slope.
    pub per_column: i32,
    /// The numerator of the constant term.
    pub constant: i32,
    /// The common denominator, which is positive.
    pub denominator: i32,
    /// The shortest strip that the bound covers.
    pub from: usize,
}

impl StripBound {
    /// The bound on the strip of `m` columns, as a whole number of rounds; `None` if the strip is too short.
    pub fn at(&self, m: usize) -> Option<i64> {
        self.far(m as u64)?.try_into().ok()
    }

    fn far(&self, m: u64) -> Option<i128> {
        let numerator = i128::from(self.per_column) * i128::from(m) + i128::from(self.constant);
        (m >= self.from as u64).then(|| match self.side {
            Side::AtLeast => -(-numerator).div_euclid(self.denominator.into()),
            Side::AtMost => numerator.div_euclid(self.denominator.into()),
        })
    }
}

/// What a file proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// The value of one game on one graph.
    Value {
        /// The graph.
        graph6: String,
        /// The pattern.
        game: String,
        /// Who picks the roots.
        initiator: Initiator,
        /// The number of rounds under best play.
        value: u16,
    },
    /// A bound on strips of every length.
    Strip(StripBound),
    /// The value, or bounds on it, for every member of a family.
    Family(FamilyBounds),
    /// A theorem about all trees or all MOPs.
    Classes(ClassStatement),
}

impl Statement {
    /// The lower and the upper bound on the family's member at `m`, as far as the statement gives them.
    pub fn at(&self, m: u64) -> (Option<i128>, Option<i128>) {
        match self {
            Self::Strip(bound) if bound.side == Side::AtLeast => (bound.far(m), None),
            Self::Strip(bound) => (None, bound.far(m)),
            Self::Family(bounds) => (bounds.lower.at(m), bounds.upper.at(m)),
            Self::Value { .. } | Self::Classes(_) => (None, None),
        }
    }
}

impl fmt::Display for Initiator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Max { "max" } else { "min" })
    }
}

/// The name that files use.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::AtLeast { "at_least" } else { "at_most" })
    }
}

impl fmt::Display for StripBound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rows, game, initiator, side, per_column, constant, denominator, from } = self;
        let term = if *per_column == 1 { "m".to_owned() } else { format!("{per_column}m") };
        let sum = format!("{term} {} {}", if *constant < 0 { '−' } else { '+' }, constant.unsigned_abs());
        let formula = match (constant, denominator) {
            (0, 1) => term,
            (0, _) => format!("{term}/{denominator}"),
            (_, 1) => sum,
            _ => format!("({sum})/{denominator}"),
        };
        let sign = if *side == Side::AtLeast { '≥' } else { '≤' };
        write!(f, "{rows}×m {game}/{initiator} {sign} {formula} for every m ≥ {from}")
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value { graph6, game, initiator, value } => write!(f, "{game}/{initiator} = {value} on {graph6}"),
            Self::Strip(bound) => bound.fmt(f),
            Self::Family(bounds) => bounds.fmt(f),
            Self::Classes(theorem) => theorem.fmt(f),
        }
    }
}
