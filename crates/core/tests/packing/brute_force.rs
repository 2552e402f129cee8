//! Packings straight from the definitions, over every set of vertices.

use itertools::Itertools;
use matcher_core::Pattern;
use matcher_graph::Graph;

pub fn holds_copy(graph: &Graph, vertices: &[usize], pattern: &Pattern) -> bool {
    fn extends(graph: &Graph, images: &mut [usize], placed: usize, pattern: &Graph) -> bool {
        placed == images.len()
            || (placed..images.len()).any(|pick| {
                images.swap(placed, pick);
                let fits =
                    (0..placed).all(|u| !pattern.has_edge(u, placed) || graph.has_edge(images[u], images[placed]));
                let found = fits && extends(graph, images, placed + 1, pattern);
                images.swap(placed, pick);
                found
            })
    }
    vertices.len() == pattern.order() && extends(graph, &mut vertices.to_vec(), 0, pattern.graph())
}

/// The sizes of the largest and the smallest maximal packing.
pub fn extremes(graph: &Graph, pattern: &Pattern) -> (usize, usize) {
    let sets = (0..graph.order()).combinations(pattern.order()).filter(|set| holds_copy(graph, set, pattern));
    let copies = sets.map(|set| set.iter().map(|vertex| 1 << vertex).sum::<usize>()).collect_vec();
    let mut covered = vec![false; 1 << graph.order()];
    covered[0] = true;
    let mut sizes = Vec::new();
    for used in 0..covered.len() {
        if covered[used] {
            let further =
                copies.iter().filter(|&copy| copy & used == 0).map(|copy| covered[used | copy] = true).count();
            sizes.extend((further == 0).then_some(used.count_ones() as usize / pattern.order()));
        }
    }
    sizes.into_iter().minmax().into_option().map(|(fewest, most)| (most, fewest)).unwrap()
}
