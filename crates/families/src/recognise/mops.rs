//! Recognises maximal outerplanar graphs.

use matcher_graph::Graph;

/// [`Graph::outer_cycle`].
pub fn outer_cycle(graph: &Graph) -> Option<Vec<usize>> {
    graph.outer_cycle()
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
