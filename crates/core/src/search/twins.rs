//! Twins: vertices with the same neighbours, apart from each other.
//!
//! Swapping two twins is an automorphism of every position that holds both. So the initiator needs only the lowest
//! of a class, and the responder only copies that take the lowest. Without this, a clique has millions of replies.

use matcher_graph::Bits;

use super::board::Board;
use super::degrees::Degrees;
use super::toolkit::{fired, threshold};
use crate::{Technique, Techniques};

pub(crate) struct Twins<const W: usize> {
    classes: Vec<Bits<W>>,
}

impl<const W: usize> Twins<W> {
    /// Below this order, finding the twins costs more than it saves.
    const LEAST_ORDER: usize = threshold(12);

    pub(crate) fn among(neighbours: impl Fn(usize) -> Bits<W>, order: usize, techniques: Techniques) -> Self {
        let mut classes = Vec::new();
        let mut unclassed =
            Bits::<W>::below(if order < Self::LEAST_ORDER || !techniques.has(Technique::Twins) { 0 } else { order });
        while let Some(vertex) = unclassed.pop_first() {
            let own = neighbours(vertex);
            // A twin is adjacent to any neighbour of ours, or is that neighbour.
            let Some(neighbour) = own.first() else { continue };
            let candidates = (neighbours(neighbour) | Bits::single(neighbour)) & unclassed;
            let is_twin =
                |&other: &usize| (own ^ neighbours(other)).is_subset(Bits::single(vertex) | Bits::single(other));
            let others: Bits<W> = candidates.iter().filter(is_twin).collect();
            if !others.is_empty() {
                classes.push(others | Bits::single(vertex));
                unclassed -= others;
            }
        }
        Self { classes }
    }

    /// `piece` with only the lowest `keep` vertices of each class.
    #[inline(always)]
    pub(crate) fn thin(&self, mut piece: Bits<W>, keep: usize) -> Bits<W> {
        for &class in &self.classes {
            let mut surplus = class & piece;
            for _ in 0..keep {
                surplus.pop_first();
            }
            piece -= surplus;
            fired(Technique::Twins);
        }
        piece
    }
}

/// The leaves of `piece` beyond the first `copy_len - 1` on each vertex, without which its score is the same.
///
/// Every copy that takes a leaf takes its neighbour, so only one copy ever takes leaves of a given vertex.
/// That many are enough for it, and they are all twins.
#[inline(always)]
pub(super) fn surplus_leaves<const W: usize>(board: &Board<W>, degrees: &Degrees<W>) -> Bits<W> {
    let (piece, mut leaves, mut surplus) = (degrees.piece, degrees.leaves(), Bits::EMPTY);
    // Most pieces have no vertex with even two leaves.
    if board.copy_len > leaves.len() || !board.around_twice(leaves).1.intersects(piece) {
        return surplus;
    }
    while leaves.len() >= board.copy_len
        && let Some(leaf) = leaves.first()
    {
        let mut siblings = board.around(board.neighbours(leaf) & piece) & leaves;
        leaves -= siblings;
        for _ in 1..board.copy_len {
            siblings.pop_first();
        }
        surplus |= siblings;
    }
    surplus
}
