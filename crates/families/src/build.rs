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
    cartesian_product(&path(rows), &path(columns))
}

/// The cliques `0..m` and `m..2m`, with each `i` joined to `m + i`.
pub fn rook(m: usize) -> Graph {
    cartesian_product(&path(2), &complete(m))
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

/// The complete bipartite graph with the sides `0..a` and `a..a + b`.
pub fn complete_bipartite(a: usize, b: usize) -> Graph {
    Graph::from_edges(a + b, (0..a).flat_map(|u| (a..a + b).map(move |v| (u, v))))
}

/// `base`, and one last vertex that is joined to all of it.
pub fn cone(base: &Graph) -> Graph {
    let hub = base.order();
    Graph::from_edges(hub + 1, base.edges().chain((0..hub).map(|v| (v, hub))))
}

/// The triangles `2i, 2i + 1, 2m`.
pub fn friendship(m: usize) -> Graph {
    cone(&Graph::from_edges(2 * m, (0..m).map(|i| (2 * i, 2 * i + 1))))
}

/// The cycle `0..2m` with the rungs `i, m + i`, for an m of 2 or more.
pub fn moebius(m: usize) -> Graph {
    Graph::from_edges(2 * m, cycle(2 * m).edges().chain((0..m).map(|i| (i, m + i))))
}

/// The [`path`], with an edge between any two vertices up to `k` apart.
pub fn path_power(order: usize, k: usize) -> Graph {
    Graph::from_edges(order, (0..order).flat_map(|v| (v.saturating_sub(k)..v).map(move |u| (u, v))))
}

/// The [`cycle`], with an edge between any two vertices up to `k` apart.
pub fn cycle_power(order: usize, k: usize) -> Graph {
    Graph::from_edges(order, (0..order).flat_map(|v| (1..=k.min(order / 2)).map(move |step| (v, (v + step) % order))))
}

/// The numbers of `dimension` bits, joined where they differ in one.
pub fn hypercube(dimension: usize) -> Graph {
    (0..dimension).fold(path(1), |cube, _| cartesian_product(&path(2), &cube))
}

/// The generalized Petersen graph: the cycle `0..n`, the spokes `i, n + i`, and steps of `k` round `n..2n`.
pub fn petersen(n: usize, k: usize) -> Graph {
    Graph::from_edges(2 * n, (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)]))
}

/// The complete binary tree, in which the children of `i` are `2i + 1` and `2i + 2`.
pub fn binary_tree(height: usize) -> Graph {
    let order = (2 << height) - 1;
    Graph::from_edges(order, (1..order).map(|v| ((v - 1) / 2, v)))
}

/// The Cartesian product, in which the pair `(u, v)` is vertex `u * right.order() + v`.
pub fn cartesian_product(left: &Graph, right: &Graph) -> Graph {
    let (rows, columns) = (left.order(), right.order());
    let across = right.edges().flat_map(|(u, v)| (0..rows).map(move |row| (row * columns + u, row * columns + v)));
    let down = left.edges().flat_map(|(u, v)| (0..columns).map(move |at| (u * columns + at, v * columns + at)));
    Graph::from_edges(rows * columns, across.chain(down))
}
