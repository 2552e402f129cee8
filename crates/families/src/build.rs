//! The families with one member of each size. Each builder panics past [`matcher_graph::MAX_ORDER`] vertices.

use matcher_graph::Graph;

/// The path `0, 1, …, order - 1`.
pub fn path(order: usize) -> Graph {
    Graph::from_edges(order, (1..order).map(|v| (v - 1, v)))
}

/// The cycle `0, 1, …, order - 1`, for an order of 3 or more.
pub fn cycle(order: usize) -> Graph {
    Graph::from_edges(order, (0..order).map(|v| (v, (v + 1) % order)))
}

/// The complete graph.
pub fn complete(order: usize) -> Graph {
    Graph::from_edges(order, (0..order).flat_map(|v| (0..v).map(move |u| (u, v))))
}

/// The grid, numbered row by row: vertex `row * columns + column`.
pub fn grid(rows: usize, columns: usize) -> Graph {
    let order = rows * columns;
    let across = (0..order).filter(|v| v % columns > 0).map(|v| (v - 1, v));
    Graph::from_edges(order, across.chain((columns..order).map(|v| (v - columns, v))))
}

/// The cliques `0..m` and `m..2m`, with each `i` joined to `m + i`.
pub fn rook(m: usize) -> Graph {
    let mut graph = complete(m).disjoint_union(&complete(m));
    (0..m).for_each(|i| graph.add_edge(i, m + i));
    graph
}

/// `base`, of order m, with the leaves `m + 2i` and `m + 2i + 1` on each vertex `i`.
pub fn double_corona(base: &Graph) -> Graph {
    let m = base.order();
    Graph::from_edges(3 * m, base.edges().chain((0..2 * m).map(|leaf| (leaf / 2, m + leaf))))
}

/// The [`double_corona`] of the path on `m` vertices.
pub fn caterpillar(m: usize) -> Graph {
    double_corona(&path(m))
}

/// The path `0..m`, with the tooth `i, m + i, 2m + i` on each vertex `i`.
pub fn comb(m: usize) -> Graph {
    Graph::from_edges(3 * m, path(m).edges().chain((m..3 * m).map(|v| (v - m, v))))
}
