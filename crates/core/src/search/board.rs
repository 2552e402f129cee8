//! The graph and the game, in the form that the search reads.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use matcher_graph::{Bits, Graph};

use super::gadgets::Window;
use super::score::{Range, Score};
use super::techniques::{Technique, Techniques};
use super::twins::Twins;
use crate::rules::Shape;
use crate::{Game, Player};

pub(super) struct Board<'a, const W: usize> {
    /// Neighbourhoods, padded to `64 * W` so that indexing needs no check.
    adjacent: Box<[[Bits<W>; 64]; W]>,
    pub order: usize,
    pub shape: &'a Shape,
    /// The vertices in one copy.
    pub copy_len: usize,
    /// The score of one round: 1 or -1.
    pub round: Score,
    pub techniques: Techniques,
    pub twins: Twins<W>,
    pub windows: OnceLock<Vec<Window<W>>>,
    /// `2^16 / copy_len`, rounded up, to divide by multiplying.
    reciprocal: usize,
}

impl<'a, const W: usize> Board<'a, W> {
    pub(super) fn new(graph: &Graph, game: &'a Game, techniques: Techniques) -> Self {
        let mut adjacent: Box<[_; W]> = vec![[Bits::EMPTY; 64]; W].try_into().expect("the vector has W blocks");
        let rows = &mut adjacent.as_flattened_mut()[..graph.order()];
        rows.iter_mut().enumerate().for_each(|(vertex, row)| *row = graph.neighbourhood(vertex));
        Self {
            twins: if techniques.has(Technique::Twins) { Twins::among(rows) } else { Twins::default() },
            adjacent,
            order: graph.order(),
            shape: &game.pattern.shape,
            copy_len: game.pattern.order(),
            round: if game.initiator == Player::Max { 1 } else { -1 },
            techniques,
            windows: OnceLock::new(),
            reciprocal: (1_usize << 16).div_ceil(game.pattern.order()),
        }
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, vertex: usize) -> Bits<W> {
        self.adjacent.as_flattened()[vertex % (64 * W)]
    }

    #[inline(always)]
    pub(super) fn degree(&self, vertex: usize, within: Bits<W>) -> usize {
        (self.neighbours(vertex) & within).len()
    }

    /// Every vertex with a neighbour in `set`.
    #[inline(always)]
    pub(super) fn around(&self, set: Bits<W>) -> Bits<W> {
        let mut around = Bits::EMPTY;
        for vertex in set {
            around |= self.neighbours(vertex);
        }
        around
    }

    /// Takes one component out of `left`, every component of which holds a vertex of `seeds`.
    ///
    /// A component that reaches all the seeds is the only one, so the flood often stops after a few steps.
    #[inline(always)]
    pub(super) fn take_piece(&self, left: &mut Bits<W>, seeds: Bits<W>) -> Option<Bits<W>> {
        let seeds = seeds & *left;
        let mut piece = Bits::single(seeds.first()?);
        let mut frontier = piece;
        while !frontier.is_empty() {
            if seeds.is_subset(piece) {
                return Some(std::mem::take(left));
            }
            frontier = (self.around(frontier) & *left) - piece;
            piece |= frontier;
        }
        *left -= piece;
        Some(piece)
    }

    #[inline(always)]
    pub(super) fn for_each_copy<B>(
        &self,
        within: Bits<W>,
        root: usize,
        visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.shape.for_each_copy(|vertex| self.neighbours(vertex), within, root, visit)
    }

    /// The most copies that fit in `len` vertices.
    #[inline(always)]
    pub(super) fn fitting(&self, len: usize) -> usize {
        (len * self.reciprocal) >> 16
    }

    /// What the number of vertices alone says about a connected piece.
    #[inline(always)]
    pub(super) fn range_by_len(&self, len: usize) -> Range {
        let most = self.fitting(len) as Score;
        // A connected piece that is large enough holds K2 and P3, but need not hold any other pattern.
        let least = if matches!(self.shape, Shape::General(_)) { 0 } else { most.min(1) };
        if self.round > 0 { Range { low: least, high: most } } else { Range { low: -most, high: -least } }
    }
}
