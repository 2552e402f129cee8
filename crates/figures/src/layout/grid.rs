//! Grids, as grids.

use matcher_graph::Graph;

use super::{Layout, distances};
use crate::geometry::{Point, point};

/// The vertices row by row, if `graph` is a grid of at least two rows and columns, under any labelling.
///
/// A grid numbered row by row keeps its rows. Any other lies on its long side.
///
/// ```
/// use matcher_graph::Graph;
///
/// let ladder = Graph::from_edges(6, [(0, 1), (2, 3), (4, 5), (0, 4), (4, 2), (1, 5), (5, 3)]);
/// assert_eq!(matcher_figures::grid_rows(&ladder), Some(vec![vec![0, 4, 2], vec![1, 5, 3]]));
/// ```
pub fn grid_rows(graph: &Graph) -> Option<Vec<Vec<usize>>> {
    let corners: Vec<_> = (0..graph.order()).filter(|&vertex| graph.degree(vertex) == 2).collect();
    if corners.len() != 4 || !graph.is_connected() {
        return None;
    }
    let readings = corners[1..].iter().filter_map(|&right| rows_under(graph, corners[0], right));
    readings.min_by_key(|rows| (!rows.iter().flatten().is_sorted(), rows.len()))
}

/// The rows of the grid whose top corners are `left` and `right`. The distances to those two fix a vertex's cell.
fn rows_under(graph: &Graph, left: usize, right: usize) -> Option<Vec<Vec<usize>>> {
    let (from_left, from_right) = (distances(graph, left), distances(graph, right));
    let width = from_left[right] + 1;
    let height = graph.order() / width;
    if height * width != graph.order() || graph.size() != 2 * graph.order() - height - width {
        return None;
    }
    let mut rows = vec![vec![None; width]; height];
    for vertex in 0..graph.order() {
        let row = (from_left[vertex] + from_right[vertex] + 1 - width) / 2;
        *rows.get_mut(row)?.get_mut(from_left[vertex] - row)? = Some(vertex);
    }
    let rows: Vec<Vec<usize>> = rows.into_iter().map(|row| row.into_iter().collect()).collect::<Option<_>>()?;
    let across = rows.iter().flat_map(|row| row.iter().zip(&row[1..]));
    let down = rows.iter().flatten().zip(rows[1..].iter().flatten());
    across.chain(down).all(|(&u, &v)| graph.has_edge(u, v)).then_some(rows)
}

pub fn layout(graph: &Graph) -> Option<Layout> {
    let mut vertices = vec![Point::default(); graph.order()];
    for (y, row) in grid_rows(graph)?.iter().enumerate() {
        row.iter().enumerate().for_each(|(x, &vertex)| vertices[vertex] = point(x as f64, y as f64));
    }
    Some(Layout::straight(graph, vertices))
}
