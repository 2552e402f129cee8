//! Where the vertices go and how the edges run, in units of a typical edge.
//!
//! Each component is recognised from its structure, so a grid is drawn as a grid whatever its labelling.

mod bipartite;
mod clutter;
mod grid;
mod polygon;
mod rings;
mod rook;
mod stress;
mod tree;

use std::collections::VecDeque;

use clutter::CLEARANCE;
pub use grid::grid_rows;
use itertools::Itertools;
use matcher_graph::Graph;

use crate::geometry::{Curve, Frame, Point, cheapest, point, shelve};

/// No two vertices are closer than this.
pub const SPACING: f64 = 0.66;

/// The width and height that print at 16 cm by 22 cm with labels of 7 pt, when vertices stand as close as they may.
const PAGE: Point = point(14.8, 19.5);

/// Where the vertices of one graph go, and how its edges run.
#[derive(Debug, Default)]
pub struct Layout {
    pub(crate) vertices: Vec<Point>,
    /// Each edge's ends, the lower first, and its course, in the order of the ends.
    pub(crate) edges: Vec<((usize, usize), Curve)>,
}

impl Layout {
    /// The layout that follows from the structure of each component.
    pub fn of(graph: &Graph) -> Self {
        let components: Vec<Vec<usize>> = graph.components(graph.vertices()).map(|set| set.iter().collect()).collect();
        let parts: Vec<_> = components.iter().map(|members| Self::of_connected(&graph.induced(members))).collect();
        let frames: Vec<_> = parts.iter().map(Self::frame).collect();
        let mut whole = Self { vertices: vec![Point::default(); graph.order()], edges: Vec::new() };
        for ((members, part), shift) in components.iter().zip(parts).zip(shelve(&frames, 1.0, 10.0)) {
            members.iter().zip(part.vertices).for_each(|(&vertex, at)| whole.vertices[vertex] = at + shift);
            let moved =
                |((u, v), curve): ((usize, usize), Curve)| ((members[u], members[v]), curve.map(|at| at + shift));
            whole.edges.extend(part.edges.into_iter().map(moved));
        }
        whole.edges.sort_by_key(|(ends, _)| *ends);
        whole
    }

    /// Each vertex at its `[x, y]`, in any unit and with y upwards. The error is a pair too close to tell apart.
    pub fn at(graph: &Graph, positions: &[[f64; 2]]) -> Result<Self, (usize, usize)> {
        let vertices = positions.iter().map(|&[x, y]| point(x, -y)).collect_vec();
        let apart = |&(u, v): &(usize, usize)| (vertices[u] - vertices[v]).length();
        let Some(closest) = cheapest((0..vertices.len()).array_combinations().map(|[u, v]| (u, v)), apart) else {
            return Ok(Self::of(graph));
        };
        let Frame { low, high } = Frame::around(vertices.iter().copied());
        if !apart(&closest).is_normal() || 1e4 * apart(&closest) < (high - low).length() {
            return Err(closest);
        }
        let typical = graph.edges().map(|edge| apart(&edge)).sum::<f64>() / graph.size().max(1) as f64;
        let unit = typical.clamp(apart(&closest), apart(&closest) / SPACING);
        Ok(Self::straight(graph, vertices.iter().map(|&at| (at - low) * (1.0 / unit)).collect()))
    }

    /// The course of the edge between `u` and `v`, if there is one.
    pub(crate) fn edge(&self, u: usize, v: usize) -> Option<Curve> {
        let found = self.edges.binary_search_by_key(&(u.min(v), u.max(v)), |(ends, _)| *ends);
        found.ok().map(|index| self.edges[index].1)
    }

    fn of_connected(graph: &Graph) -> Self {
        let natural =
            [tree::layout, grid::layout, polygon::outerplanar, polygon::clique, rook::layout, bipartite::layout];
        if let Some(layout) = natural.iter().find_map(|layout| layout(graph)) {
            return layout;
        }
        let Some((symmetric, circles)) = rings::layout(graph) else { return stress::layout(graph) };
        let clutter = symmetric.clutter(0.7 * CLEARANCE);
        if clutter == 0 {
            return symmetric;
        }
        // Symmetry is worth some more crossings, and on a circle or two any number, unless none are needed.
        let plain = stress::layout(graph);
        match plain.clutter(0.7 * CLEARANCE) {
            least if least > 0 && (circles <= 2 || 2 * clutter <= 3 * least) => symmetric,
            _ => plain,
        }
    }

    /// How many times too large for the [`PAGE`] this is.
    pub(crate) fn overflow(&self) -> f64 {
        let size = self.frame().size();
        (size.x / PAGE.x).max(size.y / PAGE.y)
    }

    fn straight(graph: &Graph, vertices: Vec<Point>) -> Self {
        Self::bent(graph, vertices, |_, _| None)
    }

    /// `control` gives the control point of each edge that bends.
    fn bent(graph: &Graph, vertices: Vec<Point>, control: impl Fn(usize, usize) -> Option<Point>) -> Self {
        let curve = |u: usize, v: usize| Curve { from: vertices[u], control: control(u, v), to: vertices[v] };
        Self { edges: graph.edges().map(|(u, v)| ((u, v), curve(u, v))).collect(), vertices }
    }

    fn frame(&self) -> Frame {
        Frame::around(self.vertices.iter().copied().chain(self.edges.iter().map(|(_, curve)| curve.at(0.5))))
    }
}

/// The distance from `start` to each vertex of a connected graph.
fn distances(graph: &Graph, start: usize) -> Vec<usize> {
    let mut distance = vec![0; graph.order()];
    let (mut unseen, mut queue) = (graph.vertices(), VecDeque::from([start]));
    unseen.remove(start);
    while let Some(vertex) = queue.pop_front() {
        let fresh = graph.neighbourhood(vertex) & unseen;
        unseen -= fresh;
        for next in fresh {
            distance[next] = distance[vertex] + 1;
            queue.push_back(next);
        }
    }
    distance
}

#[cfg(test)]
mod tests;
