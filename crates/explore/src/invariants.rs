//! Properties of a graph that need no search.

use matcher_graph::{Bits, Graph, with_width};
use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;

/// The girth of a forest, and the diameter of a disconnected graph.
pub const INFINITE: usize = u32::MAX as usize;

pub(crate) fn degrees(graph: &Graph) -> impl Iterator<Item = usize> {
    (0..graph.order()).map(|vertex| graph.degree(vertex))
}

pub(crate) fn matching(graph: &Graph) -> usize {
    maximum_matching(&UnGraph::from(graph)).len()
}

pub(crate) fn diameter(graph: &Graph) -> usize {
    if graph.component_count() > 1 {
        return INFINITE;
    }
    with_width!(graph.order(), W => (0..graph.order()).map(|root| layers::<W>(graph, root).count() - 1).max())
        .unwrap_or(0)
}

pub(crate) fn girth(graph: &Graph) -> usize {
    let mut shortest = INFINITE;
    for root in 0..graph.order() {
        shortest = with_width!(graph.order(), W => shorter_cycle::<W>(graph, root, shortest)).unwrap_or(shortest);
    }
    shortest
}

pub(crate) fn is_triangle_free(graph: &Graph) -> bool {
    with_width!(graph.order(), W => {
        graph.edges().all(|(u, v)| !graph.neighbourhood::<W>(u).intersects(graph.neighbourhood(v)))
    })
}

/// Whether no vertex has three neighbours of which no two are joined.
pub(crate) fn is_claw_free(graph: &Graph) -> bool {
    with_width!(graph.order(), W => {
        let later_strangers = |within: Bits<W>, vertex| within - Bits::below(vertex + 1) - graph.neighbourhood(vertex);
        (0..graph.order()).all(|first| {
            let seconds = later_strangers(Bits::below(graph.order()), first);
            seconds.iter().all(|second| {
                let centres = graph.neighbourhood::<W>(first) & graph.neighbourhood(second);
                let thirds = later_strangers(seconds, second);
                thirds.is_empty() || centres.iter().all(|centre| !thirds.intersects(graph.neighbourhood(centre)))
            })
        })
    })
}

/// The vertices at distance 0, 1, 2, … from `root`.
fn layers<const W: usize>(graph: &Graph, root: usize) -> impl Iterator<Item = Bits<W>> {
    let mut seen = Bits::EMPTY;
    std::iter::successors(Some(Bits::single(root)), move |&layer| {
        seen |= layer;
        let next = layer.iter().fold(Bits::EMPTY, |reached, vertex| reached | graph.neighbourhood(vertex)) - seen;
        (!next.is_empty()).then_some(next)
    })
}

/// The least length below `limit` at which two different paths from `root` meet. They hold a cycle that is no longer,
/// and from a root on a shortest cycle they are that cycle.
fn shorter_cycle<const W: usize>(graph: &Graph, root: usize, limit: usize) -> Option<usize> {
    let mut above = Bits::<W>::EMPTY;
    for (depth, layer) in layers::<W>(graph, root).enumerate().take(limit.div_ceil(2)) {
        if layer.iter().any(|vertex| (graph.neighbourhood(vertex) & above).len() > 1) {
            return Some(2 * depth);
        }
        if layer.iter().any(|vertex| graph.neighbourhood(vertex).intersects(layer)) {
            return Some(2 * depth + 1);
        }
        above = layer;
    }
    None
}
