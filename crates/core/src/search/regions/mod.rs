//! Bounds a piece by cutting it into two regions, which the responder defends apart.
//!
//! The ends of the cut edges become *exposed*. In a region with exposed vertices the initiator has [raids](Raid) as
//! well as openings: whatever a copy across the cut could take from this side. The two sides share its score.
//!
//! The responder answers an opening within its region whenever a copy lies there. If none does, the reply crosses the
//! cut, and each region sees it as raids:
//!
//! | reply, from its root   | the root's region        | the other region       |
//! |------------------------|--------------------------|------------------------|
//! | one edge crosses       | `Stuck`                  | `Vertex`               |
//! | a stripe's first edge  | `Vertex`                 | `Pair`                 |
//! | both edges cross       | `Vertex`, once or twice  | `Vertex`, twice or once|
//! | K2                     | `Vertex`                 | `Vertex`               |
//!
//! A raid on the whole is likewise a raid of the same kind in one region, or a `Vertex` in each, of which the first
//! is isolated. So the responder holds
//! the whole to the sum of its regions' scores. The bound is loose by about a round, and most positions in a proof have
//! that much to spare; for those, the search of a piece becomes two searches of half its size.

mod dissection;

use std::ops::ControlFlow;

use matcher_graph::Bits;

use super::board::Board;
use super::score::Score;
use super::shift::Purpose;
use super::{Outcome, Search, Technique};
use crate::rules::Shape;

/// Smaller pieces and shorter searches are over before a cut could pay.
const LEAST_PIECE: usize = 12;
const WARM_UP_STEPS: u64 = 1000;
const LEAST_DEAR_REGION: usize = 24;

/// What the initiator may do at an exposed vertex, besides opening there.
#[derive(Clone, Copy)]
pub(super) enum Raid {
    /// Take it.
    Vertex,
    /// Take it with a neighbour that the responder picks. Only where a P3 may be rooted at its end.
    Pair,
    /// Take it with a neighbour, where the root of the two has no copy within the region.
    Stuck,
}

impl<const W: usize> Board<W> {
    /// Visits each raid at the `exposed` vertex, with the neighbour that it names, if any.
    #[inline(always)]
    pub(super) fn for_each_raid(&self, piece: Bits<W>, exposed: usize, mut visit: impl FnMut(Raid, Option<usize>)) {
        visit(Raid::Vertex, None);
        let Shape::Path { centre, end } = self.shape else { return };
        if end {
            visit(Raid::Pair, None);
        }
        for neighbour in self.neighbours(exposed) & piece {
            if (centre && self.is_stuck(piece, exposed)) || (end && self.is_stuck(piece, neighbour)) {
                visit(Raid::Stuck, Some(neighbour));
            }
        }
    }

    /// The raids that make up one reply must score no more than a round where Minimizer initiates, and no less where
    /// Maximizer does. A point for each vertex would do. But Minimizer need never raid a piece without a copy, so an
    /// isolated vertex can go for nothing, and moving its point to the others tightens the bound.
    ///
    /// With K2, the root of a crossing reply is isolated, so the other side counts the whole round.
    ///
    /// In star, a crossing reply is then one `Stuck` and one `Vertex`, or one `Vertex` twice: half a round each.
    ///
    /// Where a P3 may be rooted at its end, Maximizer makes a crossing reply a `Pair` if it can be. Otherwise all it takes,
    /// beside the root's stuck component, is one `Vertex` and at most one isolated vertex. So the root's side
    /// counts 1, and the other side 2.
    #[inline(always)]
    pub(super) fn raid_score(&self, piece: Bits<W>, raid: Raid, vertex: usize) -> Score {
        match (raid, &self.shape) {
            (Raid::Vertex, _) if self.sign > 0 => 1,
            _ if self.sign > 0 => 2,
            (Raid::Stuck, _) | (_, Shape::Path { end: false, .. }) => -1,
            (Raid::Vertex, _) if self.is_stuck(piece, vertex) => -1,
            _ => -2,
        }
    }

    #[inline(always)]
    fn is_stuck(&self, piece: Bits<W>, root: usize) -> bool {
        self.for_each_copy(piece, root, ControlFlow::Break).is_continue()
    }
}

impl<const W: usize> Search<'_, W> {
    /// Whether cutting `piece` proves that it scores under `target`.
    #[inline(always)]
    pub(super) fn held_by_regions(&mut self, piece: Bits<W>, target: Score) -> Outcome<bool> {
        let (board, len) = (self.board, piece.len());
        if board.is_general() || len < LEAST_PIECE || self.own.steps < WARM_UP_STEPS {
            return Ok(false);
        }
        let sides = board.dissection.get_or_init(|| dissection::dissect(board, LEAST_PIECE));
        let divides = |side: &Bits<W>| side.len().min(len - side.len()) * 5 >= len;
        let Some(side) = sides.iter().map(|&side| side & piece).find(divides) else { return Ok(false) };
        let (mut ends, mut edges) = (Bits::EMPTY, 0);
        for vertex in side & board.around(piece - side) {
            let across = board.neighbours(vertex) & (piece - side);
            ends |= across | Bits::single(vertex);
            edges += across.len();
        }
        // More raids would leave the bound too loose to help, or no better than reserves give for far less.
        let has_reserves = board.uses(Technique::Reserves) && !piece.intersects(self.exposed);
        if edges > if has_reserves { len / 11 } else { len * 3 / 10 } {
            return Ok(false);
        }

        let before = self.exposed;
        self.exposed |= ends;
        let held = self.sum_is_under(side, piece - side, target);
        self.exposed = before;
        held
    }

    #[inline(always)]
    fn sum_is_under(&mut self, one: Bits<W>, other: Bits<W>, target: Score) -> Outcome<bool> {
        let (smaller, larger) = if one.len() < other.len() { (one, other) } else { (other, one) };
        let (board, whole) = (self.board, one | other);
        let known = self.range(&board.split(smaller, smaller, self.exposed, 0));
        // The exact score of a large region is dear, and an easy bound, far from the likely score, does not need it.
        if self.shift.purpose == Purpose::Bounds && known.low < known.high && smaller.len() >= LEAST_DEAR_REGION {
            let (surplus, far) = (self.guess(whole) - target, board.points);
            if surplus >= far {
                return Ok(false);
            }
            let share = (target * smaller.len() as Score).div_euclid(whole.len() as Score);
            if surplus < -far && self.is_under(smaller, share + 1)? && self.is_under(larger, target - share)? {
                return Ok(true);
            }
        }
        let score = self.score(smaller)?;
        self.is_under(larger, target - score)
    }

    fn is_under(&mut self, region: Bits<W>, target: Score) -> Outcome<bool> {
        let position = self.board.split(region, region, self.exposed, 0);
        Ok(!self.reaches(&position, target)?)
    }
}
