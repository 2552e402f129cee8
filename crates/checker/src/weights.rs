//! Lower bounds on strips of every length when Maximizer responds, and cannot always cut the strip.
//!
//! Every `width` consecutive columns of a position have a weight. If Maximizer can keep each round from taking more than
//! `scale` off the total, and a finished game weighs nothing, then a position lasts at least its total over `scale`.

use std::collections::HashMap;

use matcher_graph::Bits;
use serde::{Deserialize, Serialize};

use crate::rules::Pattern;
use crate::strip::{grid, require, strip_pattern};
use crate::{Initiator, Rejection, Side, StripBound};

/// A lower bound on strips of every length, and the weights that prove it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeightProof {
    /// [`WeightProof::FORMAT`].
    pub format: String,
    /// What is proved.
    pub statement: StripBound,
    /// The number of columns in a window.
    pub width: usize,
    /// The weight of one round.
    pub scale: u16,
    /// The weight of each window. Row `r` of its column `c` is bit `rows·c + r` of the index.
    pub weights: Vec<i16>,
}

impl WeightProof {
    /// The name and version of the format.
    pub const FORMAT: &str = "matcher-weight-proof/1";

    /// Checks the finished games, every round, and the weight of the whole strip.
    pub fn check(&self) -> Result<StripBound, Rejection> {
        let StripBound { rows, initiator, side, .. } = self.statement;
        let pattern = strip_pattern(&self.statement)?;
        require(initiator == Initiator::Min && side == Side::AtLeast, "initiator must be min, and side at_least")?;
        require((3..=6).contains(&self.width) && rows * self.sight() <= 21, "width is out of range for these rows")?;
        require(self.scale > 0, "scale must be positive")?;
        require(self.weights.len() == 1 << (rows * self.width), "there must be one weight for each window")?;
        require(self.weights[0] == 0, "the empty window must weigh 0")?;
        self.check_endings(&pattern)?;
        self.check_rounds(&pattern)?;
        self.check_strips()?;
        Ok(self.statement.clone())
    }

    /// The number of columns around an opening that Maximizer looks at; they hold every reply.
    fn sight(&self) -> usize {
        2 * self.width - 1
    }

    fn check_endings(&self, pattern: &Pattern) -> Result<(), Rejection> {
        let grid = grid(self.statement.rows, self.width);
        let is_bad = |&window: &usize| self.weights[window] > 0 && !pattern.has_copy(&grid, Bits([window as u64]));
        (0..self.weights.len()).find(is_bad).map_or(Ok(()), |window| Err(Rejection::HeavyEnding(window)))
    }

    fn check_rounds(&self, pattern: &Pattern) -> Result<(), Rejection> {
        let (rows, sight) = (self.statement.rows, self.sight());
        // A window that is partly out of sight lies within a margin of the sight and as many columns beyond it.
        let margin = rows * (self.width - 1);
        let (grid, mut known) = (grid(rows, sight), HashMap::new());
        let mut worst_beyond = |on_left: bool, before: u64, after: u64| -> i64 {
            let total = |near: u64, far: u64| {
                self.total(if on_left { near << margin | far } else { far << margin | near }, 2 * (self.width - 1))
            };
            let losses = (0..1 << margin).map(|far| total(before, far) - total(after, far));
            *known.entry((on_left, before, after)).or_insert_with(|| losses.fold(i64::MIN, i64::max))
        };
        for before in 0..1 << (rows * sight) {
            for opening in (margin..margin + rows).filter(|&vertex| pattern.is_opening(&grid, Bits([before]), vertex)) {
                let is_good = |Bits([copy]): Bits<1>| {
                    let after = before - copy;
                    let left = worst_beyond(true, before % (1 << margin), after % (1 << margin));
                    let right = worst_beyond(false, before >> (margin + rows), after >> (margin + rows));
                    self.total(before, sight) - self.total(after, sight) + left + right <= self.scale.into()
                };
                if pattern.find_reply(&grid, Bits([before]), opening, is_good).is_none() {
                    return Err(Rejection::HeavyRound { sight: before, opening });
                }
            }
        }
        Ok(())
    }

    /// From `width` columns on, each further column adds one full window, so two such lengths settle all.
    fn check_strips(&self) -> Result<(), Rejection> {
        let StripBound { rows, per_column, constant, denominator, from, .. } = self.statement;
        let surplus = |m: usize| {
            // The strip is columns `width..width + m`.
            let full = |column: usize| if (self.width..self.width + m).contains(&column) { (1 << rows) - 1 } else { 0 };
            let window = |first: usize| (0..self.width).map(|c| full(first + c) << (rows * c)).sum::<usize>();
            let total: i64 = (0..self.width + m).map(|first| i64::from(self.weights[window(first)])).sum();
            let bound = i64::from(per_column) * m as i64 + i64::from(constant);
            i64::from(denominator) * total - i64::from(self.scale) * bound
        };
        let last = from.max(self.width);
        match (from..=last).find(|&m| surplus(m) < 0) {
            Some(m) => Err(Rejection::LengthNotProved(m)),
            None if surplus(last + 1) < surplus(last) => Err(Rejection::SlopeNotProved),
            None => Ok(()),
        }
    }

    /// The total weight of the windows that lie within the first `columns` columns of `word`.
    fn total(&self, word: u64, columns: usize) -> i64 {
        let window = |first: usize| (word >> (self.statement.rows * first)) as usize & (self.weights.len() - 1);
        (0..=columns - self.width).map(|first| i64::from(self.weights[window(first)])).sum()
    }
}
