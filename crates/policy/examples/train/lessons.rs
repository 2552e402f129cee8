//! Positions from random play on random graphs, each with its best openings as the solver finds them.

use fastrand::Rng;
use matcher_core::{Budget, Game, Player, Solver};
use matcher_graph::{Graph, VertexSet};

/// A connected graph with both best and worse openings.
pub struct Lesson {
    pub graph: Graph,
    pub best: VertexSet,
    pub worse: VertexSet,
}

impl Lesson {
    pub fn draw(game: &Game, rng: &mut Rng) -> Self {
        loop {
            let graph = played(&random_graph(rng), game, rng.usize(15..27), rng);
            let (all, budget) = (graph.vertices(), Budget::default());
            let mut solver = Solver::new(&graph, game, &budget);
            let value = solver.value().expect("there is no deadline");
            let mut keeps_value = |copy| match game.initiator {
                Player::Max => solver.lasts(all - copy, value - 1) == Ok(true),
                Player::Min => solver.lasts(all - copy, value) == Ok(false),
            };
            let (best, worse): (Vec<_>, Vec<_>) = (game.pattern.openings(&graph, all).iter())
                .partition(|&opening| game.pattern.replies(&graph, all, opening).into_iter().all(&mut keeps_value));
            if graph.order() > 12 && !worse.is_empty() {
                return Self { best: best.into_iter().collect(), worse: worse.into_iter().collect(), graph };
            }
        }
    }
}

/// The largest piece, once rounds that favour openings of low degree have cut it to at most `len` vertices.
fn played(graph: &Graph, game: &Game, len: usize, rng: &mut Rng) -> Graph {
    let mut left = graph.vertices();
    loop {
        left = graph.components(left).max_by_key(|piece| piece.len()).unwrap_or_default();
        if left.len() <= len {
            return graph.induced(&left.iter().collect::<Vec<_>>());
        }
        let openings: Vec<_> = game.pattern.openings(graph, left).iter().collect();
        let candidates = (0..rng.usize(1..6)).filter_map(|_| rng.choice(&openings).copied());
        let opening = candidates.min_by_key(|&vertex| (graph.neighbourhood(vertex) & left).len());
        left -= opening.and_then(|opening| rng.choice(game.pattern.replies(graph, left, opening))).unwrap_or(left);
    }
}

/// A nearly regular graph, one with random edges, a grid or cylinder, or a maximal outerplanar graph.
fn random_graph(rng: &mut Rng) -> Graph {
    let order = rng.usize(28..48);
    let edges: Vec<_> = match rng.usize(..9) {
        0..3 => {
            let degree = 3 + rng.usize(..5).min(rng.usize(..5));
            let mut ends: Vec<_> = (0..order * degree).map(|end| end / degree).collect();
            rng.shuffle(&mut ends);
            ends.as_chunks().0.iter().map(|&[u, v]| (u, v)).collect()
        }
        3..6 => {
            let size = order * (14 + rng.usize(..36).min(rng.usize(..50))) / 10;
            (0..size).map(|_| (rng.usize(..order), rng.usize(..order))).collect()
        }
        6..8 => {
            let (rows, wraps) = (rng.usize(3..9), rng.bool());
            let down = (0..order).map(|v| (v, v - v % rows + (v + 1) % rows)).filter(|(v, next)| wraps || v < next);
            down.chain((0..order).map(|v| (v, v + rows))).collect()
        }
        _ => {
            let (mut outer, mut edges) = (vec![(0, 1)], vec![(0, 1)]);
            for vertex in 2..order {
                let (one, other) = outer.swap_remove(rng.usize(..outer.len()));
                outer.extend([(one, vertex), (other, vertex)]);
                edges.extend([(one, vertex), (other, vertex)]);
            }
            edges
        }
    };
    Graph::from_edges(order, edges.into_iter().filter(|&(u, v)| u != v && u.max(v) < order))
}
