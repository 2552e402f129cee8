//! Concentric circles, one for each cycle of an automorphism, so that turning the page leaves the drawing as it was.
//!
//! That draws prisms, wheels and the Petersen graph as books do. The automorphism's cycles must all be of one length,
//! apart from a fixed vertex at the centre.

use fastrand::Rng;
use itertools::Itertools;
use matcher_graph::{Graph, VertexSet};
use matcher_symmetry::Symmetry;
use num_integer::Integer;

use super::clutter::{CLEARANCE, detour, mean_length};
use super::{Layout, SPACING};
use crate::geometry::{Point, cheapest};

/// Past this many edges, crossings cost too much to count. The largest wheel has fewer.
const MOST_EDGES: usize = 2100;

/// The cycles of an automorphism, each in its order round the circle.
type Rings = Vec<Vec<usize>>;

/// The most legible such layout, and its number of circles.
pub fn layout(graph: &Graph) -> Option<(Layout, usize)> {
    if graph.size() > MOST_EDGES {
        return None;
    }
    let (edges, mut placings) = (graph.edges().collect_vec(), Vec::new());
    for rings in rotations(graph) {
        // Of many rings, the one with least degree is likely to be an end of the nest.
        let innermost = (0..rings.len()).rev().sorted_by_key(|&ring| graph.degree(rings[ring][0])).take(4);
        let shared = (rings.len() == 2).then_some((0, true));
        for (first, share) in innermost.map(|first| (first, false)).chain(shared) {
            let vertices = place(graph, &rings, first, share);
            let sprawl = (1e6 * mean_length(&vertices, &edges)).round() as u64 * rings.len() as u64;
            placings.push((sprawl, vertices, rings.len(), rings[0].len()));
        }
    }
    // Short edges on few circles cross little, so a large graph tries only the placings that have them.
    placings.sort_by_key(|placing| placing.0);
    placings.dedup_by_key(|placing| placing.0);
    let tried = placings.into_iter().take((2_000_000 / edges.len().pow(2)).clamp(2, 40));
    let layouts = tried.map(|(_, vertices, count, length)| (with_edges(graph, vertices), count, length));
    let cost = |(layout, count, length): &(Layout, usize, usize)| {
        layout.clutter(0.7 * CLEARANCE) as f64 / *length as f64 + 0.6 * *count as f64
    };
    cheapest(layouts, cost).map(|(layout, count, _)| (layout, count))
}

/// A sample of the automorphisms that could be rotations, a few for each length of cycle.
fn rotations(graph: &Graph) -> Vec<Rings> {
    let generators = Symmetry::of(graph).generators;
    let mut pool = generators.iter().cycle().take(2 * generators.len() + 4).cloned().collect_vec();
    let (mut rng, mut found) = (Rng::with_seed(1), as_numbered(graph));
    let then = |first: &[usize], second: &[usize]| first.iter().map(|&vertex| second[vertex]).collect_vec();
    for _ in 0..if pool.is_empty() { 0 } else { 300 } {
        // Multiplying the members of a pool by one another soon spreads them over the whole group.
        let index = rng.u32(..pool.len() as u32) as usize;
        let other = (index + rng.u32(1..pool.len() as u32) as usize) % pool.len();
        pool[index] = then(&pool[index], &pool[other]);
        let powers = std::iter::successors(Some(pool[index].clone()), |power| Some(then(power, &pool[index])));
        for rings in powers.take(4).filter_map(|power| cycles(&power)).flat_map(|rings| restepped(graph, rings)) {
            if found.iter().filter(|other| other.len() == rings.len()).count() < 12 && !found.contains(&rings) {
                found.push(rings);
            }
        }
    }
    found
}

/// The rotations that follow the graph's own numbering, with consecutive vertices on each ring.
fn as_numbered(graph: &Graph) -> Vec<Rings> {
    let shift = |length: usize| {
        let next = |v: usize| if v / length < graph.order() / length { v - v % length + (v + 1) % length } else { v };
        let is_automorphism =
            graph.order() % length <= 1 && graph.edges().all(|(u, v)| graph.has_edge(next(u), next(v)));
        is_automorphism.then(|| cycles(&(0..graph.order()).map(next).collect_vec()))?
    };
    (3..=graph.order()).filter_map(shift).collect()
}

/// The cycles of `permutation`, if they all have one length of 3 or more and leave at most one vertex fixed.
fn cycles(permutation: &[usize]) -> Option<Rings> {
    let mut left: VertexSet = (0..permutation.len()).filter(|&vertex| permutation[vertex] != vertex).collect();
    let (fixed, mut rings) = (permutation.len() - left.len(), Rings::new());
    while let Some(start) = left.first().filter(|_| fixed <= 1) {
        let ring =
            std::iter::successors(Some(start), |&vertex| Some(permutation[vertex]).filter(|&next| next != start));
        rings.push(ring.inspect(|&vertex| left.remove(vertex)).collect());
    }
    (rings.first()?.len() >= 3 && rings.iter().map(Vec::len).all_equal()).then_some(rings)
}

/// The powers of a rotation that make some ring a cycle of the graph, or else the rotation itself.
fn restepped(graph: &Graph, rings: Rings) -> Vec<Rings> {
    let length = rings[0].len();
    let is_edge =
        |&step: &usize| step.gcd(&length) == 1 && rings.iter().any(|ring| graph.has_edge(ring[0], ring[step]));
    let power =
        |step: usize| rings.iter().map(|ring| (0..length).map(|place| ring[place * step % length]).collect()).collect();
    let powers: Vec<Rings> = (1..=length / 2).filter(is_edge).take(3).map(power).collect();
    if powers.is_empty() { vec![rings] } else { powers }
}

/// Sets ring `first` innermost, and each next ring round those that it meets; or if `share`, between their vertices.
fn place(graph: &Graph, rings: &Rings, first: usize, share: bool) -> Vec<Point> {
    let length = rings[0].len();
    // Places round the circle are counted in half steps.
    let headings = (0..2 * length).map(|half| Point::heading(half as f64 / (2 * length) as f64)).collect_vec();
    let corners = if share { 2 * length } else { length };
    let has_chords = rings[first][2..length - 1].iter().any(|&other| graph.has_edge(rings[first][0], other));
    let side = match corners {
        13.. => 1.15 * SPACING,
        _ if has_chords => (0.35 / headings[1].x).max(1.1),
        _ => (1.4 - 0.05 * corners as f64).min(1.1),
    };
    let mut radius = (side / 2.0 / Point::heading(0.5 / corners as f64).x).max((graph.order() % length) as f64);

    let mut vertices = vec![Point::default(); graph.order()];
    let (mut placed, mut last_turn) = (VertexSet::EMPTY, 0);
    let mut waiting = rings.iter().collect_vec();
    let mut next = Some(first);
    while let Some(ring) = next.map(|index| waiting.remove(index)) {
        let met = (graph.neighbourhood(ring[0]) & placed).iter().map(|vertex| vertices[vertex]).collect_vec();
        let slack = |&turn: &usize| {
            let total: f64 = met.iter().map(|&at| -at.dot(headings[turn])).sum();
            (total * 1e6).round() as i64 as f64
        };
        // An even polygon is turned to stand on a side.
        let upright = if length.is_even() { 2 * length - 1 } else { 0 };
        let turns = (upright..upright + 2 * length).map(|turn| turn % (2 * length));
        let is_free = |turn: &usize| !share || placed.is_empty() || (turn + last_turn).is_odd();
        let turn = cheapest(turns.filter(is_free), slack).expect("a ring can turn");
        if !share && !placed.is_empty() {
            // The sides of this polygon must clear the corners of the last.
            let cosine = -headings[1].y;
            let corner = if (turn + last_turn).is_even() { radius * cosine } else { radius };
            radius = (radius + 0.9).max((corner + 0.5) / cosine);
        }
        for (place, &vertex) in ring.iter().enumerate() {
            vertices[vertex] = headings[(turn + 2 * place) % (2 * length)] * radius;
        }
        let last: VertexSet = ring.iter().copied().collect();
        (placed, last_turn) = (placed | last, turn);
        let meets = |set: VertexSet| waiting.iter().position(|ring| graph.neighbourhood(ring[0]).intersects(set));
        next = meets(placed - last).or(meets(last)).or((!waiting.is_empty()).then_some(0));
    }
    vertices
}

/// Each edge bends as seen going outwards or clockwise, so that all its images bend alike.
fn with_edges(graph: &Graph, vertices: Vec<Point>) -> Layout {
    Layout::bent(graph, vertices.clone(), |u, v| {
        let outwards = vertices[v].length() - vertices[u].length();
        let lead = if outwards.abs() > 1e-6 { outwards } else { vertices[u].normal().dot(vertices[v]) };
        if lead > 0.0 { detour(&vertices, u, v) } else { detour(&vertices, v, u) }
    })
}
