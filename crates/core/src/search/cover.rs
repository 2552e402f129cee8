//! An upper bound from a *cover*, a set of vertices that meets every copy: each round uses up at least one of them.

use std::sync::OnceLock;

use itertools::Itertools;
use matcher_graph::Bits;

use super::Worker;
use super::board::Board;
use super::degrees::Degrees;
use super::score::Score;
use super::slots::Slots;
use super::toolkit::threshold;
use crate::rules::cover::{cover_by, short_path_cover};

/// A smaller graph is solved in less time than covers by hubs would save.
const LEAST_ORDER_FOR_HUBS: usize = threshold(24);

#[derive(Default)]
pub(super) struct Covers {
    /// The vertices from least degree to most, if a few hubs make that order give a small cover.
    by_degree: OnceLock<Option<Vec<usize>>>,
}

impl Covers {
    /// An upper bound helps the responder only against Maximizer.
    pub(super) fn new<const W: usize>(board: &Board<W>) -> Option<Self> {
        board.max_initiates().then(Self::default)
    }
}

impl<const W: usize> Worker<'_, W> {
    /// A cover of a plain `piece`, if it is likely to be small.
    ///
    /// With few cycles it is chosen inwards from the leaves, which on a tree gives the smallest.
    #[inline(always)]
    pub(super) fn cover(&self, &Degrees { piece, edges, .. }: &Degrees<W>) -> Option<Bits<W>> {
        let (board, covers) = (self.board, self.tools.covers.as_ref().filter(|_| self.is_plain(piece))?);
        if board.is_general() && self.tools.catalogue.is_none() {
            return None;
        }
        if edges > piece.len() + piece.len() / 8 && self.tools.sparse_catalogue().is_none() {
            let by_degree = covers.by_degree.get_or_init(|| self.order_by_degree()).as_ref()?;
            return Some(self.greedy_cover(by_degree.iter().copied().filter(|&vertex| piece.contains(vertex))));
        }
        let (mut order, mut len) = (Slots::<u16, W>::default(), 0);
        let (mut layer, mut unseen) = (Bits::single(piece.first()?), piece);
        while !layer.is_empty() {
            unseen -= layer;
            let mut next = Bits::EMPTY;
            for vertex in layer {
                order[len] = vertex as u16;
                len += 1;
                next |= board.neighbours(vertex);
            }
            layer = next & unseen;
        }
        Some(self.greedy_cover((0..len).rev().map(|index| usize::from(order[index]))))
    }

    #[cold]
    fn order_by_degree(&self) -> Option<Vec<usize>> {
        let board = self.board;
        if board.order < LEAST_ORDER_FOR_HUBS {
            return None;
        }
        let order = (0..board.order).sorted_by_key(|&vertex| board.neighbours(vertex).len()).collect_vec();
        (8 * board.copy_len * self.greedy_cover(order.iter().copied()).len() <= 9 * board.order).then_some(order)
    }

    #[inline(always)]
    fn greedy_cover(&self, vertices: impl Iterator<Item = usize>) -> Bits<W> {
        match &self.tools.catalogue {
            Some(catalogue) => cover_by(vertices, |vertex, within| !catalogue.reach(vertex, within).is_empty()),
            None => short_path_cover(self.board.copy_len, |vertex| self.board.neighbours(vertex), vertices),
        }
    }
}

impl<const W: usize> Board<W> {
    /// The most that can be scored where `cover` meets every copy.
    #[inline(always)]
    pub(super) fn ceiling(&self, cover: Bits<W>) -> Score {
        self.score(cover.len())
    }
}
