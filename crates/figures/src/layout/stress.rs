//! Any other connected graph: distances on the page follow distances in the graph.
//!
//! The stress is minimised by stochastic gradient descent (Zheng, Pawar and Goodman). A small graph gets several starts,
//! and keeps the one that reads best.

use fastrand::Rng;
use itertools::Itertools;
use matcher_graph::Graph;

use super::clutter::{CLEARANCE, detour, mean_length};
use super::{Layout, SPACING, distances};
use crate::geometry::{Point, cheapest, least, point};

/// Past this many pairs of a vertex and an edge, keeping them apart costs more than it shows.
const MOST_TIDIED: usize = 200_000;

pub fn layout(graph: &Graph) -> Layout {
    let edges = graph.edges().collect_vec();
    let work = graph.order() * edges.len();
    let tidied = if work <= MOST_TIDIED { &edges[..] } else { &[] };
    let mut pairs = Vec::new();
    for u in 0..graph.order() {
        pairs.extend(distances(graph, u)[..u].iter().enumerate().map(|(v, &far)| [u, v, far].map(|n| n as u16)));
    }
    let mut rng = Rng::with_seed(1);
    let starts = (0..(20_000 / work).clamp(1, 24)).map(|_| {
        let mut vertices = descend(graph.order(), &mut pairs, &mut rng);
        spread(&mut vertices, tidied);
        vertices
    });
    let cost = |vertices: &Vec<Point>| {
        let clutter = if tidied.is_empty() { 0 } else { Layout::straight(graph, vertices.clone()).clutter(CLEARANCE) };
        clutter as f64 + mean_length(vertices, tidied)
    };
    let vertices = level(&cheapest(starts, cost).expect("there is a start"), edges[0]);
    Layout::bent(graph, vertices.clone(), |u, v| if tidied.is_empty() { None } else { detour(&vertices, u, v) })
}

/// Moves each pair `[u, v, distance]` towards its distance, by ever smaller steps.
fn descend(order: usize, pairs: &mut [[u16; 3]], rng: &mut Rng) -> Vec<Point> {
    const PASSES: u8 = 30;
    let mut vertices = (0..order).map(|_| point(rng.f64(), rng.f64())).collect_vec();
    // `Rng::shuffle` draws a `usize`, and so depends on the machine.
    (1..pairs.len()).for_each(|index| pairs.swap(index, rng.u32(..=index as u32) as usize));
    let diameter = pairs.iter().map(|pair| f64::from(pair[2])).fold(1.0, f64::max);
    let mut step = diameter * diameter;
    let decay = libm::pow(0.02 / step, 1.0 / f64::from(PASSES - 1));
    for _ in 0..PASSES {
        let pulls =
            (0..=diameter as u16).map(|far| (step / f64::from(far) / f64::from(far)).min(1.0) / 2.0).collect_vec();
        for [u, v, far] in pairs.iter().map(|pair| pair.map(usize::from)) {
            let between = vertices[u] - vertices[v];
            let shift = between * (pulls[far] * (1.0 - far as f64 / between.length().max(1e-9)));
            vertices[u] -= shift;
            vertices[v] += shift;
        }
        step *= decay;
    }
    vertices
}

/// Makes room, then pushes vertices off one another and off the `edges`.
fn spread(vertices: &mut [Point], edges: &[(usize, usize)]) {
    let pairs = (0..vertices.len()).array_combinations().map(|[u, v]| (u, v));
    let nearest = |vertices: &[Point], u: usize| {
        least((0..vertices.len()).filter(|&v| v != u).map(|v| (vertices[u] - vertices[v]).length()))
    };
    let typical = (0..vertices.len()).map(|u| nearest(vertices, u)).sum::<f64>() / vertices.len() as f64;
    vertices.iter_mut().for_each(|at| *at = *at * (1.1 / typical.max(0.02)));

    for pass in 0..30 {
        // The last passes leave the edges out, so that the vertices settle.
        for (&(u, v), w) in edges.iter().cartesian_product(0..vertices.len()).filter(|_| pass < 20) {
            let offset = vertices[w].offset_from_segment(vertices[u], vertices[v]);
            if let Some(push) = shortfall(offset, 1.15 * CLEARANCE).filter(|_| w != u && w != v) {
                vertices[w] += push * 0.5;
                vertices[u] -= push * 0.25;
                vertices[v] -= push * 0.25;
            }
        }
        for (u, v) in pairs.clone() {
            if let Some(push) = shortfall(vertices[u] - vertices[v], 1.2 * SPACING) {
                vertices[u] += push * 0.5;
                vertices[v] -= push * 0.5;
            }
        }
    }
    let closest = least(pairs.map(|(u, v)| (vertices[u] - vertices[v]).length()));
    vertices.iter_mut().for_each(|at| *at = *at * (SPACING / closest).max(1.0));
}

/// What must be added to `offset` to make it `wanted` long, if it is shorter.
fn shortfall(offset: Point, wanted: f64) -> Option<Point> {
    (offset.dot(offset) < wanted * wanted).then(|| match offset.length() {
        0.0 => point(wanted, 0.0),
        length => offset * (wanted / length - 1.0),
    })
}

/// Turns the drawing so that its long axis is horizontal, or else its first edge if it is about round.
fn level(vertices: &[Point], (u, v): (usize, usize)) -> Vec<Point> {
    let centre = vertices.iter().fold(Point::default(), |sum, &at| sum + at) * (1.0 / vertices.len() as f64);
    let centred = vertices.iter().map(|&at| at - centre);
    // Doubling each angle makes opposite directions add up.
    let doubled = |Point { x, y }| point(x * x - y * y, 2.0 * x * y);
    let stretch = centred.clone().map(doubled).fold(Point::default(), |sum, term| sum + term);
    let is_round = stretch.length() < 0.03 * centred.clone().map(|at| at.dot(at)).sum::<f64>();
    let direction = if is_round { doubled(vertices[u] - vertices[v]) } else { stretch };
    let angle = libm::atan2(direction.y, direction.x) / 2.0;
    let axis = point(libm::cos(angle), libm::sin(angle));
    centred.map(|at| point(at.dot(axis), at.dot(axis.normal()))).collect()
}
