//! Every copy of a general pattern in the whole graph, listed once, so that finding those in a piece is a filter.
//!
//! Where copies are few, the list also shows that a connected piece is really several. A round takes one copy, and copies
//! that share no vertex, even through others, never affect each other. So the score adds up over such *clusters*.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use matcher_graph::Bits;

use super::board::Board;
use super::split::Split;
use crate::Budget;
use crate::budget::Reservation;

/// With more copies at a vertex than this, growing them from the root is quicker than filtering the list.
const MOST_PER_ROOT: usize = 4096;
/// With at most so many at an average vertex, every piece can afford a look at them all.
const FEW_PER_VERTEX: usize = 24;

pub(super) struct Catalogue<const W: usize> {
    /// For each vertex, the copies with that root, and those that hold it anywhere.
    pub rooted: Vec<Vec<Bits<W>>>,
    holding: Vec<Vec<Bits<W>>>,
    pub is_sparse: bool,
    _memory: Reservation,
}

impl<const W: usize> Catalogue<W> {
    /// `None` if there are too many copies.
    pub(super) fn list(board: &Board<W>, budget: &Budget) -> Option<Self> {
        let (mut rooted, mut memory) = (Vec::new(), budget.reservation());
        for root in board.vertices() {
            let mut copies = Vec::new();
            let listing = board.for_each_copy(board.vertices(), root, budget, |copy| {
                copies.push(copy);
                if copies.len() < MOST_PER_ROOT * board.copy_len / W { Continue(()) } else { Break(()) }
            });
            listing.continue_value()?;
            let copies = copies.into_iter().sorted_unstable().dedup().collect_vec();
            memory.grow(2 * (1 + board.copy_len) * size_of_val(copies.as_slice())).ok()?;
            rooted.push(copies);
        }
        let mut holding = vec![Vec::new(); board.order];
        for &copy in rooted.iter().flatten().sorted_unstable().dedup() {
            copy.iter().for_each(|vertex| holding[vertex].push(copy));
        }
        let is_sparse = holding.iter().map(Vec::len).sum::<usize>() <= FEW_PER_VERTEX * board.order;
        Some(Self { rooted, holding, is_sparse, _memory: memory })
    }

    /// The union of the copies `within` a set that hold `vertex`.
    #[inline(always)]
    pub(super) fn reach(&self, vertex: usize, within: Bits<W>) -> Bits<W> {
        let mut reach = Bits::EMPTY;
        for &copy in &self.holding[vertex] {
            reach |= std::hint::select_unpredictable(copy.is_subset(within), copy, Bits::EMPTY);
        }
        reach
    }

    /// `within`, less the `suspects` that are in no copy there, and so make no difference.
    #[inline(always)]
    pub(super) fn without_idle(&self, mut within: Bits<W>, suspects: Bits<W>) -> Bits<W> {
        let mut suspects = suspects & within;
        while let Some(vertex) = suspects.pop_first() {
            let reach = self.reach(vertex, within);
            suspects -= reach;
            within -= std::hint::select_unpredictable(reach.is_empty(), Bits::single(vertex), Bits::EMPTY);
        }
        within
    }

    /// The clusters of `piece`, unless it is one.
    #[inline(always)]
    pub(super) fn clusters(&self, piece: Bits<W>) -> Option<Split<W>> {
        let (mut left, mut split) = (piece, Split::of_piece(Bits::EMPTY));
        while let Some(first) = left.first() {
            let (mut cluster, mut next) = (Bits::EMPTY, Some(first));
            while let Some(vertex) = next {
                cluster |= self.reach(vertex, left);
                left.remove(vertex);
                next = (cluster & left).first();
            }
            split.add(cluster);
        }
        (split.largest != piece).then_some(split)
    }
}
