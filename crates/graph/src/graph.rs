//! The graph type.

use std::fmt;

use crate::{Bits, VertexSet, with_width};

/// The most vertices that a [`Graph`] may have.
pub const MAX_ORDER: usize = 1024;

/// A simple undirected graph on the vertices `0..order`, stored as an adjacency bit matrix.
///
/// Equality compares labelled graphs, not isomorphism classes.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Graph {
    order: usize,
    /// One row for each vertex, of `order.div_ceil(64)` words.
    pub(crate) matrix: Vec<u64>,
}

impl Graph {
    /// The graph with `order` vertices and no edges.
    ///
    /// # Panics
    /// If `order` is over [`MAX_ORDER`].
    #[inline]
    pub fn edgeless(order: usize) -> Self {
        assert!(order <= MAX_ORDER, "{order} vertices is over the limit of {MAX_ORDER}");
        Self { order, matrix: vec![0; order * order.div_ceil(64)] }
    }

    /// The graph with the given edges; a repeated edge counts once.
    ///
    /// # Panics
    /// As [`Graph::edgeless`] and [`Graph::add_edge`] do.
    pub fn from_edges(order: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut graph = Self::edgeless(order);
        edges.into_iter().for_each(|(u, v)| graph.add_edge(u, v));
        graph
    }

    /// Joins `u` and `v`.
    ///
    /// # Panics
    /// If they are equal or out of range.
    #[inline]
    pub fn add_edge(&mut self, u: usize, v: usize) {
        assert!(u != v && u.max(v) < self.order, "no edge {u}-{v} in a simple graph of order {}", self.order);
        let words = self.words();
        self.matrix[u * words + v / 64] |= 1 << (v % 64);
        self.matrix[v * words + u / 64] |= 1 << (u % 64);
    }

    /// Parts `u` and `v`, if they are joined.
    #[inline]
    pub fn remove_edge(&mut self, u: usize, v: usize) {
        let words = self.words();
        self.matrix[u * words + v / 64] &= !(1 << (v % 64));
        self.matrix[v * words + u / 64] &= !(1 << (u % 64));
    }

    /// The number of vertices.
    #[inline]
    pub fn order(&self) -> usize {
        self.order
    }

    /// The number of edges.
    #[inline]
    pub fn size(&self) -> usize {
        self.matrix.iter().map(|word| word.count_ones() as usize).sum::<usize>() / 2
    }

    /// All the vertices.
    #[inline]
    pub fn vertices(&self) -> VertexSet {
        VertexSet::below(self.order)
    }

    /// Whether `u` and `v` are joined.
    #[inline]
    pub fn has_edge(&self, u: usize, v: usize) -> bool {
        self.row(u)[v / 64] >> (v % 64) & 1 == 1
    }

    /// The number of neighbours of `vertex`.
    #[inline]
    pub fn degree(&self, vertex: usize) -> usize {
        self.row(vertex).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The neighbours of `vertex` in increasing order.
    #[inline]
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        let words = self.row(vertex).iter().enumerate();
        words.flat_map(|(index, &word)| Bits([word]).iter().map(move |bit| 64 * index + bit))
    }

    /// The neighbours of `vertex` as a set. `W` words must hold the order.
    #[inline]
    pub fn neighbourhood<const W: usize>(&self, vertex: usize) -> Bits<W> {
        debug_assert!(self.words() <= W);
        Bits::from_words(self.row(vertex))
    }

    /// Each edge once, as `(u, v)` with `u < v`, in increasing order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.order).flat_map(|u| self.neighbours(u).filter(move |&v| u < v).map(move |v| (u, v)))
    }

    /// The subgraph induced by `vertices`, in which `vertices[i]` becomes `i`. A permutation relabels the graph.
    pub fn induced(&self, vertices: &[usize]) -> Self {
        let mut labels = vec![None; self.order];
        vertices.iter().enumerate().for_each(|(new, &old)| labels[old] = Some(new));
        Self::from_edges(vertices.len(), self.edges().filter_map(|(u, v)| labels[u].zip(labels[v])))
    }

    /// This graph beside `other`, whose vertices are numbered after ours.
    pub fn disjoint_union(&self, other: &Self) -> Self {
        let shifted = other.edges().map(|(u, v)| (u + self.order, v + self.order));
        Self::from_edges(self.order + other.order, self.edges().chain(shifted))
    }

    /// Every neighbour of a vertex in `set`.
    #[inline]
    pub fn around<const W: usize>(&self, set: Bits<W>) -> Bits<W> {
        set.iter().fold(Bits::EMPTY, |around, vertex| around | self.neighbourhood(vertex))
    }

    /// The component of `vertex` in the subgraph induced by `within`, which must hold it.
    #[inline]
    pub fn component_of<const W: usize>(&self, vertex: usize, within: Bits<W>) -> Bits<W> {
        let (mut component, mut frontier) = (Bits::single(vertex), Bits::single(vertex));
        while !frontier.is_empty() && component != within {
            frontier = (self.around(frontier) & within) - component;
            component |= frontier;
        }
        component
    }

    /// The connected components of the subgraph induced by `within`, by lowest vertex.
    #[inline]
    pub fn components<const W: usize>(&self, mut within: Bits<W>) -> impl Iterator<Item = Bits<W>> + '_ {
        std::iter::from_fn(move || {
            let component = self.component_of(within.first()?, within);
            within -= component;
            Some(component)
        })
    }

    /// The number of connected components.
    pub fn component_count(&self) -> usize {
        with_width!(self.order, W => self.components(Bits::<W>::below(self.order)).count())
    }

    /// Whether there is exactly one component; the graph with no vertices has none.
    pub fn is_connected(&self) -> bool {
        self.component_count() == 1
    }

    /// Whether there is no cycle.
    pub fn is_forest(&self) -> bool {
        self.size() + self.component_count() == self.order
    }

    /// Whether the graph is connected and has no cycle.
    pub fn is_tree(&self) -> bool {
        self.size() + 1 == self.order && self.is_connected()
    }

    /// Whether there is no odd cycle.
    pub fn is_bipartite(&self) -> bool {
        with_width!(self.order, W => self.no_edge_within_a_layer::<W>())
    }

    fn no_edge_within_a_layer<const W: usize>(&self) -> bool {
        let mut unseen = Bits::<W>::below(self.order);
        while let Some(start) = unseen.first() {
            let mut layer = Bits::single(start);
            while !layer.is_empty() {
                unseen -= layer;
                let reached = layer.iter().fold(Bits::EMPTY, |set, vertex| set | self.neighbourhood(vertex));
                if reached.intersects(layer) {
                    return false;
                }
                layer = reached & unseen;
            }
        }
        true
    }

    /// The outer cycle of a maximal outerplanar graph, from vertex 0 towards its lower neighbour on the cycle.
    /// `None` for any other graph, and for fewer than 3 vertices.
    pub fn outer_cycle(&self) -> Option<Vec<usize>> {
        let order = self.order();
        if order < 3 || self.size() != 2 * order - 3 {
            return None;
        }
        // The outer edges are those in exactly one triangle.
        let is_outer = |u, v| self.neighbours(v).filter(|&apex| self.has_edge(u, apex)).count() == 1;
        let (mut cycle, mut visited, mut last) = (vec![0], vec![false; order], 0);
        // Cutting off ears as we walk checks the rest: `order - 2` ears use up the other edges, and none of them cross.
        let mut uncut = vec![0];
        while cycle.len() < order {
            visited[last] = true;
            last = self.neighbours(last).find(|&next| !visited[next] && is_outer(last, next))?;
            while uncut.len() >= 2 && self.has_edge(uncut[uncut.len() - 2], last) {
                uncut.pop();
            }
            uncut.push(last);
            cycle.push(last);
        }
        (uncut.len() == 2).then_some(cycle)
    }

    #[inline]
    fn words(&self) -> usize {
        self.order.div_ceil(64)
    }

    #[inline]
    fn row(&self, vertex: usize) -> &[u64] {
        &self.matrix[vertex * self.words()..][..self.words()]
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Graph({})", self.to_graph6())
    }
}
