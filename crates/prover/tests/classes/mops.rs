//! The description and the counts of the perfect MOPs.

use matcher_core::{Budget, Graph, Named, VertexSet};
use matcher_prover::classes::{Census, Family, Theorem, prove};

use crate::searched;

fn peels(graph: &Graph, left: VertexSet) -> bool {
    let mut taken = left.iter().map(|vertex| graph.neighbourhood(vertex) & left | VertexSet::single(vertex));
    left.is_empty() || taken.any(|taken| taken.len() == 3 && peels(graph, left - taken))
}

fn mops(order: usize) -> impl Iterator<Item = Graph> {
    matcher_families::Family::Mop.at(order).unwrap().members()
}

#[test]
fn the_perfect_mops_for_star_max_are_those_that_peel() {
    assert!(prove(Family::Mop, &[Theorem::Peeling], &Budget::default()).is_ok());
    for mop in mops(12) {
        assert_eq!(peels(&mop, mop.vertices()), searched(&mop, Named::StarMax.game()) == 4, "{mop:?}");
    }
}

#[test]
fn the_census_agrees_with_a_search_of_every_small_mop() {
    for game in [Named::StarMax, Named::StripeMin].map(Named::game) {
        for (order, all, perfect) in Census::of(game).unwrap().counts().into_iter().take_while(|row| row.0 <= 12) {
            let found = mops(order).filter(|mop| 3 * searched(mop, game) == order as i64);
            assert_eq!((all, perfect), (mops(order).count() as u128, found.count() as u128), "{game} at {order}");
        }
    }
}

#[test]
fn the_counts_continue_the_sweeps_and_approach_their_growth() {
    let census = Census::of(Named::StarMax.game()).unwrap();
    let counts: Vec<_> = census.counts().into_iter().step_by(3).map(|row| row.2).collect();
    assert_eq!(counts[..6], [1, 3, 27, 714, 23_398, 880_492]);
    // The counts go as growth^n / n^(5/2).
    let estimate = (counts[21] as f64 / counts[20] as f64 * (66.0_f64 / 63.0).powf(2.5)).cbrt();
    assert!((census.growth() - estimate).abs() < 0.01, "{estimate}");
}
