//! Regular polygons: cycles, MOPs and other 2-connected outerplanar graphs, and cliques with or without leaves.

use itertools::Itertools;
use matcher_graph::{Graph, VertexSet};

use super::{Layout, SPACING};
use crate::geometry::Point;

/// With more corners than this, a polygon must be huge for a straight chord to clear the corner that it cuts off.
const MOST_STRAIGHT: usize = 12;

pub fn outerplanar(graph: &Graph) -> Option<Layout> {
    Some(polygon(graph, &outer_cycle(graph)?))
}

pub fn clique(graph: &Graph) -> Option<Layout> {
    // K4 is a wheel, and needs no crossing.
    if graph.order() == 4 && graph.size() == 6 {
        return None;
    }
    let core: VertexSet = (0..graph.order()).filter(|&vertex| graph.degree(vertex) > 1).collect();
    let joined_to_all = |vertex| (graph.neighbourhood(vertex) & core).len() + 1 == core.len();
    let few_leaves = |vertex| graph.degree(vertex) < core.len() + 4;
    let corners: Vec<_> = core.iter().collect();
    corners.iter().all(|&vertex| joined_to_all(vertex) && few_leaves(vertex)).then(|| polygon(graph, &corners))
}

/// The boundary from vertex 0. Vertices of degree 2 are replaced by edges down to a triangle; the graph is outerplanar
/// if each can be put back between two vertices that are then consecutive.
fn outer_cycle(graph: &Graph) -> Option<Vec<usize>> {
    let (mut reduced, mut left, mut ears) = (graph.clone(), graph.vertices(), Vec::new());
    while left.len() > 2 {
        let ear = left.iter().find(|&vertex| reduced.degree(vertex) == 2)?;
        let ends: Vec<_> = reduced.neighbours(ear).collect();
        ends.iter().for_each(|&end| reduced.remove_edge(ear, end));
        reduced.add_edge(ends[0], ends[1]);
        left.remove(ear);
        ears.push((ear, ends[0], ends[1]));
    }
    let mut cycle: Vec<_> = left.iter().collect();
    for (ear, u, v) in ears.into_iter().rev() {
        let side = |&index: &usize| [(u, v), (v, u)].contains(&(cycle[index], cycle[(index + 1) % cycle.len()]));
        cycle.insert((0..cycle.len()).find(side)? + 1, ear);
    }
    let start = cycle.iter().position(|&vertex| vertex == 0)?;
    cycle.rotate_left(start);
    if cycle.get(1) > cycle.last() {
        cycle[1..].reverse();
    }
    // The edges put in for vertices of degree 2 can also close a cycle that the graph does not have.
    cycle.iter().circular_tuple_windows().all(|(&u, &v)| graph.has_edge(u, v)).then_some(cycle)
}

/// Sets `corners` clockwise from the top. Every other vertex is a leaf, and stands outside its corner.
fn polygon(graph: &Graph, corners: &[usize]) -> Layout {
    let count = corners.len() as f64;
    let leaves = |corner| graph.neighbours(corner).filter(|&vertex| graph.degree(vertex) == 1);
    let most_leaves = corners.iter().map(|&corner| leaves(corner).count()).max().unwrap_or(0) as f64;
    let sine = Point::heading(0.5 / count).x;
    let chord_room = if corners.len() > MOST_STRAIGHT { 1.0 } else { (0.35 / sine).max(1.1) };
    let side = chord_room.max(0.72 * most_leaves);
    let radius = side / 2.0 / sine;
    // An even polygon is turned to stand on a side.
    let first = if corners.len().is_multiple_of(2) { -0.5 } else { 0.0 };

    let mut vertices = vec![Point::default(); graph.order()];
    for (index, &corner) in corners.iter().enumerate() {
        let outwards = Point::heading((first + index as f64) / count);
        vertices[corner] = outwards * radius;
        let middle = (leaves(corner).count() as f64 - 1.0) / 2.0;
        for (rank, leaf) in leaves(corner).enumerate() {
            vertices[leaf] = outwards * (radius + 0.85) + outwards.normal() * (SPACING * (rank as f64 - middle));
        }
    }
    let bow = |u: usize, v: usize| {
        let may_bow = corners.len() > MOST_STRAIGHT && graph.degree(u).min(graph.degree(v)) > 1;
        may_bow.then(|| bow(vertices[u], vertices[v], side))?
    };
    Layout::bent(graph, vertices.clone(), bow)
}

/// Sets every vertex on a circle, clockwise in the given `order`.
pub fn circle(graph: &Graph, order: &[usize]) -> Layout {
    let (side, count) = (1.17 * SPACING, order.len() as f64);
    let mut vertices = vec![Point::default(); graph.order()];
    for (index, &vertex) in order.iter().enumerate() {
        vertices[vertex] = Point::heading(index as f64 / count) * (side / 2.0 / Point::heading(0.5 / count).x);
    }
    Layout::bent(graph, vertices.clone(), |u, v| bow(vertices[u], vertices[v], side))
}

/// Chords bow inwards by a fixed share of the hyperbolic geodesic's bow, which keeps nested chords apart.
fn bow(from: Point, to: Point, side: f64) -> Option<Point> {
    let length = (from - to).length();
    (length > 1.01 * side).then(|| from.midpoint(to) * (1.0 - 0.72 * length / (2.0 * from.length() + length)))
}
