//! Shrinks gadgets: trees that meet the rest of a piece in one vertex, the *terminal*.
//!
//! Play in a gadget multiplies the positions of everything else, though the rest can see little of it. Often a subtree
//! behaves just the same in every surrounding, but for a fixed number of rounds. We look for such a subtree, prove the
//! equivalence by a [simulation] each way, and from then on search the smaller piece. Shrinking brings larger gadgets
//! within reach, so a tree folds up from its leaves.

mod simulation;

use std::sync::OnceLock;

use matcher_graph::Bits;

use super::board::Board;
use super::score::Score;
use super::split::Split;
use super::table::{Key, Subject};
use super::toolkit::{fired, threshold};
use super::{OrHalted, Worker};
use crate::Technique;

/// Smaller pieces and shorter searches are over before a gadget could pay.
const LEAST_PIECE: usize = threshold(16);
const WARM_UP_STEPS: usize = threshold(2000);
const LEAST_INTERIOR: usize = 3;
/// A [`Reduction`] has this many bits for the vertices that it drops.
const MOST_INTERIOR: usize = 18;

#[derive(Default)]
pub(super) struct Gadgets<const W: usize> {
    branches: OnceLock<Vec<Branch<W>>>,
}

impl<const W: usize> Gadgets<W> {
    /// The simulation knows how a P3 can lie across a terminal, and no other pattern.
    pub(super) fn new(board: &Board<W>) -> Option<Self> {
        board.is_p3().then(Self::default)
    }
}

/// A tree of the whole graph whose only other neighbour is `terminal`.
struct Branch<const W: usize> {
    interior: Bits<W>,
    terminal: usize,
}

/// Peels leaves one by one, so that inner branches come before those that hold them.
fn branches<const W: usize>(board: &Board<W>) -> Vec<Branch<W>> {
    let mut hanging: Vec<_> = (0..board.order).map(Bits::<W>::single).collect();
    let (mut left, mut branches) = (board.vertices(), Vec::new());
    let leaves = |left: Bits<W>| left.iter().filter(move |&vertex| board.degree(vertex, left) == 1);
    while let Some(leaf) = leaves(left).min_by_key(|&leaf| hanging[leaf].len())
        && let Some(terminal) = (board.neighbours(leaf) & left).first()
    {
        let interior = hanging[leaf];
        left.remove(leaf);
        hanging[terminal] |= interior;
        if interior.len() >= LEAST_INTERIOR {
            branches.push(Branch { interior, terminal });
        }
    }
    branches
}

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

impl<const W: usize> Worker<'_, W> {
    /// A position with fewer vertices than `piece` and the same score, if a gadget gives one.
    #[inline(always)]
    pub(super) fn shrink_gadget(&mut self, piece: Bits<W>) -> OrHalted<Option<Split<W>>> {
        let (board, len) = (self.board, piece.len());
        let pays = len >= LEAST_PIECE && self.own.effort.steps >= WARM_UP_STEPS;
        let Some(gadgets) = self.tools.gadgets.as_ref().filter(|_| pays) else { return Ok(None) };
        for &Branch { interior, terminal } in gadgets.branches.get_or_init(|| branches(board)) {
            // The piece is connected and reaches beyond this interior, so it holds the terminal.
            let interior = interior & piece;
            if !(LEAST_INTERIOR..=MOST_INTERIOR.min(len * 3 / 5)).contains(&interior.len()) {
                continue;
            }
            let key = Key::hashed(Subject::Gadget, &[interior.0, Bits::<W>::single(terminal).0]);
            let Reduction { dropped, score } = match self.table.get(key) {
                Some(payload) if payload % (1 << MOST_INTERIOR) == 0 => continue,
                Some(payload) => Reduction::from_payload(payload, interior),
                None if self.is_due(key, interior.len()) => {
                    let reduction = self.find_reduction(interior | Bits::single(terminal), terminal)?;
                    self.table.put(key, reduction.to_payload(interior), usize::MAX);
                    reduction
                }
                None => continue,
            };
            if !dropped.is_empty() {
                fired(Technique::Gadgets);
                return Ok(Some(board.split_from(piece - dropped, Bits::single(terminal), Bits::EMPTY, score)));
            }
        }
        Ok(None)
    }

    /// Draws lots for whether to study a gadget now. The odds fall as the likely cost rises, so a gadget is studied
    /// once it has come up about often enough to repay the effort.
    #[inline(always)]
    fn is_due(&self, key: Key, interior: usize) -> bool {
        let lot = (key.scatter() ^ self.own.effort.steps as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        lot.leading_zeros() as usize + 3 >= threshold(4) * interior / 5
    }

    /// Tries the subtrees of `gadget` that hang from the terminal, smallest first.
    fn find_reduction(&mut self, gadget: Bits<W>, terminal: usize) -> OrHalted<Reduction<W>> {
        let (board, alone) = (self.board, Bits::single(terminal));
        let (whole, without_terminal) = (self.score(gadget)?, self.score(gadget - alone)?);
        let mut parts = vec![alone];
        for _ in 2..gadget.len() {
            let grown = |&part: &Bits<W>| {
                ((board.around(part) & gadget) - part).iter().map(move |next| part | Bits::single(next))
            };
            parts = parts.iter().flat_map(grown).collect();
            parts.sort_unstable();
            parts.dedup();
            for &part in &parts {
                self.step()?;
                let score = whole - self.score(part)?;
                if self.score(part - alone)? + score == without_terminal
                    && self.simulates(part, gadget, terminal, -score)?
                    && self.simulates(gadget, part, terminal, score)?
                {
                    return Ok(Reduction { dropped: gadget - part, score });
                }
            }
        }
        Ok(Reduction::default())
    }
}
