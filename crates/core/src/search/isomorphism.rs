//! Keys that isomorphic pieces usually share, and that other pieces never do.
//!
//! The piece is renumbered by rules that mostly ignore its labels, and the key is a hash of the whole renumbered
//! adjacency matrix. Equal matrices are isomorphic graphs, so the key is sound. It is not canonical: where the rules
//! tie, isomorphic pieces may get different keys, and then they are merely solved twice.

use matcher_graph::Bits;

use super::Worker;
use super::board::Board;
use super::slots::Slots;
use super::table::{Key, Subject};
use super::toolkit::threshold;
use crate::Technique;
use crate::cpu::accelerated;

/// Calls `each` with each vertex of the connected `piece` in breadth-first order, and with the positions in that order
/// of its neighbours so far. Ties go by which earlier vertices are adjacent, then by the degrees nearby.
#[inline(always)]
fn traverse<const W: usize>(
    board: &Board<W>,
    piece: Bits<W>,
    exposed: Bits<W>,
    start: Option<usize>,
    mut each: impl FnMut(usize, Bits<W>),
) {
    // A rank is | how early it was found: 11 | earlier neighbours: 23 | degrees nearby: 20 | vertex: 10 |.
    const FOUND: u32 = 53;
    const EARLIER: u32 = 30;
    let mix = |seed: u32| (seed.wrapping_mul(0x9E37_79B1) ^ seed >> 7).wrapping_pow(2).wrapping_add(seed << 12) >> 12;
    let mut colours = Slots::<u32, W>::default();
    let mut ranks = Slots::<u64, W>::default();
    let mut earlier = Slots::<Bits<W>, W>::default();

    for vertex in piece {
        colours[vertex] = mix(2 * board.degree(vertex, piece) as u32 + u32::from(exposed.contains(vertex)));
    }
    let mut best = 0;
    for vertex in piece {
        let mut nearby = colours[vertex] << 3;
        for neighbour in board.neighbours(vertex) & piece {
            nearby += colours[neighbour];
        }
        ranks[vertex] = u64::from(mix(nearby)) << 10 | vertex as u64;
        best = best.max(ranks[vertex]);
    }

    let mut vertex = start.unwrap_or(best as usize % 1024);
    let (mut left, mut frontier) = (piece, Bits::EMPTY);
    for position in 0.. {
        each(vertex, earlier[vertex]);
        left.remove(vertex);
        let onward = board.neighbours(vertex) & left;
        let (mark, found) = (u64::from(mix(position as u32 + 1) >> 7) << EARLIER, (2047 - position as u64) << FOUND);
        for neighbour in onward {
            earlier[neighbour].insert(position);
            let rank = &mut ranks[neighbour];
            *rank = (*rank).max(*rank % (1 << FOUND) + found) + mark;
        }
        frontier = (frontier | onward) & left;
        if frontier.is_empty() {
            return;
        }
        best = 0;
        for candidate in frontier {
            best = best.max(ranks[candidate]);
        }
        vertex = best as usize % 1024;
    }
}

/// The vertices of the connected `piece` in a breadth-first order from one end to the other, whatever their labels.
pub(super) fn from_end_to_end<const W: usize>(board: &Board<W>, piece: Bits<W>) -> Vec<usize> {
    // A traversal ends far from its start, so the third runs between two ends.
    let mut order = Vec::with_capacity(piece.len());
    for _ in 0..3 {
        let start = order.pop();
        order.clear();
        traverse(board, piece, Bits::EMPTY, start, |vertex, _| order.push(vertex));
    }
    order
}

impl<const W: usize> Worker<'_, W> {
    /// The key of the isomorphism class of `piece`, where it is likely to pay.
    #[inline(always)]
    pub(super) fn class_key(&mut self, piece: Bits<W>) -> Option<Key> {
        // A search that is over in microseconds meets no piece twice.
        let pays = self.own.effort.steps >= threshold(1024) || self.board.order > 32;
        let wanted = pays && self.tools.uses(Technique::Isomorphism);
        if wanted { self.own.classifier.key(self.board, piece, self.exposed) } else { None }
    }
}

/// Makes class keys for as long as they pay: most pieces of a random graph are isomorphic to no other.
#[derive(Default)]
pub(super) struct Classifier<const W: usize> {
    matrix: Vec<[u64; W]>,
    /// For each length of piece, how far the keys made exceed what their hits have earned.
    debts: Vec<i32>,
    made: usize,
}

impl<const W: usize> Classifier<W> {
    const CREDIT_LIMIT: i32 = 400;
    const HIT_EARNS: i32 = 8;

    #[inline(always)]
    fn key(&mut self, board: &Board<W>, piece: Bits<W>, exposed: Bits<W>) -> Option<Key> {
        self.debts.resize(board.order + 1, 0);
        let debt = &mut self.debts[piece.len()];
        (*debt < Self::CREDIT_LIMIT).then(|| {
            *debt += 1;
            self.made += 1;
            self.matrix.clear();
            accelerated(
                #[inline(always)]
                || {
                    traverse(board, piece, exposed, None, |vertex, earlier| {
                        // The diagonal marks the exposed vertices.
                        let mark = if exposed.contains(vertex) { Bits::single(self.matrix.len()) } else { Bits::EMPTY };
                        self.matrix.push((earlier | mark).0);
                    })
                },
            );
            Key::hashed(Subject::Class, &self.matrix)
        })
    }

    /// Whether, at some length, the pieces have mostly been isomorphic to no other.
    pub(super) fn is_in_debt(&self) -> bool {
        self.debts.iter().any(|&debt| debt >= 8 * Self::HIT_EARNS)
    }

    pub(super) fn mostly_repeats(&self) -> bool {
        self.debts.iter().map(|&debt| i64::from(debt)).sum::<i64>() < -4 * self.made as i64
    }

    /// Records that the key of `piece` spared a search.
    #[inline(always)]
    pub(super) fn reward(&mut self, piece: Bits<W>) {
        let debt = &mut self.debts[piece.len()];
        *debt = debt.saturating_sub(Self::HIT_EARNS);
    }
}
