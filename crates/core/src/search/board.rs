//! The graph and the game, in the form that the search reads.

use std::ops::ControlFlow::{self, Break, Continue};

use matcher_graph::{Bits, Graph};

use super::score::{Range, Score};
use super::slots::Slots;
use crate::rules::Shape;
use crate::{Budget, Game, Player};

pub(super) struct Board<const W: usize> {
    adjacent: Box<Slots<Bits<W>, W>>,
    pub order: usize,
    pub size: usize,
    pub shape: Shape,
    initiator: Player,
    /// Whether a copy is a reply to each of its vertices.
    pub rooted_anywhere: bool,
    /// The vertices in one copy.
    pub copy_len: usize,
    /// The points in one round: one for each vertex, except in star/min, where regions share a round by halves.
    pub points: Score,
    /// The score of one round.
    pub round: Score,
    /// `2^16 / copy_len`, rounded up, to divide by multiplying.
    reciprocal: usize,
}

impl<const W: usize> Board<W> {
    pub(super) fn new(graph: &Graph, Game { pattern, initiator }: &Game) -> Self {
        let mut adjacent = Box::<Slots<_, W>>::default();
        (0..graph.order()).for_each(|vertex| adjacent[vertex] = graph.neighbourhood(vertex));
        let is_star_min = (&pattern.shape, initiator) == (&Shape::Path { centre: true, end: false }, &Player::Min);
        let points = if is_star_min { 2 } else { pattern.order() as Score };
        Self {
            adjacent,
            order: graph.order(),
            size: graph.size(),
            shape: pattern.shape.clone(),
            initiator: *initiator,
            rooted_anywhere: matches!(pattern.shape, Shape::Path { centre: true, end: true } | Shape::Edge)
                || pattern.roots().len() == pattern.order(),
            copy_len: pattern.order(),
            points,
            round: if *initiator == Player::Max { points } else { -points },
            reciprocal: (1_usize << 16).div_ceil(pattern.order()),
        }
    }

    #[inline(always)]
    pub(super) fn max_initiates(&self) -> bool {
        self.initiator == Player::Max
    }

    #[inline(always)]
    pub(super) fn is_p3(&self) -> bool {
        matches!(self.shape, Shape::Path { .. })
    }

    /// Whether the pattern is neither K2 nor P3.
    #[inline(always)]
    pub(super) fn is_general(&self) -> bool {
        matches!(self.shape, Shape::General(_))
    }

    #[inline(always)]
    pub(super) fn vertices(&self) -> Bits<W> {
        Bits::below(self.order)
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, vertex: usize) -> Bits<W> {
        self.adjacent[vertex]
    }

    /// None if `set` is empty.
    #[inline(always)]
    pub(super) fn neighbours_of_first(&self, set: Bits<W>) -> Bits<W> {
        std::hint::select_unpredictable(set.is_empty(), set, self.adjacent[set.first().unwrap_or(64 * W)])
    }

    #[inline(always)]
    pub(super) fn degree(&self, vertex: usize, within: Bits<W>) -> usize {
        (self.neighbours(vertex) & within).len()
    }

    /// The vertex `among` some that has the fewest neighbours `within` others.
    #[inline(always)]
    pub(super) fn loneliest(&self, among: Bits<W>, within: Bits<W>) -> usize {
        let mut best = usize::MAX;
        for vertex in among {
            best = best.min(self.degree(vertex, within) << 10 | vertex);
        }
        best % 1024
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

    /// The vertices with at least one neighbour in `set`, and those with at least two.
    #[inline(always)]
    pub(super) fn around_twice(&self, set: Bits<W>) -> (Bits<W>, Bits<W>) {
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for vertex in set {
            twice |= once & self.neighbours(vertex);
            once |= self.neighbours(vertex);
        }
        (once, twice)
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

    /// Calls `each` with the copies rooted at `root`. It breaks with `B::default()` if the budget runs out.
    #[inline(always)]
    pub(super) fn for_each_copy<B: Default>(
        &self,
        within: Bits<W>,
        root: usize,
        budget: &Budget,
        each: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let poll = || if budget.is_spent() { Break(B::default()) } else { Continue(()) };
        self.shape.for_each_copy_polling(|vertex| self.neighbours(vertex), within, root, poll, each)
    }

    /// A copy in `set`, if there is one. It reads no clock, so the set or the pattern must be small.
    #[inline(always)]
    pub(super) fn find_copy(&self, set: Bits<W>) -> Option<Bits<W>> {
        for root in set {
            if let Break(copy) = self.shape.for_each_copy(|vertex| self.neighbours(vertex), set, root, Break) {
                return Some(copy);
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn score(&self, rounds: usize) -> Score {
        self.round * rounds as Score
    }

    #[inline(always)]
    pub(super) fn rounds(&self, score: Score) -> usize {
        (score / self.round) as usize
    }

    /// The vertices that the rounds of `score` take.
    #[inline(always)]
    pub(super) fn span(&self, score: Score) -> usize {
        let points = score.unsigned_abs() as usize;
        if self.points as usize == self.copy_len { points } else { points * 3 / 2 }
    }

    /// The scores of games that last from `least` to `most` points.
    #[inline(always)]
    pub(super) fn range(&self, least: Score, most: Score) -> Range {
        if self.max_initiates() { Range { low: least, high: most } } else { Range { low: -most, high: -least } }
    }

    /// The score of lone vertices and pairs. Maximizer can visit those with an exposed vertex, for a point a vertex.
    #[inline(always)]
    pub(super) fn score_of_scraps(&self, scraps: Bits<W>, exposed: Bits<W>) -> Score {
        let exposed = if self.max_initiates() { scraps & exposed } else { Bits::EMPTY };
        (exposed | (self.around(exposed) & scraps)).len() as Score
    }

    /// What the number of vertices alone says about a connected piece.
    #[inline(always)]
    pub(super) fn range_by_len(&self, piece: Bits<W>, exposed: Bits<W>) -> Range {
        let whole = ((piece.len() * self.reciprocal) >> 16) as Score * self.points;
        if piece.intersects(exposed) {
            // Visits take a piece that holds no copy, if the initiator wants them to.
            let most = if self.max_initiates() { piece.len() as Score } else { whole };
            self.range(if whole == 0 { most } else { Score::from(!self.is_general()) }, most)
        } else {
            // A connected piece that is large enough holds K2 and P3, though it need not hold any other pattern.
            self.range(if self.is_general() { 0 } else { whole.min(self.points) }, whole)
        }
    }
}
