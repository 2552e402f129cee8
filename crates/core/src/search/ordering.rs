//! Which reply to try first, and which score to test first. The order changes only how soon a proof is found.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;

use super::board::Board;
use super::moves::{Opening, Reply};
use super::score::Score;
use super::toolkit::{fired, threshold};
use super::{OrHalted, Worker};
use crate::Technique;

/// What a responder holds against the result of a reply, as tuned on grids, trees and random graphs.
struct Weights {
    cut_edge: i32,
    stranded: i32,
    /// For each vertex left with degree 0, 1, 2, 3 or more.
    by_degree: [i32; 5],
}

/// Minimizer likes to strand vertices and make leaves, and Maximizer to avoid both.
const MINIMIZER: Weights = Weights { cut_edge: -4, stranded: -55, by_degree: [-15, -14, 20, 3, 0] };
const MAXIMIZER: Weights = Weights { cut_edge: 4, stranded: 35, by_degree: [0, 20, 6, 0, 0] };
/// Both like the largest piece to be small, since that is cheap to solve.
const PER_VERTEX_LEFT: i32 = 28;
/// Both like to take a hub, since pieces do not fall apart until it is gone.
const PER_EDGE_OF_HUB: i32 = -16;
/// What a reply gains by being the killer, and for each opening that it would be the first to answer.
const KILLER: i32 = 100;
const PER_OPENING_ANSWERED: i32 = 60;
/// A shorter search meets too few positions twice for killers to pay.
const STEPS_WITHOUT_KILLERS: usize = threshold(256);

pub(super) struct Ordering {
    weights: &'static Weights,
    /// A vertex with this many neighbours has far more than most.
    hub_degree: usize,
}

impl Ordering {
    pub(super) fn new<const W: usize>(board: &Board<W>) -> Self {
        let weights = if board.max_initiates() { &MINIMIZER } else { &MAXIMIZER };
        Self { weights, hub_degree: board.order / 2 + 2 * board.size / board.order.max(1) }
    }

    /// How little the responder likes what `reply` does to `piece`.
    #[inline(always)]
    fn cost<const W: usize>(&self, board: &Board<W>, piece: Bits<W>, reply: &Reply<W>) -> i32 {
        let (left, weights) = (piece - reply.copy, self.weights);
        let by_degree = |vertex, within| weights.by_degree[board.degree(vertex, within).min(4)];
        let (mut border, mut cost) = (Bits::EMPTY, weights.stranded * reply.left.stranded);
        for vertex in reply.copy {
            border |= board.neighbours(vertex) & left;
            let degree = board.degree(vertex, left);
            cost += if degree < self.hub_degree { weights.cut_edge } else { PER_EDGE_OF_HUB } * degree as i32
                - by_degree(vertex, piece);
        }
        for vertex in border {
            cost += by_degree(vertex, left) - by_degree(vertex, piece);
        }
        cost
    }
}

/// For each opening, its *killer*: the reply that has held it in the largest piece so far, with that piece's length.
///
/// A responder who keeps to the same copies reaches the same positions by many orders of play.
#[derive(Clone, Default)]
pub(super) struct Killers<const W: usize>(Vec<(Bits<W>, usize)>);

impl<const W: usize> Worker<'_, W> {
    /// Sorts the replies stacked from `start` on. The openings in `held` have their replies already.
    #[inline(always)]
    pub(super) fn rank_replies(&mut self, piece: Bits<W>, opening: Opening, held: Bits<W>, start: usize) {
        let (board, killer) = (self.board, self.killer(piece, opening));
        if let (Some(ordering), replies @ [_, _, ..]) = (&self.tools.ordering, &mut self.own.replies[start..]) {
            fired(Technique::Ordering);
            for reply in replies.iter_mut() {
                reply.rank = ordering.cost(board, piece, reply) + PER_VERTEX_LEFT * reply.left.largest.len() as i32
                    - KILLER * i32::from(Some(reply.copy) == killer)
                    - PER_OPENING_ANSWERED * (board.roots_of(reply.copy) - held).len() as i32;
            }
            replies.sort_by_key(|reply| reply.rank);
        }
    }

    /// The killer of `opening`, if `piece` holds it.
    #[inline(always)]
    pub(super) fn killer(&self, piece: Bits<W>, opening: Opening) -> Option<Bits<W>> {
        let &(copy, len) = self.own.killers.0.get(opening.vertex())?;
        (len > 0 && copy.is_subset(piece) && opening.visit().is_none()).then_some(copy)
    }

    /// Records that `copy` holds the openings `roots` in `piece`.
    #[inline(always)]
    pub(super) fn note_killer(&mut self, piece: Bits<W>, copy: Bits<W>, roots: Bits<W>) {
        if self.own.effort.steps >= STEPS_WITHOUT_KILLERS && self.tools.ordering.is_some() {
            let Killers(killers) = &mut self.own.killers;
            killers.resize(self.board.order, (Bits::EMPTY, 0));
            for root in roots {
                if killers[root].1 < piece.len() {
                    killers[root] = (copy, piece.len());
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
            self.stack_openings(piece);
            for opening in self.own.openings.split_off(start).into_iter().filter(|opening| opening.visit().is_none()) {
                self.check_time()?;
                let mut replies = Vec::new();
                let _ = self.for_each_reply(piece, opening, |_, copy| {
                    replies.push(board.reply(piece, Bits::EMPTY, copy, board.round));
                    if replies.len() < REPLIES_WEIGHED { Continue(()) } else { Break(()) }
                });
                if let Some(Reply { left, .. }) = replies.iter().min_by_key(|reply| ordering.cost(board, piece, reply))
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
