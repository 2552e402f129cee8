//! The graph and the game, in the form that the search reads.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use matcher_graph::{Bits, Graph};

use super::bundles::{self, Store};
use super::gadgets::Branch;
use super::score::{Range, Score};
use super::slots::Slots;
use super::twins::Twins;
use super::{Technique, Techniques};
use crate::rules::Shape;
use crate::small::Small;
use crate::{Budget, Game, Player};

pub(super) struct Board<const W: usize> {
    adjacent: Box<Slots<Bits<W>, W>>,
    pub order: usize,
    /// A vertex with this many neighbours has far more than most.
    pub hub_degree: usize,
    /// Whether a copy is a reply to each of its vertices.
    pub rooted_anywhere: bool,
    pub budget: Budget,
    pub shape: Shape,
    pub built_in: Option<usize>,
    /// The vertices in one copy.
    pub copy_len: usize,
    /// The points in one round: one for each vertex, except in star/min, where regions share a round by halves.
    pub points: Score,
    /// The score of one point: 1 or -1.
    pub sign: Score,
    techniques: Techniques,
    is_stripe_min: bool,
    small: Option<Small>,
    pub twins: Twins<W>,
    /// The vertices that lie in a triangle, if reserves are in use.
    pub in_triangles: Bits<W>,
    /// In percent, or 0 if bundles are not in use. Their store is made when they first get a turn.
    pub density: usize,
    pub bundles: Option<Box<Store>>,
    /// These three are worked out only if the search lasts long enough to want them.
    pub by_degree: OnceLock<Option<Vec<usize>>>,
    pub dissection: OnceLock<Vec<Bits<W>>>,
    pub branches: OnceLock<Vec<Branch<W>>>,
    /// `2^16 / copy_len`, rounded up, to divide by multiplying.
    reciprocal: usize,
}

impl<const W: usize> Board<W> {
    pub(super) fn new(graph: &Graph, game: &Game, budget: &Budget, techniques: Techniques) -> Self {
        let mut adjacent = Box::<Slots<_, W>>::default();
        (0..graph.order()).for_each(|vertex| adjacent[vertex] = graph.neighbourhood(vertex));
        let is_min_on =
            |centre, end| game.initiator == Player::Min && game.pattern.shape == Shape::Path { centre, end };
        let (is_star_min, is_stripe_min) = (is_min_on(true, false), is_min_on(false, true));
        let size = graph.size();
        let in_triangle = |&vertex: &usize| adjacent[vertex].iter().any(|u| adjacent[u].intersects(adjacent[vertex]));
        Self {
            in_triangles: if is_stripe_min { (0..graph.order()).filter(in_triangle).collect() } else { Bits::EMPTY },
            twins: Twins::among(|vertex| adjacent[vertex], graph.order(), techniques),
            adjacent,
            budget: budget.clone(),
            rooted_anywhere: matches!(game.pattern.shape, Shape::Path { centre: true, end: true } | Shape::Edge)
                || game.pattern.roots().len() == game.pattern.order(),
            order: graph.order(),
            hub_degree: graph.order() / 2 + 2 * size / graph.order().max(1),
            shape: game.pattern.shape.clone(),
            built_in: game.built_in(),
            copy_len: game.pattern.order(),
            points: if is_star_min { 2 } else { game.pattern.order() as Score },
            sign: if game.initiator == Player::Max { 1 } else { -1 },
            techniques,
            is_stripe_min,
            small: Small::new(game).filter(|_| techniques.has(Technique::SmallGraphs)),
            density: if techniques.has(Technique::Bundles) && game.built_in().is_some() {
                bundles::density(graph.order(), size)
            } else {
                0
            },
            bundles: None,
            by_degree: OnceLock::new(),
            dissection: OnceLock::new(),
            branches: OnceLock::new(),
            reciprocal: (1_usize << 16).div_ceil(game.pattern.order()),
        }
    }

    #[inline(always)]
    pub(super) fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique) && (technique != Technique::Reserves || self.is_stripe_min)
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
    pub(super) fn neighbours(&self, vertex: usize) -> Bits<W> {
        self.adjacent[vertex]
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

    /// Breaks with `B::default()` if the budget runs out.
    #[inline(always)]
    pub(super) fn for_each_copy<B: Default>(
        &self,
        within: Bits<W>,
        root: usize,
        visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let poll = || if self.budget.is_spent() { ControlFlow::Break(B::default()) } else { ControlFlow::Continue(()) };
        self.shape.for_each_copy_polling(|vertex| self.neighbours(vertex), within, root, poll, visit)
    }

    /// The score of one round.
    #[inline(always)]
    pub(super) fn round(&self) -> Score {
        self.sign * self.points
    }

    /// The score of a piece with no exposed vertex, if it is small enough to need no table.
    #[inline(always)]
    pub(super) fn small_score(&self, piece: Bits<W>) -> Option<Score> {
        let small = self.small.as_ref().filter(|_| piece.len() <= 10)?;
        Some(self.round() * small.value(|vertex| self.neighbours(vertex), piece) as Score)
    }

    /// What the number of vertices alone says about a connected piece.
    #[inline(always)]
    pub(super) fn range_by_len(&self, piece: Bits<W>, exposed: Bits<W>) -> Range {
        let len = piece.len() as Score;
        let whole = ((piece.len() * self.reciprocal) >> 16) as Score * self.points;
        let (least, most) = if piece.intersects(exposed) {
            // Raids take a piece that holds no copy, if the initiator wants them to.
            let most = if self.sign > 0 { len } else { whole };
            (if whole == 0 { most } else { 1 }, most)
        } else if self.is_general() {
            (0, whole)
        } else {
            // A connected piece that is large enough holds K2 and P3, though it need not hold any other pattern.
            (whole.min(self.points), whole)
        };
        if self.sign > 0 { Range { low: least, high: most } } else { Range { low: -most, high: -least } }
    }
}
