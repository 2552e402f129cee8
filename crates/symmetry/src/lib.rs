//! Canonical forms, isomorphisms and orbits of graphs, by individualisation and refinement.
//!
//! ```
//! use matcher_graph::Graph;
//! use matcher_symmetry::{Symmetry, canonical_form, isomorphism};
//!
//! let path = Graph::from_edges(3, [(0, 1), (1, 2)]);
//! let star = Graph::from_edges(3, [(0, 1), (0, 2)]);
//! assert_eq!(canonical_form(&path), canonical_form(&star));
//! assert_eq!(isomorphism(&path, &star).unwrap()[1], 0);
//! assert_eq!(Symmetry::of(&path).orbits, [0, 1, 0]);
//! ```

mod orbits;
mod partition;
mod search;

use matcher_graph::Graph;

pub use search::Symmetry;

/// The vertices in an order that depends only on the isomorphism class: `graph.induced(&order)` is the canonical form.
pub fn canonical_order(graph: &Graph) -> Vec<usize> {
    if graph.is_connected() {
        return Symmetry::of(graph).canonical_order;
    }
    // One search would try the components in many orders where refinement cannot tell them apart.
    let label = |vertices: Vec<usize>| {
        let component = graph.induced(&vertices);
        let order = Symmetry::of(&component).canonical_order;
        (component.induced(&order), order.into_iter().map(|index| vertices[index]).collect::<Vec<_>>())
    };
    let mut components: Vec<_> = graph.components(graph.vertices()).map(|set| label(set.iter().collect())).collect();
    components.sort();
    components.into_iter().flat_map(|(_, order)| order).collect()
}

/// A relabelling of `graph` that is equal for two graphs exactly when they are isomorphic.
pub fn canonical_form(graph: &Graph) -> Graph {
    graph.induced(&canonical_order(graph))
}

/// An isomorphism, if there is one: vertex `v` of `from` is vertex `map[v]` of `to`.
pub fn isomorphism(from: &Graph, to: &Graph) -> Option<Vec<usize>> {
    if (from.order(), from.size()) != (to.order(), to.size()) {
        return None;
    }
    let mut map = vec![0; from.order()];
    canonical_order(from).into_iter().zip(canonical_order(to)).for_each(|(vertex, image)| map[vertex] = image);
    from.edges().all(|(u, v)| to.has_edge(map[u], map[v])).then_some(map)
}
