//! Which reply to try first, and which score to test first. The order changes only how soon a proof is found.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;

use super::board::Board;
use super::degrees::{Degrees, Footprint};
use super::moves::Opening;
use super::round::Round;
use super::score::Score;
use super::split::Split;
use super::table::Key;
use super::toolkit::{fired, threshold};
use super::{OrHalted, Worker};
use crate::Technique;
use crate::rules::Shape;

/// What a responder holds against the result of a reply, as tuned on grids, trees and random graphs.
struct Weights {
    cut_edge: i32,
    stranded: i32,
    /// For each vertex left with degree 1, and with degree 2.
    leaf: i32,
    link: i32,
}

/// Minimizer likes to strand vertices and make leaves, and Maximizer to avoid both.
const MINIMIZER: Weights = Weights { cut_edge: -4, stranded: -70, leaf: -14, link: 10 };
const MAXIMIZER: Weights = Weights { cut_edge: 4, stranded: 40, leaf: 20, link: 6 };
/// In stripe, a leaf is soon stranded, and both count for more.
const MINIMIZER_IN_STRIPE: Weights = Weights { stranded: -270, leaf: -74, link: -15, ..MINIMIZER };
const MAXIMIZER_IN_STRIPE: Weights = Weights { stranded: 160, leaf: 100, link: 26, ..MAXIMIZER };
/// Both like the largest piece to be small, since that is cheap to solve.
const PER_VERTEX_LEFT: i32 = 28;
/// Both like to take a hub, since pieces do not fall apart until it is gone.
const PER_EDGE_OF_HUB: i32 = -16;
/// What a reply gains by being the killer, and for each opening that it would be the first to answer.
const KILLER: i32 = 100;
const PER_OPENING_ANSWERED: i32 = 90;
/// What it gains each time that the work which it has done as a holding reply doubles.
const PER_DOUBLING: i32 = 30;
/// A shorter search meets too few positions twice for killers to pay.
const STEPS_WITHOUT_KILLERS: usize = threshold(1024);

pub(super) struct Ordering {
    weights: &'static Weights,
    /// A vertex with this many neighbours has far more than most.
    hub_degree: usize,
}

impl Ordering {
    pub(super) fn new<const W: usize>(board: &Board<W>) -> Self {
        let weights = match (board.max_initiates(), matches!(board.shape, Shape::Path { centre: false, .. })) {
            (true, false) => &MINIMIZER,
            (true, true) => &MINIMIZER_IN_STRIPE,
            (false, false) => &MAXIMIZER,
            (false, true) => &MAXIMIZER_IN_STRIPE,
        };
        Self { weights, hub_degree: board.order / 2 + 2 * board.size / board.order.max(1) }
    }

    /// How little the responder likes what `reply` does to `piece`.
    #[inline(always)]
    fn cost<const W: usize>(&self, board: &Board<W>, degrees: &Degrees<W>, copy: Bits<W>, left: &Split<W>) -> i32 {
        let (footprint, weights, rest) = (Footprint::of(board, copy), self.weights, degrees.piece - copy);
        let count = |set: Bits<W>| (set & rest).len() as i32;
        let (undecided, over_one) = (left.largest | left.others, degrees.over_after(1, &footprint));
        let mut cost = weights.stranded * left.stranded
            + weights.leaf * count(undecided - over_one)
            + weights.link * count(over_one - degrees.over_after(2, &footprint));
        for vertex in copy {
            let degree = board.degree(vertex, rest);
            cost += if degree < self.hub_degree { weights.cut_edge } else { PER_EDGE_OF_HUB } * degree as i32;
        }
        cost
    }
}

/// The replies that have held so far. A responder who keeps to the same copies reaches the same positions by many orders of play.
#[derive(Clone, Default)]
pub(super) struct Killers<const W: usize> {
    /// For each opening, its *killer*: the reply that has held it in the largest piece, with that piece's length.
    by_opening: Vec<(Bits<W>, usize)>,
    /// By a hash of the copy, how much it has held.
    work: Vec<u32>,
}

const WORK_BITS: usize = 12;

#[inline(always)]
fn work_slot<const W: usize>(copy: Bits<W>) -> usize {
    (Key::of_plain(copy).scatter() >> (64 - WORK_BITS)) as usize
}

impl<const W: usize> Worker<'_, W> {
    /// How late to try `copy`, which leaves `left`.
    #[inline(always)]
    pub(super) fn rank(&self, round: &Round<W>, opening: Opening, copy: Bits<W>, left: &Split<W>) -> i32 {
        let Some(ordering) = &self.tools.ordering else { return 0 };
        fired(Technique::Ordering);
        let Killers { by_opening, work } = &self.own.killers;
        let is_killer = by_opening.get(opening.vertex()).is_some_and(|&(killer, _)| killer == copy);
        let work = work.get(work_slot(copy)).map_or(0, |&work| (u64::from(work).pow(2) + 1).ilog2() as i32);
        ordering.cost(self.board, round.degrees, copy, left) + PER_VERTEX_LEFT * left.largest.len() as i32
            - KILLER * i32::from(is_killer)
            - PER_DOUBLING / 2 * work
            - PER_OPENING_ANSWERED * (self.board.roots_of(copy) - round.held).len() as i32
    }

    /// Records that `copy` holds the openings `roots` in `piece`.
    #[inline(always)]
    pub(super) fn note_killer(&mut self, piece: Bits<W>, copy: Bits<W>, roots: Bits<W>) {
        if self.own.effort.steps >= STEPS_WITHOUT_KILLERS && self.tools.ordering.is_some() {
            let Killers { by_opening, work } = &mut self.own.killers;
            if work.is_empty() {
                (*by_opening, *work) = (vec![(Bits::EMPTY, 0); self.board.order], vec![0; 1 << WORK_BITS]);
            }
            let work = &mut work[work_slot(copy)];
            *work = work.saturating_add(1 << (piece.len().min(48) / 3));
            for root in roots {
                if by_opening[root].1 < piece.len() {
                    by_opening[root] = (copy, piece.len());
                }
            }
        }
    }

    /// The score of a game in which each player takes the likeliest move: a place to start testing from.
    pub(super) fn guess(&mut self, piece: Bits<W>) -> OrHalted<Score> {
        /// Testing a shorter piece from the most rounds downwards is cheaper than playing it out.
        const LEAST_LEN: usize = threshold(24);
        const REPLIES_WEIGHED: usize = 32;
        let board = self.board;
        let Some(ordering) = self.tools.ordering.as_ref().filter(|_| piece.len() >= LEAST_LEN) else {
            return Ok(board.score(piece.len() / board.copy_len));
        };
        if self.own.guessed.0 == piece {
            return Ok(self.own.guessed.1);
        }
        let (mut pieces, mut score, start) = (piece, 0, self.own.openings.len());
        while let Some(piece) = board.take_piece(&mut pieces, piece) {
            let degrees = &Degrees::of(board, piece);
            self.stack_openings(degrees, None, start);
            for opening in self.own.openings.split_off(start) {
                self.check_time()?;
                let mut replies = Vec::new();
                let _ = self.for_each_reply(piece, opening, |_, copy| {
                    replies.push((copy, board.split_from(piece - copy, board.around(copy), Bits::EMPTY, board.round)));
                    if replies.len() < REPLIES_WEIGHED { Continue(()) } else { Break(()) }
                });
                if let Some((_, left)) =
                    replies.iter().min_by_key(|(copy, left)| ordering.cost(board, degrees, *copy, left))
                {
                    score += left.settled;
                    pieces |= left.largest | left.others;
                    break;
                }
            }
        }
        if piece.len() > self.own.guessed.0.len() && self.is_plain(piece) {
            self.own.guessed = (piece, score);
        }
        Ok(score)
    }
}
