//! An upper bound from a *cover*, a set of vertices that meets every copy: each round uses up at least one of them.

use itertools::Itertools;
use matcher_graph::Bits;

use super::Technique;
use super::board::Board;
use super::score::Score;
use super::slots::Slots;

impl<const W: usize> Board<W> {
    /// A cover of `piece`, if Maximizer initiates, the pattern is K2 or P3, and the cover is likely to be small.
    ///
    /// With few cycles it is chosen inwards from the leaves, which on a tree gives the smallest.
    #[inline(always)]
    pub(super) fn cover(&self, piece: Bits<W>) -> Option<Bits<W>> {
        if self.sign < 0 || self.is_general() || !self.uses(Technique::Cover) {
            return None;
        }
        let (mut order, mut len, mut ends) = (Slots::<u16, W>::default(), 0, 0);
        let (mut layer, mut unseen) = (Bits::single(piece.first()?), piece);
        while !layer.is_empty() {
            unseen -= layer;
            let mut next = Bits::EMPTY;
            for vertex in layer {
                order[len] = vertex as u16;
                len += 1;
                ends += self.degree(vertex, piece);
                next |= self.neighbours(vertex);
            }
            layer = next & unseen;
        }
        if ends <= 2 * len + len / 4 {
            return Some(self.greedy_cover((0..len).rev().map(|index| usize::from(order[index]))));
        }
        let by_degree = self.by_degree.get_or_init(|| self.order_by_degree()).as_ref()?;
        Some(self.greedy_cover(by_degree.iter().copied().filter(|&vertex| piece.contains(vertex))))
    }

    /// The vertices from least degree to most, if a few hubs make that order give a small cover.
    #[cold]
    fn order_by_degree(&self) -> Option<Vec<usize>> {
        /// A smaller graph is solved in less time than covers would save.
        const LEAST_ORDER: usize = 24;
        if self.order < LEAST_ORDER {
            return None;
        }
        let order = (0..self.order).sorted_by_key(|&vertex| self.neighbours(vertex).len()).collect_vec();
        (8 * self.copy_len * self.greedy_cover(order.iter().copied()).len() <= 9 * self.order).then_some(order)
    }

    /// Each of the `vertices` in turn joins the cover only if it would complete a copy outside it.
    #[inline(always)]
    fn greedy_cover(&self, vertices: impl Iterator<Item = usize>) -> Bits<W> {
        let (mut all, mut outside, mut paired) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        for vertex in vertices {
            let (own, beside) = (Bits::single(vertex), self.neighbours(vertex) & outside);
            let stays_out = (beside.len() + 1 < self.copy_len) & !beside.intersects(paired);
            all |= own;
            outside |= if stays_out { own } else { Bits::EMPTY };
            paired |= if stays_out & !beside.is_empty() { own | beside } else { Bits::EMPTY };
        }
        all - outside
    }

    /// The most that can be scored where `cover` meets every copy.
    #[inline(always)]
    pub(super) fn ceiling(&self, cover: Bits<W>) -> Score {
        cover.len() as Score * self.round()
    }
}
