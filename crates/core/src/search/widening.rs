//! Looks for the initiator's win among the likeliest lines of play: *iterative widening*.
//!
//! The full search refutes every opening that it tries in vain, and each refutation is a whole proof for the responder.
//! Here the ranks of the openings along a line may multiply to no more than a *width*, so a poor opening fails quickly.
//! Every reply is still tried, so a win is a win. A failure proves nothing, and is kept under a key of its own.

use matcher_graph::Bits;

use super::degrees::Degrees;
use super::round::Round;
use super::score::Score;
use super::split::Split;
use super::toolkit::{fired, threshold};
use super::{OrHalted, Worker};
use crate::Technique;
use crate::cpu::accelerated;

/// The full search is as quick on a shorter piece.
const LEAST_LEN: usize = threshold(19);

impl<const W: usize> Worker<'_, W> {
    /// Whether the lines within `width` are enough to reach `target` on the plain, connected `piece`.
    pub(super) fn reaches_within(&mut self, piece: Bits<W>, target: Score, width: usize) -> OrHalted<bool> {
        accelerated(
            #[inline(always)]
            || {
                if piece.len() < LEAST_LEN {
                    return Ok(self.test(piece, target)?.low >= target);
                }
                let (key, known) = (self.key(piece), self.piece_range(piece));
                let failed =
                    || self.table.get(key.failing(target)).filter(|&tried| tried as usize >= width).map(|_| false);
                if let Some(reached) = known.reaches(target).or_else(failed) {
                    return Ok(reached);
                }
                self.step()?;
                let degrees = &Degrees::of(self.board, piece);
                let reached = if let Some(score) = self.score_of_tree(degrees) {
                    score >= target
                } else if let Some(reached) = self.test_at_sight(piece, target) {
                    reached
                } else if let Some(smaller) = self.reduce(degrees)? {
                    self.split_reaches_within(&smaller, target, width)?
                } else {
                    let cover = self.cover(degrees);
                    cover.is_none_or(|cover| self.board.ceiling(cover) >= target)
                        && self.some_opening_reaches(Round {
                            width: Some(width),
                            ..Round::new(degrees, cover, target, false)
                        })?
                };
                if reached {
                    fired(Technique::Widening);
                    self.table.remember(
                        key,
                        self.piece_range(piece).learn(target, self.board.points, true),
                        piece.len(),
                    );
                } else {
                    self.table.put(key.failing(target), width as u32, piece.len());
                }
                Ok(reached)
            },
        )
    }

    pub(super) fn split_reaches_within(&mut self, split: &Split<W>, target: Score, width: usize) -> OrHalted<bool> {
        let (mut others, mut target) = (split.others, target - split.settled);
        while let Some(piece) = self.board.take_piece(&mut others, split.others) {
            // Halving the range finds the most that the piece is seen to reach.
            let (mut range, round) = (self.piece_range(piece), self.board.points);
            while range.low < range.high {
                let middle = range.high - (range.high - range.low) / round / 2 * round;
                range = range.learn(middle, round, self.reaches_within(piece, middle, width)?);
            }
            target -= range.low;
        }
        if split.largest.is_empty() { Ok(target <= 0) } else { self.reaches_within(split.largest, target, width) }
    }
}
