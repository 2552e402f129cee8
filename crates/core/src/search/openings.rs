//! Which of the initiator's moves to try first. The order changes only how soon a proof is found.
//!
//! A good opening has few replies, and lies near one end, so that lines of play run together. Where the initiator looks
//! likely to win, it matters most to be right the first time, so a [trained network](matcher_policy) has a say too.

use std::hint::select_unpredictable;

use matcher_graph::Bits;
use matcher_policy::{Network, Trace};

use super::Worker;
use super::board::Board;
use super::degrees::Degrees;
use super::moves::Opening;
use super::round::Round;
use super::toolkit::{fired, threshold};
use crate::Technique;
use crate::cpu::accelerated;
use crate::rules::Shape;

/// A shorter piece is searched sooner than its openings are weighed, so they go by degree.
const LEAST_LEN_FOR_POLICY: usize = threshold(19);
const LEAST_LEN_TO_RANK: usize = if cfg!(test) { 11 } else { 22 };
/// Each reply puts an opening back by so many places, and a visit counts as five.
const PER_REPLY: i32 = 20;
const VISIT: i32 = 5 * PER_REPLY;
/// The initiator needs no advice while it wins over this many long pieces for each that it loses.
const WALKOVER: isize = 256;

/// The network's working, and what shows whether it is needed.
#[derive(Default)]
pub(super) struct Adviser {
    trace: Trace,
    lead: isize,
}

impl Adviser {
    /// Whether the likeliest openings nearly always win.
    pub(super) fn is_walkover(&self) -> bool {
        self.lead >= WALKOVER
    }
}

/// The openings of a piece that is too short to rank them. They go by degree, but the `promising` ones first.
#[derive(Default)]
pub(super) struct Unstacked<const W: usize> {
    pub left: Bits<W>,
    promising: [Bits<W>; 2],
}

impl<const W: usize> Unstacked<W> {
    #[inline(always)]
    pub(super) fn take(&mut self, board: &Board<W>, degrees: &Degrees<W>) -> Option<usize> {
        let mut among = self.left;
        for &promising in self.promising.iter().rev() {
            among = select_unpredictable(self.left.intersects(promising), self.left & promising, among);
        }
        let vertex = degrees.loneliest(board, among)?;
        self.left.remove(vertex);
        Some(vertex)
    }
}

/// The network for the game, if it has one. With K2, least degree does as well, and unrooted/min is a packing number.
pub(super) fn policy<const W: usize>(board: &Board<W>) -> Option<&'static Network> {
    let Shape::Path { centre, end } = board.shape else { return None };
    Network::trained(centre, end, board.max_initiates())
}

impl<const W: usize> Board<W> {
    /// About how many replies there are to `opening`. It is 0 only if there are none.
    #[inline(always)]
    fn count_replies(&self, piece: Bits<W>, opening: usize) -> usize {
        let degree = self.degree(opening, piece);
        let (centre, end) = match self.shape {
            Shape::Edge => return degree,
            Shape::Path { centre, end } => (centre, end),
            // Every root of a larger pattern is in a P3.
            Shape::General(_) => (true, true),
        };
        let mut replies = if centre { degree * degree.saturating_sub(1) / 2 } else { 0 };
        if end {
            for neighbour in self.neighbours(opening) & piece {
                replies += self.degree(neighbour, piece) - 1;
            }
        }
        replies
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Stacks the moves that are worth putting in order, and returns the other openings.
    #[inline(always)]
    pub(super) fn stack_moves(&mut self, round: &Round<W>) -> Unstacked<W> {
        let (degrees, piece, start) = (round.degrees, round.degrees.piece, self.own.openings.len());
        let asks = piece.len() >= LEAST_LEN_FOR_POLICY && round.hopes > 0 && !self.own.adviser.is_walkover();
        let policy = self.tools.policy.filter(|_| asks && self.is_plain(piece));
        if self.tools.ordering.is_some() && (policy.is_some() || piece.len() >= LEAST_LEN_TO_RANK) {
            self.own.effort.charge(policy.map_or(0, |_| 2 * piece.len()));
            self.stack_visits(piece, VISIT);
            self.stack_openings(degrees, policy, start);
            return Unstacked::default();
        }
        let mut unstacked = Unstacked { left: self.candidates(degrees), promising: [Bits::EMPTY; 2] };
        if !self.board.max_initiates() && matches!(self.board.shape, Shape::Path { centre: false, .. }) {
            // A stripe from next to a leaf strands it, and one from between two vertices of low degree makes leaves.
            let low = piece - degrees.over[2];
            unstacked.promising = [self.board.around(degrees.leaves()), self.board.around_twice(low).1];
        }
        if !self.is_plain(piece) {
            self.own.openings.extend(unstacked.take(self.board, degrees).map(Opening::at));
            self.stack_visits(piece, VISIT);
        }
        unstacked
    }

    /// The vertices at which the initiator may be able to open.
    #[inline(always)]
    fn candidates(&self, degrees: &Degrees<W>) -> Bits<W> {
        let is_star = matches!(self.board.shape, Shape::Path { end: false, .. });
        self.thin(degrees.piece, 1) & degrees.over[usize::from(is_star)]
    }

    /// Stacks the openings that may have a reply, and sorts the stack from `start` on.
    pub(super) fn stack_openings(&mut self, degrees: &Degrees<W>, policy: Option<&Network>, start: usize) {
        accelerated(
            #[inline(always)]
            || {
                let (board, piece, candidates) = (self.board, degrees.piece, self.candidates(degrees));
                let (openings, trace) = (&mut self.own.openings, &mut self.own.adviser.trace);
                let mut merits = policy.map(
                    #[inline(always)]
                    |network| {
                        fired(Technique::Policy);
                        network.run(|vertex| board.neighbours(vertex), piece, trace);
                        trace.merits()
                    },
                );
                // A larger pattern reaches further, so it matters more to keep to one end.
                let per_place = if board.copy_len > 3 { 4 } else { 1 };
                for (place, vertex) in (0..).zip(piece) {
                    let merit = merits.as_mut().and_then(Iterator::next);
                    let replies = match self.tools.sparse_catalogue() {
                        _ if !candidates.contains(vertex) => 0,
                        Some(catalogue) => catalogue.rooted[vertex].iter().filter(|copy| copy.is_subset(piece)).count(),
                        None => board.count_replies(piece, vertex),
                    };
                    if replies > 0 {
                        let rank = merit.map_or(PER_REPLY * replies as i32 + per_place * place, |merit| {
                            advised(merit, replies, place)
                        });
                        openings.push(Opening::at(vertex).ranked(rank));
                    }
                }
                openings[start..].sort_unstable();
            },
        );
    }

    #[inline(always)]
    pub(super) fn note_outcome(&mut self, round: &Round<W>, reached: bool) {
        if round.degrees.piece.len() >= LEAST_LEN_FOR_POLICY && round.width.is_none() {
            self.own.adviser.lead += if reached { 1 } else { -WALKOVER };
        }
    }
}

/// The rank of an opening, given its merit. Half as many replies are worth about one and a half points of that.
#[inline(always)]
fn advised(merit: f32, replies: usize, place: i32) -> i32 {
    20 * (replies as u64).pow(2).ilog2() as i32 + 3 * replies as i32 + 2 * place
        - (28.0 * merit.clamp(-1e3, 1e3)) as i32
}
