//! Looks for the initiator's win among only the few likeliest openings of each piece: *iterative widening*.
//!
//! The full search refutes every opening that it tries in vain, and each refutation is a whole proof for the responder.
//! Here a poor opening fails quickly. Every reply is still tried, so a win is a win. A failure proves nothing, and is
//! kept under a key of its own.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;

use super::moves::{Opening, Reply};
use super::score::Score;
use super::split::Split;
use super::toolkit::{fired, threshold};
use super::{Halted, OrHalted, Worker};
use crate::Technique;
use crate::cpu::accelerated;

/// The full search is as quick on a shorter piece.
const LEAST_LEN: usize = threshold(21);
/// So many more openings are weighed than are tried.
const SPARE_CANDIDATES: usize = 7;
/// An opening with more replies than this is left to the full search.
const MOST_REPLIES: usize = 64;
/// What the initiator gives up, in the units of an estimate, to halve the replies or to open one vertex nearer the end.
const PER_DOUBLING: f32 = 30.0;
const PER_VERTEX_SKIPPED: i32 = 2;

impl<const W: usize> Worker<'_, W> {
    /// Whether `width` openings in each piece are enough to reach `target` on the plain `piece`.
    pub(super) fn reaches_within(&mut self, piece: Bits<W>, target: Score, width: usize) -> OrHalted<bool> {
        accelerated(
            #[inline(always)]
            || {
                let known = self.piece_range(piece);
                if piece.len() < LEAST_LEN || known.reaches(target).is_some() {
                    return Ok(self.test(piece, target)?.low >= target);
                }
                let key = self.key(piece);
                if self.recall(key.at_width(width)).is_some_and(|failed| failed.high < target) {
                    return Ok(false);
                }
                let reached = if let Some(score) = self.score_at_sight(piece) {
                    score >= target
                } else if let Some(reached) = self.test_at_sight(piece, target) {
                    reached
                } else if let Some(smaller) = self.reduce(piece)? {
                    self.split_reaches_within(&smaller, target, width)?
                } else {
                    self.cover(piece).is_none_or(|cover| self.board.ceiling(cover) >= target)
                        && self.likely_opening_reaches(piece, target, width)?
                };
                let known = self.piece_range(piece).learn(target, self.board.points, reached);
                self.remember(if reached { key } else { key.at_width(width) }, known.to_payload(), piece.len());
                Ok(reached)
            },
        )
    }

    #[inline(always)]
    fn split_reaches_within(&mut self, split: &Split<W>, target: Score, width: usize) -> OrHalted<bool> {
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

    #[inline(always)]
    fn likely_opening_reaches(&mut self, piece: Bits<W>, target: Score, width: usize) -> OrHalted<bool> {
        let start = self.own.openings.len();
        self.stack_openings(piece);
        let mut candidates = Vec::new();
        for opening in self.own.openings.split_off(start) {
            if let Some(replies) = self.likely_replies(piece, opening)? {
                let skipped = (piece & Bits::below(opening.vertex())).len() as i32;
                let price = (PER_DOUBLING * (replies.len() as f32).log2()) as i32 + PER_VERTEX_SKIPPED * skipped;
                candidates.push((price - replies[0].rank, replies));
            }
            if candidates.len() >= width + SPARE_CANDIDATES {
                break;
            }
        }
        candidates.sort_by_key(|&(rank, _)| rank);
        // Openings that are symmetric would fail alike.
        candidates.dedup_by_key(|(_, replies)| (replies.len(), self.key(replies[0].left.largest)));
        'openings: for (_, replies) in candidates.iter().take(width) {
            for reply in replies {
                if !self.split_reaches_within(&reply.left, target, width)? {
                    continue 'openings;
                }
            }
            fired(Technique::Widening);
            return Ok(true);
        }
        Ok(false)
    }

    /// The replies to `opening`, the responder's likeliest first. `None` if there are none or too many.
    #[inline(always)]
    fn likely_replies(&mut self, piece: Bits<W>, opening: Opening) -> OrHalted<Option<Vec<Reply<W>>>> {
        let (board, mut replies) = (self.board, Vec::new());
        let listing = self.for_each_reply(
            piece,
            opening,
            #[inline(always)]
            |worker, copy| {
                if worker.step().is_err() {
                    return Break(false);
                }
                let reply = board.reply(piece, Bits::EMPTY, copy, board.round);
                replies.push(Reply { rank: board.estimate(&reply.left), ..reply });
                if replies.len() > MOST_REPLIES { Break(true) } else { Continue(()) }
            },
        );
        if listing == Break(false) {
            return Err(Halted);
        }
        replies.sort_by_key(|reply| reply.rank);
        Ok((listing.is_continue() && !replies.is_empty()).then_some(replies))
    }
}
