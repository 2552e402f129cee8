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

/// The partition of a maximal outerplanar graph's vertices into triangles, if it has one; it never has two.
/// `None` for any other graph.
///
/// ```
/// use matcher_families::{Family, triangle_partition};
///
/// assert_eq!(Family::Mop.at(9)?.members().filter_map(|mop| triangle_partition(&mop)).count(), 6);
/// # Ok::<(), matcher_families::FamilyError>(())
/// ```
pub fn triangle_partition(graph: &Graph) -> Option<Vec<[usize; 3]>> {
    outer_cycle(graph)?;
    // What is left stays outerplanar, so it has a vertex with at most two neighbours, whose triangle is forced.
    let mut left = vec![true; graph.order()];
    let (mut pending, mut triangles): (Vec<_>, _) = ((0..graph.order()).collect(), Vec::new());
    while let Some(vertex) = pending.pop() {
        let mut beside = graph.neighbours(vertex).filter(|&other| left[other]);
        let (first, second) = (beside.next(), beside.next());
        if left[vertex] && beside.next().is_none() {
            let (a, b) = first.zip(second).filter(|&(a, b)| graph.has_edge(a, b))?;
            (left[vertex], left[a], left[b]) = (false, false, false);
            pending.extend(graph.neighbours(a).chain(graph.neighbours(b)));
            triangles.push([vertex, a, b]);
        }
    }
    Some(triangles)
}
