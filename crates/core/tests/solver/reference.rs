//! Values on which two separately written solvers agree.

use matcher_core::{Game, oracle};
use matcher_graph::Graph;

use crate::graphs::value;

fn for_each_reference(check: impl Fn(&Graph, &Game, usize)) {
    let mut lines =
        include_str!("../data/reference-values.csv").lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines.collect();
    assert_eq!((rows.len(), header.len()), (257, 11));
    for row in rows {
        let graph = Graph::from_graph6(row[0]).unwrap();
        for (column, expected) in header.iter().zip(&row).skip(3) {
            let (pattern, initiator) = column.split_once('_').unwrap();
            check(&graph, &Game::new(pattern.parse().unwrap(), initiator.parse().unwrap()), expected.parse().unwrap());
        }
    }
}

#[test]
fn the_solver_gives_every_reference_value() {
    for_each_reference(|graph, game, expected| assert_eq!(value(graph, game), expected, "{graph:?} {game}"));
}

#[test]
fn the_oracle_gives_the_small_reference_values() {
    for_each_reference(|graph, game, expected| {
        if graph.order() <= 10 {
            assert_eq!(oracle::value(graph, game), expected, "{graph:?} {game}");
        }
    });
}
