//! The solver's use of the tables for trees and MOPs, against the search alone.

use std::time::Duration;

use fastrand::Rng;
use itertools::iproduct;
use matcher_core::{Budget, Solver, Techniques};

use crate::graphs::*;

#[test]
fn tables_change_no_move() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
    for order in [12, 15, 18, 21].repeat(3) {
        let forest = sparse(&mut rng, order, 0).disjoint_union(&sparse(&mut rng, 7, 0));
        let graphs = [forest, outerplanar(&mut rng, order)].map(|graph| shuffled(&mut rng, &graph));
        for (graph, game) in iproduct!(&graphs, games(&["star", "stripe", "unrooted", "edge"])) {
            let answers = |techniques| {
                let (mut solver, all) =
                    (Solver::new(graph, &game, &budget).with_techniques(techniques), graph.vertices());
                (solver.is_perfect(), solver.opening_values(all), solver.best_openings(all), solver.best_line())
            };
            assert_eq!(answers(Techniques::ALL), answers(Techniques::NO_THEOREMS), "{graph:?} {game}");
        }
    }
}

#[test]
fn forests_and_the_perfection_of_mops_need_no_search() {
    let (mut rng, spent) = (Rng::with_seed(2), Budget::default().with_timeout(Duration::ZERO));
    let (tree, mop) = (sparse(&mut rng, 1024, 0), outerplanar(&mut rng, 120));
    for game in p3_games() {
        let mut solver = Solver::new(&tree, &game, &spent);
        assert_eq!(solver.best_line().unwrap().len(), solver.value().unwrap());
        assert!(solver.with_techniques(Techniques::NO_THEOREMS).value().is_err());
    }
    for game in games(&["star", "stripe"]) {
        assert!(Solver::new(&mop, &game, &spent).is_perfect().is_ok());
        assert!(Solver::new(&mop, &game, &spent).with_techniques(Techniques::NO_THEOREMS).is_perfect().is_err());
    }
}
