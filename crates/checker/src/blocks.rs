//! Lower bounds on strips of every length when Maximizer responds.
//!
//! The strip is cut into blocks, and Maximizer answers within the block of the opening whenever a copy lies there.
//! Each block is then a small game of its own, in which Minimizer may also take whatever a copy across a cut could take.

use foldhash::HashMap;
use matcher_graph::{Bits, Graph};
use serde::{Deserialize, Serialize};

use crate::rules::Pattern;
use crate::strip::{grid, require, strip_pattern};
use crate::{Initiator, Rejection, Side, StripBound};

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
    rules: Rules,
    /// By the width, and the number of ends that are cut.
    known: HashMap<(u8, usize), i64>,
}

impl Blocks {
    /// The most vertices in a block.
    pub const MAX_ORDER: usize = 24;

    /// The blocks that could prove `statement`.
    pub fn new(statement: &StripBound) -> Result<Self, Rejection> {
        let StripBound { rows, initiator, side, .. } = *statement;
        let pattern = strip_pattern(statement)?;
        require(initiator == Initiator::Min && side == Side::AtLeast, "initiator must be min, and side at_least")?;
        let rules = Rules { pattern, is_star: statement.game == "star", grid: grid(rows, Self::MAX_ORDER / rows) };
        Ok(Self { rows, rules, known: HashMap::default() })
    }

    /// How many rounds a strip must last, if it is cut into blocks of these widths.
    pub fn rounds(&mut self, widths: &[u8]) -> Result<i64, Rejection> {
        let mut points = 0;
        for (index, &width) in widths.iter().enumerate() {
            points += self.worth(width, usize::from(index > 0) + usize::from(index + 1 < widths.len()))?;
        }
        Ok((points + self.rules.round() - 1) / self.rules.round())
    }

    /// Whether a block of this width, put into a cut, adds as many whole rounds as the statement's slope asks.
    pub fn keeps_up(&mut self, width: u8, statement: &StripBound) -> Result<bool, Rejection> {
        let rounds = self.worth(width, 2)? / self.rules.round();
        Ok(rounds * i64::from(statement.denominator) >= i64::from(width) * i64::from(statement.per_column))
    }

    fn worth(&mut self, width: u8, cuts: usize) -> Result<i64, Rejection> {
        let (rows, order) = (self.rows, self.rows * usize::from(width));
        require((1..=Self::MAX_ORDER).contains(&order), "a block must have 1 to 24 vertices")?;
        require(usize::from(width) >= cuts, "a block between two cuts must be 2 columns wide or more")?;
        let ends = [Bits::below(rows), Bits::below(order) - Bits::below(order - rows)];
        let exposed = ends[..cuts].iter().fold(Bits::EMPTY, |exposed, &end| exposed | end);
        let mut game = Game { rules: &self.rules, exposed, known: HashMap::default() };
        Ok(*self.known.entry((width, cuts)).or_insert_with(|| game.worth(Bits::below(order))))
    }
}

struct Rules {
    pattern: Pattern,
    is_star: bool,
    /// The widest block. A narrower one is its first columns.
    grid: Graph,
}

impl Rules {
    /// The points in a round. One that crosses a cut is an exit from one block, worth 1, and a visit to the other.
    fn round(&self) -> i64 {
        if self.is_star { 2 } else { 3 }
    }
}

/// The game on one block, by plain minimax.
struct Game<'a> {
    rules: &'a Rules,
    /// The vertices beside a cut.
    exposed: Bits<1>,
    known: HashMap<Bits<1>, i64>,
}

impl Game<'_> {
    fn worth(&mut self, position: Bits<1>) -> i64 {
        let pieces = self.rules.grid.components(position).filter(|piece| piece.len() >= 3);
        pieces.map(|piece| self.known.get(&piece).copied().unwrap_or_else(|| self.play(piece))).sum()
    }

    fn play(&mut self, piece: Bits<1>) -> i64 {
        let (Rules { pattern, is_star, grid }, round) = (self.rules, self.rules.round());
        let mut least = i64::MAX;
        for vertex in piece {
            let (alone, neighbours) = (Bits::single(vertex), grid.neighbourhood(vertex) & piece);
            if self.exposed.contains(vertex) {
                least = least.min(round - 1 + self.worth(piece - alone));
                if !is_star {
                    let onward = neighbours.iter().map(|next| self.worth(piece - alone - Bits::single(next)));
                    least = least.min(round - 1 + onward.fold(0, i64::max));
                }
            }
            if pattern.is_opening(grid, piece, vertex) {
                let mut most = 0;
                pattern.find_reply(grid, piece, vertex, |copy| {
                    most = most.max(round + self.worth(piece - copy));
                    most >= least
                });
                least = least.min(most);
            } else if self.exposed.intersects(if *is_star { alone } else { alone | neighbours }) {
                least = least.min(1 + self.worth(piece - alone - neighbours));
            }
        }
        self.known.insert(piece, least);
        least
    }
}
