//! Bounds a piece by cutting it into two regions, which the responder defends apart.
//!
//! The ends of the cut edges become *exposed*. A region is played like any position, except that the initiator may also
//! [visit](Visit) an exposed vertex: take what a copy across the cut could take from this side, for part of a round.
//!
//! **Claim.** The score of a position is at most the sum of the scores of its two regions.
//!
//! **Proof,** by induction on the number of vertices. If the game is over, each region scores at least 0: Maximizer only
//! gains by visits, and Minimizer has nothing to visit. Otherwise, we give the responder a reply to each opening that the
//! regions see as moves of the initiator, answered as well as they can be, which together score at least a round.
//!
//! If the opening has a copy within its region, reply as that region would. If it has none, it is *stuck*, and every
//! reply crosses the cut. The responder takes the first that applies:
//!
//! | pattern | reply, from its root                                | the root's region | the other region |
//! |---------|-----------------------------------------------------|-------------------|------------------|
//! | K2      | across                                              | short             | short            |
//! | stripe  | across, then within the other region                | short             | long             |
//! | either  | along one edge of the root's region, and one across | exit              | short            |
//! | stripe  | across, and back from a vertex that is alone there  | short, twice      | short            |
//! | star    | across, twice                                       | short             | short, twice     |
//! | other   | any                                                 | exits             | exits            |
//!
//! [`Board::visit_score`] shows that each line scores enough. A region may be cut again, since a visit to it is the same
//! visit to one of its parts, or else takes a vertex from each: a short visit to both.
//!
//! The bound is loose by about a round, and most positions in a proof have that much to spare. For those, the search of
//! a piece becomes two searches of half its size.

mod blocks;
mod dissection;
mod ledger;
mod turns;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use matcher_graph::Bits;

pub(super) use ledger::{Kind, Ledger};

use super::board::Board;
use super::moves::Reply;
use super::reserves::Reserves;
use super::score::{Range, Score};
use super::toolkit::threshold;
use super::{OrHalted, Worker};
use crate::Technique;
use crate::rules::Shape;

/// Smaller pieces and shorter searches are over before a cut could pay.
const LEAST_PIECE: usize = 4 + threshold(8);
const LEAST_PIECE_TO_LOOK_AHEAD: usize = threshold(24);
const MOST_REPLIES_LOOKED_AT: usize = 8;
const STEPS_PER_CUT: usize = 4;
pub(super) const WARM_UP_STEPS: usize = threshold(4000);

#[derive(Default)]
pub(super) struct Regions<const W: usize> {
    dissection: OnceLock<Vec<Bits<W>>>,
    turns: OnceLock<Vec<turns::Turn<W>>>,
}

impl<const W: usize> Regions<W> {
    /// A visit names at most three vertices, which is all that a copy of four can take from one side.
    pub(super) fn new(board: &Board<W>) -> Option<Self> {
        // A larger pattern has so many visits that cuts pay only in a graph with few cycles.
        let pays = !board.is_general() || threshold(8) * board.size.saturating_sub(board.order) <= board.order;
        (board.copy_len <= 4 && pays).then(Self::default)
    }

    #[inline(always)]
    fn sides(&self, board: &Board<W>) -> &[Bits<W>] {
        self.dissection.get_or_init(|| dissection::dissect(board, LEAST_PIECE))
    }
}

/// Whether a cut is even enough to be worth making.
#[inline(always)]
fn divides(smaller: usize, len: usize) -> bool {
    5 * smaller >= len
}

/// What the initiator may do at an exposed vertex, besides opening there.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// Take it.
    Short,
    /// Take it with a neighbour that the responder picks. Only where a P3 may be rooted at its end.
    Long,
    /// Take it with the vertices that the initiator names. For P3, that is a neighbour, where the one of the two that would
    /// be the root is stuck. For a general pattern, it is any connected set that is shorter than a copy.
    Exit,
}

impl<const W: usize> Board<W> {
    /// Calls `each` with every visit to the `exposed` vertex, and the vertices that it names.
    #[inline(always)]
    pub(super) fn for_each_visit(&self, piece: Bits<W>, exposed: usize, mut each: impl FnMut(Visit, [usize; 2])) {
        each(Visit::Short, [exposed; 2]);
        if self.is_general() {
            let mut seconds = self.neighbours(exposed) & piece;
            while let Some(second) = seconds.pop_first() {
                each(Visit::Exit, [second; 2]);
                let thirds = seconds | ((self.neighbours(second) & piece) - self.neighbours(exposed));
                for third in thirds.iter().filter(|&third| third != exposed && self.copy_len > 3) {
                    each(Visit::Exit, [second, third]);
                }
            }
        }
        let Shape::Path { centre, end } = self.shape else { return };
        if end {
            each(Visit::Long, [exposed; 2]);
        }
        for neighbour in self.neighbours(exposed) & piece {
            if (centre && self.is_stuck(piece, exposed)) || (end && self.is_stuck(piece, neighbour)) {
                each(Visit::Exit, [neighbour; 2]);
            }
        }
    }

    /// With Maximizer initiating, a visit earns a point for each vertex, so the visits of one reply earn a round.
    ///
    /// With a general pattern, Minimizer pays the same.
    ///
    /// With Minimizer initiating, they must cost no more than a round. A piece too short for a copy is worth nothing, so
    /// vertices go from it for free, and the other visits can cost more:
    ///
    /// | game                    | short                | long | exit | round |
    /// |-------------------------|----------------------|------|------|-------|
    /// | edge                    | 2                    |      |      | 2     |
    /// | star                    | 1                    |      | 1    | 2     |
    /// | stripe, unrooted        | 2, or 1 when stuck   | 2    | 1    | 3     |
    ///
    /// In a reply that crosses twice, the middle vertex is alone in its region, or the responder would have had an
    /// earlier line. That leaves at most two visits to pay for, of which one is at the stuck root unless the root is the middle.
    #[inline(always)]
    pub(super) fn visit_score(&self, piece: Bits<W>, visit: Visit, named: Bits<W>) -> Score {
        match (visit, &self.shape) {
            (_, Shape::General(_)) => self.round.signum() * named.len() as Score,
            (Visit::Short, _) if self.max_initiates() => 1,
            _ if self.max_initiates() => 2,
            (Visit::Exit, _) | (_, Shape::Path { end: false, .. }) => -1,
            (Visit::Short, _) if named.iter().all(|vertex| self.is_stuck(piece, vertex)) => -1,
            _ => -2,
        }
    }

    #[inline(always)]
    fn is_stuck(&self, piece: Bits<W>, root: usize) -> bool {
        self.shape.for_each_copy(|vertex| self.neighbours(vertex), piece, root, ControlFlow::Break).is_continue()
    }

    /// The ends of the edges between two sets, and how many edges there are.
    #[inline(always)]
    pub(super) fn cut(&self, one: Bits<W>, other: Bits<W>) -> (Bits<W>, usize) {
        let (mut ends, mut edges) = (Bits::EMPTY, 0);
        for vertex in one & self.around(other) {
            let across = self.neighbours(vertex) & other;
            ends |= across | Bits::single(vertex);
            edges += across.len();
        }
        (ends, edges)
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Whether cutting `piece` proves that it scores under `target`.
    #[inline(always)]
    pub(super) fn held_by_regions(&mut self, piece: Bits<W>, target: Score) -> OrHalted<bool> {
        let (board, len) = (self.board, piece.len());
        let pays = len >= LEAST_PIECE && self.own.effort.steps >= WARM_UP_STEPS;
        let Some(regions) = self.tools.regions.as_ref().filter(|_| pays) else { return Ok(false) };
        let sides = regions.sides(board);
        let piece = match (&self.tools.automorphisms, sides.first()) {
            (Some(group), Some(&side)) if W <= 2 && self.is_plain(piece) && self.tools.uses(Technique::Turns) => {
                // A turn seldom makes so thick a cut thin enough.
                if board.cut(piece & side, piece - side).1 > len {
                    return Ok(false);
                }
                turns::thinnest(board, group, regions.turns.get_or_init(|| turns::turns(board, group, side)), piece)
            }
            _ => piece,
        };
        let divides = |side: &Bits<W>| divides(side.len().min(len - side.len()), len);
        let Some(side) = sides.iter().map(|&side| side & piece).find(divides) else { return Ok(false) };
        let (ends, edges) = board.cut(side, piece - side);
        // More visits would leave the bound too loose to help, or no better than reserves give for far less.
        let has_reserves = self.tools.reserves.as_ref().is_some_and(Reserves::are_tight) && self.is_plain(piece);
        let most_edges = if has_reserves { len / 11 } else { len * 3 / 8 - 1 };
        let (kind, before) = (Kind(len, self.is_plain(piece)), self.own.effort.steps);
        if threshold(edges) > most_edges || !self.own.ledger.allows(kind, edges, before) {
            return Ok(false);
        }
        self.own.effort.charge(STEPS_PER_CUT);
        let held = self.exposing(ends, |worker| worker.sum_is_under(side, piece - side, target));
        self.own.ledger.note_cut(kind, edges, self.own.effort.steps - before, matches!(held, Ok(true)));
        held
    }

    /// One of the replies stacked from `start` on after which a cut holds the score under `target`.
    ///
    /// Looking for one spares the search of a likelier reply that no cut holds. It goes on for as long as it does that often.
    #[inline(always)]
    pub(super) fn reply_held_by_regions(
        &mut self,
        piece: Bits<W>,
        start: usize,
        target: Score,
    ) -> OrHalted<Option<Bits<W>>> {
        let (replies, patience) = (start..self.own.replies.len(), 64 + self.own.effort.steps / 8192);
        if piece.len() < LEAST_PIECE_TO_LOOK_AHEAD || replies.len() < 2 || self.own.vain_looks > patience as isize {
            return Ok(None);
        }
        self.own.replies[start..].sort_by_key(|reply| reply.rank);
        for index in replies.take(MOST_REPLIES_LOOKED_AT) {
            let Reply { copy, left, .. } = self.own.replies[index];
            let target = target - left.settled - self.score(left.others)?;
            if self.held_by_regions(left.largest, target)? {
                let known = self.piece_range(left.largest);
                let (grain, len) = (self.grain(left.largest), left.largest.len());
                let high = known.high.min(target - 1 - (target - 1).rem_euclid(grain));
                self.table.remember(self.key(left.largest), Range { low: known.low.min(high), high }, len);
                self.own.vain_looks -= if index > start { 3 } else { 0 };
                return Ok(Some(copy));
            }
        }
        self.own.vain_looks += 1;
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn exposing<T>(&mut self, ends: Bits<W>, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.exposed;
        self.exposed |= ends;
        let result = work(self);
        self.exposed = before;
        result
    }

    #[inline(always)]
    fn sum_is_under(&mut self, one: Bits<W>, other: Bits<W>, target: Score) -> OrHalted<bool> {
        let (smaller, larger) = if one.len() < other.len() { (one, other) } else { (other, one) };
        let score = self.score(smaller)?;
        self.is_losing = true;
        Ok(!self.reaches(&self.board.split(larger, self.exposed), target - score)?)
    }
}
