//! An upper bound from a *cover*, a set of vertices that meets every copy: each round uses up at least one of them.

use matcher_graph::Bits;

use super::Technique;
use super::board::Board;
use super::score::Score;
use super::slots::Slots;

impl<const W: usize> Board<'_, W> {
    /// A cover of `piece`, if Maximizer initiates, the pattern is K2 or P3, and cycles would not make it too large.
    ///
    /// Working inwards from the leaves, a vertex joins the set only when it would complete a copy outside it.
    /// On a tree that gives the smallest such set.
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
        if ends > 2 * len + len / 4 {
            return None;
        }
        let (mut outside, mut paired) = (Bits::EMPTY, Bits::EMPTY);
        for index in (0..len).rev() {
            let vertex = usize::from(order[index]);
            let (own, beside) = (Bits::single(vertex), self.neighbours(vertex) & outside);
            let stays_out = (beside.len() + 1 < self.copy_len) & !beside.intersects(paired);
            outside |= if stays_out { own } else { Bits::EMPTY };
            paired |= if stays_out & !beside.is_empty() { own | beside } else { Bits::EMPTY };
        }
        Some(piece - outside)
    }

    /// The most that can be scored where `cover` meets every copy.
    #[inline(always)]
    pub(super) fn ceiling(&self, cover: Bits<W>) -> Score {
        cover.len() as Score * self.round()
    }
}
