//! Each theorem that the solver uses, against the plain minimax and against the search alone.

use std::time::Duration;

use fastrand::Rng;
use itertools::iproduct;
use matcher_core::{Bounds, Budget, Game, Graph, Named, Solver, Technique, Techniques, Unfinished, oracle};

use crate::graphs::*;

fn only(theorem: Technique) -> Techniques {
    let others = Technique::THEOREMS.into_iter().filter(|&other| other != theorem);
    others.fold(Techniques::ALL.without(Technique::SmallGraphs), Techniques::without)
}

fn bounds(graph: &Graph, game: &Game, techniques: Techniques) -> Bounds {
    Solver::new(graph, game, &Budget::default()).with_techniques(techniques).bounds()
}

#[test]
fn each_theorem_narrows_some_bounds_and_keeps_all_true() {
    let (mut rng, games) = (Rng::with_seed(1), games(&["star", "stripe", "unrooted", "edge", "claw", "k3", "Ch:0"]));
    let theorems = [Technique::PackingBound, Technique::PackingGames, Technique::LowerBounds, Technique::Leftover];
    let mut narrowed = theorems.map(|_| 0);
    for order in (5..=12).cycle().take(64) {
        let graph = any_kind(&mut rng, order);
        for game in &games {
            let value = oracle::value(&graph, game);
            let plain = bounds(&graph, game, Techniques::NO_THEOREMS.without(Technique::SmallGraphs));
            for (theorem, narrowed) in theorems.into_iter().zip(&mut narrowed) {
                let bounds = bounds(&graph, game, only(theorem));
                assert!((bounds.lower..=bounds.upper).contains(&value), "{theorem:?} {graph:?} {game}");
                *narrowed += usize::from(bounds != plain);
            }
        }
    }
    assert!(narrowed.iter().all(|&count| count > 0), "{narrowed:?}");
}

#[test]
fn theorems_change_no_move() {
    let (mut rng, budget) = (Rng::with_seed(2), Budget::default());
    let mut graphs: Vec<_> = (10..=18).cycle().take(18).map(|order| any_kind(&mut rng, order)).collect();
    graphs.extend([grid(3, 5), sparse(&mut rng, 34, 2), grid(2, 8).disjoint_union(&outerplanar(&mut rng, 17))]);
    for (graph, game) in iproduct!(&graphs, games(&["star", "stripe", "unrooted", "edge"])) {
        let answers = |techniques| {
            let mut solver = Solver::new(graph, &game, &budget).with_techniques(techniques);
            (
                solver.is_perfect(),
                solver.opening_values(graph.vertices()),
                solver.best_openings(graph.vertices()),
                solver.best_line(),
            )
        };
        let expected = answers(Techniques::NO_THEOREMS);
        assert_eq!(answers(Techniques::ALL), expected, "{graph:?} {game}");
        assert_eq!(answers(only(Technique::PackingGames)), expected, "{graph:?} {game}");
    }
}

#[test]
fn a_game_that_lasts_its_packing_number_needs_no_search() {
    let (graph, budget) = (shuffled(&mut Rng::with_seed(3), &grid(31, 31)), Budget::default());
    for (named, value) in [(Named::EdgeMin, 480), (Named::EdgeMax, 480), (Named::UnrootedMin, 320)] {
        assert_eq!(Solver::new(&graph, named.game(), &budget).value(), Ok(value));
    }
}

#[test]
fn a_dense_graph_leaves_little_over() {
    // In the complement of a path, any four vertices hold a P3.
    let edges = iproduct!(0..60, 0..60).filter(|&(u, v)| u + 1 < v);
    let (graph, game) = (Graph::from_edges(60, edges), Named::StripeMax.game());
    assert_eq!(bounds(&graph, game, only(Technique::Leftover)), Bounds { lower: 19, upper: 20 });
}

#[test]
fn a_time_out_has_the_theorems_bounds() {
    let (graph, budget) = (grid(10, 12), Budget::default().with_timeout(Duration::ZERO));
    for (named, least) in [(Named::StarMin, 20), (Named::StripeMin, 20), (Named::StripeMax, 14)] {
        let Unfinished(bounds) = Solver::new(&graph, named.game(), &budget).value().unwrap_err();
        assert!(bounds.lower >= least && bounds.upper <= 40, "{named} {bounds:?}");
    }
}
