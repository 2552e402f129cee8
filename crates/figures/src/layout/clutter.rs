//! How hard a layout is to read, and how an edge keeps out of the way.

use itertools::Itertools;

use super::Layout;
use crate::geometry::{Curve, Point, cheapest, least};

/// An edge should pass no closer than this to a vertex that is not on it.
pub const CLEARANCE: f64 = 0.36;

impl Layout {
    /// The crossings and bends, with a heavier charge for each edge that comes within `room` of a vertex.
    pub(super) fn clutter(&self, room: f64) -> usize {
        let side = |line: Curve, at: Point| (line.to - line.from).normal().dot(at - line.from);
        let parts = |line: Curve, other: Curve| side(line, other.from) * side(line, other.to) < -1e-9;
        let curves = self.edges.iter().map(|&(_, curve)| curve);
        let crossings = curves.clone().array_combinations().filter(|&[a, b]| parts(a, b) && parts(b, a));
        let grazes = self.edges.iter().filter(|&&((u, v), curve)| clearance(&self.vertices, u, v, curve) < room);
        crossings.count() + curves.filter(|curve| curve.control.is_some()).count() + 4 * grazes.count()
    }
}

/// The mean length of the `edges`.
pub fn mean_length(vertices: &[Point], edges: &[(usize, usize)]) -> f64 {
    edges.iter().map(|&(u, v)| (vertices[u] - vertices[v]).length()).sum::<f64>() / edges.len().max(1) as f64
}

/// How close `curve` comes to a vertex other than its ends `u` and `v`.
fn clearance(vertices: &[Point], u: usize, v: usize, curve: Curve) -> f64 {
    least((0..vertices.len()).filter(|&w| w != u && w != v).map(|w| curve.distance(vertices[w])))
}

/// The control point of the slightest bend that takes an edge clear of other vertices, or else of the clearest.
pub fn detour(vertices: &[Point], u: usize, v: usize) -> Option<Point> {
    let (from, to) = (vertices[u], vertices[v]);
    let aside = (to - from).normal() * (1.0 / (to - from).length());
    let bends = [0.35, -0.35, 0.7, -0.7, 1.1, -1.1].map(|bend| Some(from.midpoint(to) + aside * bend));
    let crowding =
        |&control: &Option<Point>| -clearance(vertices, u, v, Curve { from, control, to }).min(0.8 * CLEARANCE);
    if crowding(&None) <= -0.8 * CLEARANCE { None } else { cheapest([None].into_iter().chain(bends), crowding)? }
}
