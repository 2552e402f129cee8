//! Trees, hung from a spine: the path that is left when the leaves are stripped again and again.
//!
//! That draws paths, caterpillars and combs as they are usually drawn, and any other tree in tidy layers.

use matcher_graph::{Graph, VertexSet};

use super::{Layout, SPACING};
use crate::geometry::{Point, point};

/// A subtree, as each vertex with its depth and its place from left to right.
type Hanging = Vec<(usize, usize, f64)>;

pub fn layout(graph: &Graph) -> Option<Layout> {
    if !graph.is_tree() {
        return None;
    }
    let spine = spine(graph);
    let above = spine.iter().copied().collect();
    let (placed, _) = side_by_side(spine.iter().map(|&vertex| hang(graph, vertex, above)), 1.0);

    let mut places = vec![(0, 0.0); graph.order()];
    placed.into_iter().for_each(|(vertex, depth, x)| places[vertex] = (depth, x));
    // Layers move apart until no edge is so flat that it grazes the next vertex along.
    let mut drops = vec![0.9_f64; graph.order()];
    for ((upper, x), (lower, y)) in graph.edges().map(|(u, v)| (places[u], places[v])) {
        if upper != lower {
            drops[upper.min(lower)] = drops[upper.min(lower)].max(0.45 * (x - y).abs());
        }
    }
    let position = |&(depth, x): &(usize, f64)| -> Point { point(x, drops[..depth].iter().sum()) };
    Some(Layout::straight(graph, places.iter().map(position).collect()))
}

/// The spine from its lower-numbered end.
fn spine(graph: &Graph) -> Vec<usize> {
    let mut core = graph.vertices();
    let degree = |vertex, core: VertexSet| (graph.neighbourhood(vertex) & core).len();
    while core.iter().any(|vertex| degree(vertex, core) > 2) {
        core = core.iter().filter(|&vertex| degree(vertex, core) > 1).collect();
    }
    let end = core.iter().find(|&vertex| degree(vertex, core) < 2);
    let next = |&vertex: &usize| {
        core.remove(vertex);
        (graph.neighbourhood(vertex) & core).first()
    };
    std::iter::successors(end, next).collect()
}

/// The subtree of `top` that avoids `above`, with `top` centred over its children at place 0.
fn hang(graph: &Graph, top: usize, above: VertexSet) -> Hanging {
    let children = (graph.neighbourhood(top) - above).iter();
    let (below, span) = side_by_side(children.map(|child| hang(graph, child, VertexSet::single(top))), SPACING);
    below.into_iter().map(|(vertex, depth, x)| (vertex, depth + 1, x - span / 2.0)).chain([(top, 0, 0.0)]).collect()
}

/// Sets subtrees as close as they fit, their tops at least `step` apart from place 0. Also gives the last top's place.
fn side_by_side(subtrees: impl Iterator<Item = Hanging>, step: f64) -> (Hanging, f64) {
    let (mut placed, mut right_edge, mut top) = (Hanging::new(), Vec::<f64>::new(), None);
    for subtree in subtrees {
        // Cousins stand further apart than siblings, so that the eye groups them rightly.
        let clear = |&(_, depth, x): &(usize, usize, f64)| {
            Some(right_edge.get(depth)? + if depth == 0 { step } else { 1.15 * SPACING } - x)
        };
        let shift = subtree.iter().filter_map(clear).fold(top.unwrap_or(0.0), f64::max);
        for (vertex, depth, x) in subtree {
            right_edge.resize(right_edge.len().max(depth + 1), f64::NEG_INFINITY);
            right_edge[depth] = right_edge[depth].max(x + shift);
            placed.push((vertex, depth, x + shift));
        }
        top = Some(shift);
    }
    (placed, top.unwrap_or(0.0))
}
