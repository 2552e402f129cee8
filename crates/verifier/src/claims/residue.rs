//! The sets of vertices that maximal P3-packings leave.

use itertools::Itertools;
use matcher_core::{Bounds, Unfinished};
use matcher_graph::VertexSet;

use crate::Case;

/// Whether every maximal P3-packing leaves a set that is `allowed`.
///
/// A set is left by one exactly when it holds no P3 and P3s cover the other vertices. In a dense graph few sets hold
/// no P3, so this lists those rather than the packings.
pub(super) fn all_residues(case: &Case, allowed: &dyn Fn(VertexSet) -> bool) -> Result<bool, Unfinished> {
    extend(case, VertexSet::EMPTY, case.graph.vertices(), allowed)
}

/// Tries `left`, and its unions with `candidates`: the vertices that can each join it without making a P3.
fn extend(
    case: &Case,
    left: VertexSet,
    mut candidates: VertexSet,
    allowed: &dyn Fn(VertexSet) -> bool,
) -> Result<bool, Unfinished> {
    let graph = case.graph;
    if (graph.order() - left.len()).is_multiple_of(3) && !allowed(left) {
        let rest = graph.induced(&(graph.vertices() - left).iter().collect_vec());
        if 3 * Case::new(&rest, 0, case.budget()).mu()? == rest.order() {
            return Ok(false);
        }
    }
    if !candidates.is_empty() && case.budget().is_spent() {
        return Err(Unfinished(Bounds { lower: 0, upper: 1 }));
    }
    while let Some(vertex) = candidates.pop_first() {
        let near: VertexSet = graph.neighbourhood(vertex);
        let near_any =
            |set: VertexSet| set.iter().fold(VertexSet::EMPTY, |all, other| all | graph.neighbourhood(other));
        let barred = if near.intersects(left) { near | near_any(near & left) } else { near & near_any(left) };
        if !extend(case, left | VertexSet::single(vertex), candidates - barred, allowed)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use matcher_core::{Budget, Named};
    use matcher_graph::Graph;

    use super::*;

    fn residues(graph: &Graph, left: VertexSet, found: &mut Vec<VertexSet>) {
        let p3 = &Named::UnrootedMax.game().pattern;
        let copies = left.iter().flat_map(|vertex| p3.replies(graph, left, vertex)).unique().collect_vec();
        if copies.is_empty() {
            found.push(left);
        }
        copies.into_iter().for_each(|copy| residues(graph, left - copy, found));
    }

    #[test]
    fn finds_exactly_the_sets_that_packings_leave() {
        let (mut random, budget) = (fastrand::Rng::with_seed(1), Budget::default());
        for _ in 0..40 {
            let graph =
                Graph::from_edges(8, (0..8).array_combinations().map(|[u, v]| (u, v)).filter(|_| random.u8(..3) == 0));
            let (case, mut found) = (Case::new(&graph, 0, &budget), Vec::new());
            residues(&graph, graph.vertices(), &mut found);
            assert_eq!(all_residues(&case, &|left| found.contains(&left)), Ok(true));
            for &banned in found.iter().unique() {
                assert_eq!(all_residues(&case, &|left| left != banned), Ok(false));
            }
        }
    }
}
