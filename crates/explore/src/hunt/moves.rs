//! Where a walk starts, and the steps that it takes.

use fastrand::Rng;
use matcher_graph::Graph;

/// How many graphs are drawn before the most edges that one may have is doubled.
const PATIENCE: u64 = 16;

/// A graph from a mixture wide enough to meet most conditions: often a tree, bipartite or regular.
///
/// Dense graphs are dear to solve, and every opening tends to be as good as any other, which gives a walk no slope. So
/// graphs get denser only with `failures`, the number that the condition has turned down.
pub(super) fn random_graph(order: usize, failures: u64, rng: &mut Rng) -> Graph {
    let mut graph = Graph::edgeless(order);
    if order < 2 {
        return graph;
    }
    let is_capped = failures >= PATIENCE && rng.u8(..4) == 0;
    let cap = if is_capped { 1 + below(rng, order.min(7) - 1) } else { order };
    let sides = if rng.u8(..4) == 0 { 2 } else { order };
    let join = |graph: &mut Graph, u: usize, v: usize| {
        if u % sides != v % sides && graph.degree(u).max(graph.degree(v)) < cap {
            graph.add_edge(u, v);
        }
    };
    if !is_capped && rng.u8(..4) > 0 {
        // An odd step back changes side.
        (1..order).for_each(|v| join(&mut graph, v, v - (below(rng, v.div_ceil(2)) * 2 + 1)));
    }
    let plenty = 4 * order * order;
    let scale = plenty.min(order << (failures / PATIENCE).min(12));
    let tries = if is_capped { plenty } else { below(rng, scale) >> below(rng, scale.ilog2() as usize + 1) };
    (0..tries).for_each(|_| join(&mut graph, below(rng, order), below(rng, order)));
    graph
}

/// A graph a small step away. Edges come and go equally often, so that a sparse graph does not drift to a dense one.
pub(super) fn neighbour(graph: &Graph, rng: &mut Rng) -> Graph {
    let mut next = graph.clone();
    while graph.order() > 1 && (next == *graph || rng.u8(..4) == 0) {
        step(&mut next, rng);
    }
    next
}

/// Makes one change, unless the vertices drawn do not allow it.
fn step(graph: &mut Graph, rng: &mut Rng) -> Option<()> {
    let (u, x, kind) = (below(rng, graph.order()), below(rng, graph.order()), rng.u8(..10));
    let mut beside = |graph: &Graph, vertex| graph.neighbours(vertex).nth(below(rng, graph.degree(vertex).max(1)));
    let can_join = |graph: &Graph, u, v| (u != v && !graph.has_edge(u, v)).then_some(());
    match kind {
        0 => can_join(graph, u, x).map(|()| graph.add_edge(u, x))?,
        // Closes a triangle.
        1 => {
            let far = beside(graph, u).and_then(|middle| beside(graph, middle))?;
            can_join(graph, u, far).map(|()| graph.add_edge(u, far))?;
        }
        2..=4 => graph.remove_edge(u, beside(graph, u)?),
        // Moves one end of an edge.
        5..=7 => {
            can_join(graph, u, x)?;
            graph.remove_edge(u, beside(graph, u)?);
            graph.add_edge(u, x);
        }
        // Crosses two edges, which keeps every degree.
        8 => {
            let (v, y) = (beside(graph, u)?, beside(graph, x)?);
            can_join(graph, u, x).and(can_join(graph, v, y))?;
            graph.remove_edge(u, v);
            graph.remove_edge(x, y);
            graph.add_edge(u, x);
            graph.add_edge(v, y);
        }
        // Gives `u` the neighbours of `x`.
        _ => {
            for v in (0..graph.order()).filter(|&v| v != u && v != x) {
                if graph.has_edge(x, v) { graph.add_edge(u, v) } else { graph.remove_edge(u, v) }
            }
        }
    }
    Some(())
}

/// Drawn as a `u32`, since what `usize` draws depends on the machine.
fn below(rng: &mut Rng, end: usize) -> usize {
    rng.u32(..end as u32) as usize
}
