//! Trees, hung from a spine: the path that is left when the leaves are stripped again and again.
//!
//! That draws paths, caterpillars and combs as they are usually drawn, and any other tree in tidy layers.
//! A tree that is too wide for the page is folded, turned or set round a centre, whichever fits.

use itertools::Itertools;
use matcher_graph::{Graph, VertexSet};

use super::{Layout, PAGE, SPACING, distances, polygon};
use crate::geometry::{Point, cheapest, least, point};

/// A shorter spine reads better turned than folded.
const LONG_SPINE: usize = 10;

/// A subtree, as each vertex with its depth and its place from left to right. Children come before their parent.
type Hanging = Vec<(usize, usize, f64)>;

pub fn layout(graph: &Graph) -> Option<Layout> {
    if !graph.is_tree() {
        return None;
    }
    let spine = spine(graph);
    let above = spine.iter().copied().collect();
    let subtrees = spine.iter().map(|&vertex| hang(graph, vertex, above)).collect_vec();
    let fold = |width| Layout::straight(graph, rows(graph, &subtrees, width));
    let layers = fold(f64::INFINITY);
    if layers.overflow() <= 1.0 {
        return Some(layers);
    }
    let turn = |layout: &Layout| Layout::straight(graph, layout.vertices.iter().map(|at| point(at.y, at.x)).collect());
    let folded = [1.0, 0.9, 0.8, 0.7, 1.25, 1.8, 2.5, 4.0].map(|pages| fold(pages * PAGE.x));
    let (turned, middle) = (folded.iter().map(turn).collect_vec(), spine[spine.len() / 2]);
    let busiest = (0..graph.order()).max_by_key(|&vertex| graph.degree(vertex))?;
    let radial = [middle, busiest].map(|centre| radial(graph, centre));
    let mut options = vec![turn(&layers)];
    options.extend(radial.into_iter().filter(|layout| layout.clutter(0.26) == 0));
    let at = if spine.len() < LONG_SPINE { options.len() } else { 0 };
    options.splice(at..at, folded);
    options.extend(turned);
    options.insert(0, layers);
    // Any tree goes round a circle with no crossing, but reads poorly there.
    let circle = polygon::circle(graph, &preorder(graph, middle));
    options.extend((circle.overflow() <= 1.0).then_some(circle));
    cheapest(options, |layout| layout.overflow().max(1.0))
}

/// Runs the spine to and fro in rows of at most `width`, with the `subtrees` under it.
fn rows(graph: &Graph, mut subtrees: &[Hanging], width: f64) -> Vec<Point> {
    let mut vertices = vec![Point::default(); graph.order()];
    let (mut start, mut direction) = (Point::default(), 1.0);
    while !subtrees.is_empty() {
        let row = |count: usize| {
            let (mut placed, _) = side_by_side(subtrees[..count].iter().cloned(), 1.0);
            // Where the spine turns, its last vertex stands clear of the row, so that its edge can run straight down.
            if let Some(((_, _, last), others)) = placed.split_last_mut().filter(|_| count < subtrees.len()) {
                *last = others.iter().map(|&(_, _, x)| x + SPACING).fold(*last, f64::max);
            }
            placed
        };
        let room = if direction > 0.0 { width - start.x } else { start.x };
        let fits = |&count: &usize| row(count).iter().all(|&(_, _, x)| x <= room);
        let count =
            Some(subtrees.len()).filter(fits).or_else(|| (1..subtrees.len()).take_while(fits).last()).unwrap_or(1);
        let placed = layered(graph, &row(count));
        placed.iter().for_each(|&(vertex, at)| vertices[vertex] = start + point(direction * at.x, at.y));
        let (&(last, _), depth) = (&placed[placed.len() - 1], placed.iter().map(|(_, at)| at.y).fold(0.0, f64::max));
        (start, direction, subtrees) = (vertices[last] + point(0.0, depth + 1.0), -direction, &subtrees[count..]);
    }
    vertices
}

/// Gives each depth its height. Layers move apart until no edge is so flat that it grazes the next vertex along.
fn layered(graph: &Graph, placed: &Hanging) -> Vec<(usize, Point)> {
    let mut places = vec![None; graph.order()];
    placed.iter().for_each(|&(vertex, depth, x)| places[vertex] = Some((depth, x)));
    let mut drops = vec![0.9_f64; placed.len()];
    for ((upper, x), (lower, y)) in graph.edges().filter_map(|(u, v)| places[u].zip(places[v])) {
        if upper != lower {
            drops[upper.min(lower)] = drops[upper.min(lower)].max(0.45 * (x - y).abs());
        }
    }
    placed.iter().map(|&(vertex, depth, x)| (vertex, point(x, drops[..depth].iter().sum()))).collect()
}

/// Each depth on a circle round `centre`, with the leaves at equal angles.
fn radial(graph: &Graph, centre: usize) -> Layout {
    let (order, depths) = (preorder(graph, centre), distances(graph, centre));
    let leaves = order[1..].iter().filter(|&&vertex| graph.degree(vertex) == 1).collect_vec();
    let mut turns = vec![0.0; graph.order()];
    leaves.iter().enumerate().for_each(|(index, &&leaf)| turns[leaf] = index as f64 / leaves.len() as f64);
    for &vertex in order.iter().rev() {
        let children = graph.neighbours(vertex).filter(|&other| depths[other] > depths[vertex]);
        if let Some((first, last)) = children.map(|child| turns[child]).minmax().into_option() {
            turns[vertex] = (first + last) / 2.0;
        }
    }
    let mut radii = vec![0.0_f64];
    for depth in 1..=depths.iter().copied().max().unwrap_or(0) {
        let ring =
            order.iter().filter(|&&vertex| depths[vertex] == depth).map(|&v| Point::heading(turns[v])).collect_vec();
        let gaps = ring.iter().circular_tuple_windows().map(|(&a, &b)| (a - b).length()).filter(|_| ring.len() > 1);
        radii.push((radii[depth - 1] + 0.9).max(SPACING / least(gaps)));
    }
    Layout::straight(graph, (0..graph.order()).map(|v| Point::heading(turns[v]) * radii[depths[v]]).collect())
}

fn preorder(graph: &Graph, root: usize) -> Vec<usize> {
    hang(graph, root, VertexSet::EMPTY).into_iter().rev().map(|(vertex, ..)| vertex).collect()
}

/// The spine from its lower-numbered end.
fn spine(graph: &Graph) -> Vec<usize> {
    let mut core = graph.vertices();
    let degree = |vertex, core: VertexSet| (graph.neighbourhood(vertex) & core).len();
    while core.iter().any(|vertex| degree(vertex, core) > 2) {
        core = core.iter().filter(|&vertex| degree(vertex, core) > 1).collect();
    }
    let end = core.iter().find(|&vertex| degree(vertex, core) < 2);
    let next = |&vertex: &usize| {
        core.remove(vertex);
        (graph.neighbourhood(vertex) & core).first()
    };
    std::iter::successors(end, next).collect()
}

/// The subtree of `top` that avoids `above`, with `top` centred over its children at place 0.
fn hang(graph: &Graph, top: usize, above: VertexSet) -> Hanging {
    let children = (graph.neighbourhood(top) - above).iter();
    let (below, span) = side_by_side(children.map(|child| hang(graph, child, VertexSet::single(top))), SPACING);
    below.into_iter().map(|(vertex, depth, x)| (vertex, depth + 1, x - span / 2.0)).chain([(top, 0, 0.0)]).collect()
}

/// Sets subtrees as close as they fit, their tops at least `step` apart from place 0. Also gives the last top's place.
fn side_by_side(subtrees: impl Iterator<Item = Hanging>, step: f64) -> (Hanging, f64) {
    let (mut placed, mut right_edge, mut top) = (Hanging::new(), Vec::<f64>::new(), None);
    for subtree in subtrees {
        // Cousins stand further apart than siblings, so that the eye groups them rightly.
        let clear = |&(_, depth, x): &(usize, usize, f64)| {
            Some(right_edge.get(depth)? + if depth == 0 { step } else { 1.15 * SPACING } - x)
        };
        let shift = subtree.iter().filter_map(clear).fold(top.unwrap_or(0.0), f64::max);
        for (vertex, depth, x) in subtree {
            right_edge.resize(right_edge.len().max(depth + 1), f64::NEG_INFINITY);
            right_edge[depth] = right_edge[depth].max(x + shift);
            placed.push((vertex, depth, x + shift));
        }
        top = Some(shift);
    }
    (placed, top.unwrap_or(0.0))
}
