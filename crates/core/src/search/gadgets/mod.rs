//! Shrinks gadgets: the parts of a piece that meet the rest only in a few *terminals*.
//!
//! Play in a gadget multiplies the positions of everything else, though the rest can see little of it. Often a subset
//! of the gadget behaves just the same in every surrounding, but for a fixed number of rounds. We look for such a
//! subset, prove the equivalence by a [simulation](simulation) each way, and from then on search the smaller piece.
//! Shrinking brings larger gadgets within reach, so a tree or an outerplanar graph folds up from its ends.

mod simulation;
mod windows;

use matcher_graph::Bits;

pub(super) use windows::Window;

use super::position::Position;
use super::score::Score;
use super::table::{Key, Subject};
use super::{Outcome, Search};
use crate::rules::Shape;

/// Smaller pieces and shorter searches are over before a gadget could pay.
const LEAST_PIECE: usize = 16;
const WARM_UP_STEPS: u64 = 2000;
const LEAST_INTERIOR: usize = 3;
/// A [`Reduction`] has this many bits for the vertices that it drops.
const MOST_INTERIOR: usize = 18;

/// Without the `dropped` vertices of a gadget, the score is lower by `score`.
#[derive(Clone, Copy, Default)]
struct Reduction<const W: usize> {
    dropped: Bits<W>,
    score: Score,
}

impl<const W: usize> Reduction<W> {
    fn to_payload(self, interior: Bits<W>) -> u32 {
        let dropped = interior.iter().enumerate().map(|(bit, vertex)| u32::from(self.dropped.contains(vertex)) << bit);
        ((self.score + 32) as u32) << MOST_INTERIOR | dropped.sum::<u32>()
    }

    fn from_payload(payload: u32, interior: Bits<W>) -> Self {
        let dropped = interior.iter().enumerate().filter(|(bit, _)| payload >> bit & 1 == 1);
        Self { dropped: dropped.map(|(_, vertex)| vertex).collect(), score: (payload >> MOST_INTERIOR) as Score - 32 }
    }
}

impl<const W: usize> Search<'_, W> {
    /// A position with fewer vertices than `piece` and the same score, if a gadget gives one.
    #[inline(always)]
    pub(super) fn shrink(&mut self, piece: Bits<W>) -> Outcome<Option<Position<W>>> {
        let (board, len) = (self.board, piece.len());
        if !matches!(board.shape, Shape::Path { .. }) || len < LEAST_PIECE || self.own.steps < WARM_UP_STEPS {
            return Ok(None);
        }
        for window in board.windows.get_or_init(|| windows::windows(board)) {
            let inside = window.interior & piece;
            if !(LEAST_INTERIOR..=MOST_INTERIOR.min(len * 3 / 5)).contains(&inside.len()) {
                continue;
            }
            let gadget = inside | (window.terminals & piece);
            let mut terminals = Bits::EMPTY;
            for vertex in window.terminals & piece {
                if board.neighbours(vertex).intersects(piece - gadget) {
                    terminals.insert(vertex);
                }
            }
            let (key, interior) = (Key::hashed(Subject::Gadget, &[gadget.0, terminals.0]), gadget - terminals);
            let reduction = match self.table.get(key) {
                Some(payload) if payload % (1 << MOST_INTERIOR) == 0 => continue,
                Some(payload) => Reduction::from_payload(payload, interior),
                None if self.is_due(key, interior.len(), terminals.len()) => {
                    let reduction = self.find_reduction(gadget, terminals)?;
                    self.remember(key, reduction.to_payload(interior), usize::MAX);
                    reduction
                }
                None => continue,
            };
            if !reduction.dropped.is_empty() {
                let left = piece - reduction.dropped;
                return Ok(Some(board.split(left, board.around(reduction.dropped), reduction.score)));
            }
        }
        Ok(None)
    }

    /// Draws lots for whether to study a gadget now. The odds fall as the likely cost rises, so a gadget is studied
    /// once it has come up about often enough to repay the effort.
    #[inline(always)]
    fn is_due(&self, key: Key, interior: usize, terminals: usize) -> bool {
        let doublings = (interior * 4 / 5 + 2 * terminals).saturating_sub(8);
        let lot = (key.scatter() ^ self.own.steps).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        interior <= MOST_INTERIOR && lot.leading_zeros() >= doublings as u32
    }

    /// Tries the subsets of `gadget` that hang from the terminals, smallest first.
    fn find_reduction(&mut self, gadget: Bits<W>, terminals: Bits<W>) -> Outcome<Reduction<W>> {
        let board = self.board;
        let attached = |part: Bits<W>| board.around(part - terminals) & terminals;
        let whole = self.score(gadget)?;
        let mut probes = Vec::new();
        for taken in simulation::terminal_sets(terminals) {
            probes.push((taken, self.score(gadget - taken)?));
        }
        let mut parts = vec![terminals];
        for _ in gadget - terminals {
            'parts: for &part in parts.iter().filter(|&&part| attached(part) == attached(gadget)) {
                self.step()?;
                let score = whole - self.score(part)?;
                for &(taken, expected) in &probes {
                    if self.score(part - taken)? + score != expected {
                        continue 'parts;
                    }
                }
                if self.simulates(part, gadget, terminals, -score)? && self.simulates(gadget, part, terminals, score)? {
                    return Ok(Reduction { dropped: gadget - part, score });
                }
            }
            let grown = |&part: &Bits<W>| {
                ((board.around(part) & gadget) - part).iter().map(move |next| part | Bits::single(next))
            };
            parts = parts.iter().flat_map(grown).collect();
            parts.sort_unstable();
            parts.dedup();
        }
        Ok(Reduction::default())
    }
}
