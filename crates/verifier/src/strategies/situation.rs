//! What a strategy sees when it moves.

use matcher_core::Pattern;
use matcher_graph::{Graph, VertexSet};

/// A game in progress.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The whole graph.
    pub graph: &'a Graph,
    /// Its m, in a family sized by m.
    pub m: usize,
    /// What each round removes.
    pub pattern: &'a Pattern,
    /// For each vertex, its copy in a maximum packing of the whole graph, or the empty set. There are none unless the
    /// strategy asks for a packing.
    pub packed_with: &'a [VertexSet],
    /// The vertices not yet taken.
    pub remaining: VertexSet,
    /// What the strategy has chosen to remember; at first 0.
    pub memory: usize,
}

impl Situation<'_> {
    /// The number of rounds played.
    pub fn rounds(&self) -> usize {
        (self.graph.order() - self.remaining.len()) / self.pattern.order()
    }

    /// The legal openings.
    pub fn openings(&self) -> Vec<usize> {
        self.pattern.openings(self.graph, self.remaining).iter().collect()
    }

    /// The legal openings that are `wanted`.
    pub fn openings_where(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        self.openings().into_iter().filter(|&vertex| wanted(vertex)).collect()
    }

    /// The legal replies to `opening`.
    pub fn replies(&self, opening: usize) -> Vec<VertexSet> {
        self.pattern.replies(self.graph, self.remaining, opening)
    }

    /// The legal replies to `opening` that are `wanted`.
    pub fn replies_where(&self, opening: usize, wanted: impl Fn(VertexSet) -> bool) -> Vec<VertexSet> {
        self.replies(opening).into_iter().filter(|&copy| wanted(copy)).collect()
    }

    /// The copy of the packing that holds `vertex`, if no round has broken it.
    pub fn home(&self, vertex: usize) -> Option<&VertexSet> {
        self.packed_with.get(vertex).filter(|copy| copy.contains(vertex) && copy.is_subset(self.remaining))
    }

    /// The remaining neighbours of `vertex`.
    pub fn near(&self, vertex: usize) -> VertexSet {
        self.graph.neighbourhood(vertex) & self.remaining
    }

    /// The remaining vertices, less the components that are too small to hold a copy.
    pub fn in_play(&self) -> VertexSet {
        let large = self.graph.components(self.remaining).filter(|component| component.len() >= self.pattern.order());
        large.fold(VertexSet::EMPTY, |all, component| all | component)
    }

    /// Whether taking `copy` leaves a component that copies of the pattern cannot fill.
    pub fn spoils(&self, copy: VertexSet) -> bool {
        self.graph.components(self.remaining - copy).any(|component| component.len() % self.pattern.order() != 0)
    }
}

/// The moves `preferred`, or if there are none, the moves `otherwise`.
pub(super) fn or_else<T>(preferred: Vec<T>, otherwise: impl FnOnce() -> Vec<T>) -> Vec<T> {
    if preferred.is_empty() { otherwise() } else { preferred }
}

pub(super) fn set<const N: usize>(vertices: [usize; N]) -> VertexSet {
    vertices.into_iter().collect()
}
