//! Greedy *covers*: sets of vertices that meet every copy, so that no game outlasts them.

use matcher_graph::{Bits, Graph};

use super::{Pattern, Shape};

impl Pattern {
    /// A cover of the graph on `vertices`. Each in turn joins it only if it would complete a copy outside it.
    pub fn cover<const W: usize>(&self, graph: &Graph, vertices: impl Iterator<Item = usize>) -> Bits<W> {
        if !matches!(self.shape, Shape::General(_)) {
            return short_path_cover(self.order(), |vertex| graph.neighbourhood(vertex), vertices);
        }
        cover_by(vertices, |vertex, within| {
            let part = graph.component_of(vertex, within);
            part.len() >= self.order() && part.iter().any(|root| self.is_opening(graph, part, root))
        })
    }
}

/// The same, given a test of whether a copy within a set holds a vertex.
#[inline(always)]
pub(crate) fn cover_by<const W: usize>(
    vertices: impl Iterator<Item = usize>,
    is_in_copy: impl Fn(usize, Bits<W>) -> bool,
) -> Bits<W> {
    let (mut cover, mut outside) = (Bits::EMPTY, Bits::EMPTY);
    for vertex in vertices {
        let with = outside | Bits::single(vertex);
        if is_in_copy(vertex, with) { cover.insert(vertex) } else { outside = with }
    }
    cover
}

/// The same for the path of `order` 2 or 3. Outside its cover lie single vertices, and for P3 also pairs.
#[inline(always)]
pub(crate) fn short_path_cover<const W: usize>(
    order: usize,
    neighbours: impl Fn(usize) -> Bits<W>,
    vertices: impl Iterator<Item = usize>,
) -> Bits<W> {
    let (mut all, mut outside, mut paired) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
    for vertex in vertices {
        let (own, beside) = (Bits::single(vertex), neighbours(vertex) & outside);
        let stays_out = (beside.len() + 1 < order) & !beside.intersects(paired);
        all |= own;
        outside |= if stays_out { own } else { Bits::EMPTY };
        paired |= if stays_out & !beside.is_empty() { own | beside } else { Bits::EMPTY };
    }
    all - outside
}
