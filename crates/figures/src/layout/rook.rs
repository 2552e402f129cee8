//! Two cliques joined by a perfect matching, as two rows with the cliques' edges arching away from the matching.

use matcher_graph::{Graph, VertexSet};

use super::Layout;
use crate::geometry::{Point, point};

pub fn layout(graph: &Graph) -> Option<Layout> {
    let width = graph.order() / 2;
    if (0..graph.order()).any(|vertex| graph.degree(vertex) != width) {
        return None;
    }
    // The matching's edges are those in no triangle.
    let in_triangle = |u, v| graph.neighbourhood::<16>(u).intersects(graph.neighbourhood(v));
    let top: VertexSet = graph.neighbours(0).filter(|&vertex| in_triangle(0, vertex)).chain([0]).collect();
    let crosses_once = |vertex| {
        let other_row = if top.contains(vertex) { graph.vertices() - top } else { top };
        (graph.neighbourhood(vertex) & other_row).len() == 1
    };
    if 2 * top.len() != graph.order() || !(0..graph.order()).all(crosses_once) {
        return None;
    }

    let mut vertices = vec![Point::default(); graph.order()];
    for (column, vertex) in top.iter().enumerate() {
        vertices[vertex] = point(column as f64, -0.5);
        vertices[(graph.neighbourhood(vertex) - top).first()?] = point(column as f64, 0.5);
    }
    let arch = |u: usize, v: usize| {
        let (middle, span) = (vertices[u].midpoint(vertices[v]), (vertices[u].x - vertices[v].x).abs());
        (span > 1.0).then(|| middle + point(0.0, middle.y * span * (0.8 + 0.6 * span / width as f64)))
    };
    Some(Layout::bent(graph, vertices.clone(), arch))
}
