//! Complete bipartite graphs, with each side in a row.

use matcher_graph::{Graph, VertexSet};

use super::Layout;
use crate::geometry::{Point, point};

pub fn layout(graph: &Graph) -> Option<Layout> {
    let lower: VertexSet = graph.neighbourhood(0);
    let upper = graph.vertices() - lower;
    if graph.size() != upper.len() * lower.len() || upper.iter().any(|vertex| graph.neighbourhood(vertex) != lower) {
        return None;
    }
    // The flattest edge must clear the vertex next to its end.
    let height = (0.25 * graph.order() as f64).max(1.6);
    let mut vertices = vec![Point::default(); graph.order()];
    for (side, y) in [(upper, 0.0), (lower, height)] {
        for (column, vertex) in side.iter().enumerate() {
            vertices[vertex] = point(column as f64 - side.len() as f64 / 2.0, y);
        }
    }
    Some(Layout::straight(graph, vertices))
}
