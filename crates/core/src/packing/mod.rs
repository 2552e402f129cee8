//! Packings of disjoint copies of a pattern.
//!
//! Claims compare these numbers with game values and with each other, so nothing here calls the game solver or leans
//! on such a claim. Only the rules' enumeration of copies is shared.

mod branches;
mod host;
mod leftover;
mod loads;
mod maximal;
mod maximum;
mod pendant;
mod search;
mod sweep;
mod walk;
mod weights;

use matcher_graph::{Graph, VertexSet, with_width};

use crate::{Bounds, Budget, Pattern, Unfinished};
use host::Host;
pub(crate) use maximum::Aim;

/// The packing number μ: the most disjoint copies of the pattern. The roots do not matter.
///
/// ```
/// use matcher_core::{Bounds, Budget, Pattern, packing_number, smallest_maximal_packing};
/// use matcher_graph::Graph;
///
/// let path = Graph::from_edges(7, (1..7).map(|v| (v - 1, v)));
/// assert_eq!(packing_number(&path, &Pattern::star(), &Budget::default()), Ok(2));
/// assert_eq!(smallest_maximal_packing(&path, &Pattern::star(), &Budget::default()), Ok(1));
/// ```
pub fn packing_number(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<usize, Unfinished> {
    with_width!(graph.order(), W => Ok(maximum::packing(&Host::<W>::new(graph, pattern, budget))?.len()))
}

/// A largest set of disjoint copies of the pattern, each as its vertices in increasing order.
/// The same input gives the same packing, unless a long search runs short of memory.
pub fn maximum_packing(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<Vec<Vec<usize>>, Unfinished> {
    with_width!(graph.order(), W => {
        let copies = maximum::packing(&Host::<W>::new(graph, pattern, budget))?;
        Ok(copies.into_iter().map(|copy| copy.iter().collect()).collect())
    })
}

/// Bounds on the packing number of `within`. It starts from the copies that `known` has there, and puts its best in
/// their place.
pub(crate) fn bounds(
    graph: &Graph,
    pattern: &Pattern,
    budget: &Budget,
    within: VertexSet,
    known: &mut Vec<VertexSet>,
    aim: Aim,
) -> Bounds {
    with_width!(graph.order(), W => {
        let host = Host::<W>::new(graph, pattern, budget);
        let start = known.extract_if(.., |copy| copy.intersects(within)).map(VertexSet::resize).collect::<Vec<_>>();
        let (packing, upper) = maximum::narrow(&host, within.resize() & host.vertices(), &start, aim);
        known.extend(packing.iter().map(|copy| copy.resize()));
        Bounds { lower: packing.len(), upper }
    })
}

/// A number of copies that every maximal packing of `within` reaches, from the most vertices that it can leave over.
pub(crate) fn fewest_by_leftover(graph: &Graph, pattern: &Pattern, budget: &Budget, within: VertexSet) -> usize {
    let left =
        with_width!(graph.order(), W => leftover::most(&Host::<W>::new(graph, pattern, budget), within.resize()));
    (within.len() - left).div_ceil(pattern.order())
}

/// The fewest disjoint copies of the pattern that leave no copy among the other vertices.
pub fn smallest_maximal_packing(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<usize, Unfinished> {
    with_width!(graph.order(), W => maximal::smallest(&Host::<W>::new(graph, pattern, budget)))
}
