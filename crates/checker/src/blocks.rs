//! Lower bounds on strips of every length when Maximizer responds.
//!
//! The strip is cut between columns into blocks, which are [`Regions`].

use matcher_graph::Bits;
use serde::{Deserialize, Serialize};

use crate::strip::{grid, require, strip_pattern};
use crate::{Initiator, MAX_REGION, Regions, Rejection, Side, StripBound};

/// A lower bound on strips of every length, and the blocks that prove it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockProof {
    /// [`BlockProof::FORMAT`].
    pub format: String,
    /// What is proved.
    pub statement: StripBound,
    /// The width of the block that longer strips repeat.
    pub period: u8,
    /// The widths of the blocks of each short strip, starting with the shortest that the statement covers.
    pub strips: Vec<Vec<u8>>,
}

impl BlockProof {
    /// The name and version of the format.
    pub const FORMAT: &str = "matcher-block-proof/1";

    /// Checks the short strips, and that one more block keeps up with the statement's slope.
    pub fn check(&self) -> Result<StripBound, Rejection> {
        let (statement, period) = (&self.statement, usize::from(self.period));
        let mut blocks = Blocks::new(statement)?;
        require((period..=64).contains(&self.strips.len()), "there must be from one period to 64 strips")?;
        let mut last_period = self.strips.iter().rev().take(period);
        require(last_period.all(|widths| widths.len() > 1), "each strip of the last period must have a cut")?;
        for (widths, m) in self.strips.iter().zip(statement.from..) {
            let length: usize = widths.iter().map(|&width| usize::from(width)).sum();
            if length != m || Some(blocks.rounds(widths)?) < statement.at(m) {
                return Err(Rejection::LengthNotProved(m));
            }
        }
        if blocks.keeps_up(self.period, statement)? { Ok(statement.clone()) } else { Err(Rejection::SlopeNotProved) }
    }
}

/// The worth of blocks, in one game and on one number of rows.
pub struct Blocks {
    rows: usize,
    /// In a grid that holds the widest block, with a column on either side.
    regions: Regions<1>,
}

impl Blocks {
    /// The most vertices in a block.
    pub const MAX_ORDER: usize = MAX_REGION;

    /// The blocks that could prove `statement`.
    pub fn new(statement: &StripBound) -> Result<Self, Rejection> {
        let StripBound { rows, initiator, side, .. } = *statement;
        strip_pattern(statement)?;
        require(initiator == Initiator::Min && side == Side::AtLeast, "initiator must be min, and side at_least")?;
        let regions = Regions::new(&grid(rows, MAX_REGION / rows + 2), &statement.game);
        Ok(Self { rows, regions: regions.ok_or_else(|| Rejection::BadGame(statement.game.clone()))? })
    }

    /// How many rounds a strip must last, if it is cut into blocks of these widths.
    pub fn rounds(&mut self, widths: &[u8]) -> Result<i64, Rejection> {
        let mut points = 0;
        for (index, &width) in widths.iter().enumerate() {
            points += self.worth(width, usize::from(index > 0) + usize::from(index + 1 < widths.len()))?;
        }
        Ok(self.regions.rounds(points))
    }

    /// Whether a block of this width, put into a cut, adds as many whole rounds as the statement's slope asks.
    pub fn keeps_up(&mut self, width: u8, statement: &StripBound) -> Result<bool, Rejection> {
        let rounds = self.worth(width, 2)? / self.regions.round();
        Ok(rounds * i64::from(statement.denominator) >= i64::from(width) * i64::from(statement.per_column))
    }

    fn worth(&mut self, width: u8, cuts: usize) -> Result<i64, Rejection> {
        let (rows, order) = (self.rows, self.rows * usize::from(width));
        require((1..=Self::MAX_ORDER).contains(&order), "a block must have 1 to 24 vertices")?;
        require(usize::from(width) >= cuts, "a block between two cuts must be 2 columns wide or more")?;
        let position = Bits::below(rows + order + if cuts > 1 { rows } else { 0 });
        let block = Bits::below(rows + order) - Bits::below(rows);
        Ok(self.regions.worth(block, if cuts > 0 { position } else { block }))
    }
}
