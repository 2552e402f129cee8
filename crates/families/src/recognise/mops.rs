//! Recognises maximal outerplanar graphs.

use matcher_graph::Graph;

/// The outer cycle of a maximal outerplanar graph, from vertex 0 towards its lower neighbour on the cycle.
/// `None` for any other graph, and for fewer than 3 vertices.
pub fn outer_cycle(graph: &Graph) -> Option<Vec<usize>> {
    let order = graph.order();
    if order < 3 || graph.size() != 2 * order - 3 {
        return None;
    }
    // The outer edges are those in exactly one triangle.
    let is_outer = |u, v| graph.neighbours(v).filter(|&apex| graph.has_edge(u, apex)).count() == 1;
    let (mut cycle, mut visited, mut last) = (vec![0], vec![false; order], 0);
    // Cutting off ears as we walk checks the rest: `order - 2` ears use up the other edges, and none of them cross.
    let mut uncut = vec![0];
    while cycle.len() < order {
        visited[last] = true;
        last = graph.neighbours(last).find(|&next| !visited[next] && is_outer(last, next))?;
        while uncut.len() >= 2 && graph.has_edge(uncut[uncut.len() - 2], last) {
            uncut.pop();
        }
        uncut.push(last);
        cycle.push(last);
    }
    (uncut.len() == 2).then_some(cycle)
}
