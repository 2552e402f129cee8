//! Seeded random graphs, and the games to play on them.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use matcher_core::{Budget, Game, Pattern, Player, Solver};
use matcher_graph::Graph;

pub fn games(patterns: &[&str]) -> Vec<Game> {
    iproduct!(patterns, Player::BOTH).map(|(name, initiator)| Game::new(name.parse().unwrap(), initiator)).collect()
}

pub fn p3_games() -> Vec<Game> {
    games(&["star", "stripe", "unrooted"])
}

pub fn named_games() -> Vec<Game> {
    games(&["star", "stripe", "unrooted", "edge", "claw"])
}

pub fn value(graph: &Graph, game: &Game) -> usize {
    Solver::new(graph, game, &Budget::default()).value().unwrap()
}

pub fn random(rng: &mut Rng, order: usize, mean_degree: f64) -> Graph {
    Graph::from_edges(
        order,
        (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.f64() * (order as f64) < mean_degree),
    )
}

/// A tree, with `extra` more edges between nearby vertices.
pub fn sparse(rng: &mut Rng, order: usize, extra: usize) -> Graph {
    let reach = rng.usize(2..8);
    let ends = (1..order).chain((0..extra).map(|_| rng.usize(1..order))).collect_vec();
    Graph::from_edges(order, ends.into_iter().map(|vertex| (vertex, rng.usize(vertex.saturating_sub(reach)..vertex))))
}

pub fn outerplanar(rng: &mut Rng, order: usize) -> Graph {
    let mut outer = vec![(0, 1), (1, 2), (2, 0)];
    let mut edges = outer.clone();
    for vertex in 3..order {
        let (one, other) = outer.swap_remove(rng.usize(..outer.len()));
        outer.extend([(one, vertex), (vertex, other)]);
        edges.extend([(one, vertex), (vertex, other)]);
    }
    Graph::from_edges(order, edges)
}

/// A small random graph whose vertices are copied, so that it is full of twins and leaves.
pub fn with_twins(rng: &mut Rng, order: usize) -> Graph {
    let base = sparse(rng, order / 2, 2);
    let originals = (0..order).map(|_| rng.usize(..base.order())).collect_vec();
    let joined = |&(u, v): &(usize, usize)| {
        base.has_edge(originals[u], originals[v]) || (originals[u] == originals[v] && originals[u].is_multiple_of(3))
    };
    Graph::from_edges(order, (0..order).array_combinations().map(|[u, v]| (u, v)).filter(joined))
}

pub fn any_kind(rng: &mut Rng, order: usize) -> Graph {
    match rng.u8(..5) {
        0 => sparse(rng, order, 0),
        1 => sparse(rng, order, order / 3),
        2 => outerplanar(rng, order),
        3 => with_twins(rng, order),
        _ => random(rng, order, 3.0),
    }
}

pub fn grid(rows: usize, columns: usize) -> Graph {
    let order = rows * columns;
    let across = (1..order).filter(|vertex| vertex % columns != 0).map(|vertex| (vertex - 1, vertex));
    Graph::from_edges(order, across.chain((columns..order).map(|vertex| (vertex - columns, vertex))))
}

pub fn shuffled(rng: &mut Rng, graph: &Graph) -> Graph {
    let mut labels = (0..graph.order()).collect_vec();
    rng.shuffle(&mut labels);
    graph.induced(&labels)
}

pub fn pattern(rng: &mut Rng, order: usize) -> Pattern {
    let extra = rng.usize(..order);
    let graph = sparse(rng, order, extra);
    let roots = (0..rng.usize(1..=order)).map(|_| rng.usize(..order)).collect_vec();
    Pattern::new(shuffled(rng, &graph), &roots).unwrap()
}
