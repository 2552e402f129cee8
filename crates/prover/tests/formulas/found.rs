//! What `prove_formula` finds.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use matcher_checker::{Construction, Statement, check};
use matcher_core::{Budget, Graph};
use matcher_families::Series;
use matcher_prover::{ProveError, Proved, construction, prove_formula};
use matcher_symmetry::canonical_form;

use crate::confirm;

fn prove(family: &str, game: &str, budget: &Budget) -> Result<Proved, ProveError> {
    prove_formula(&construction(&family.parse().unwrap())?, &game.parse().unwrap(), budget)
}

#[test]
fn the_checker_builds_the_graphs_that_the_commands_mean_by_a_name() {
    let names = "path, comb, caterpillar, fan, friendship, grid2, grid3, grid:1xm, grid:mx4, grid:12xm, path-power:mx1, \
        path-power:mx3, cylinder:mx3, cylinder:mx5, complete-bipartite:3xm, complete-bipartite:mx2, cycle, wheel, prism, \
        moebius, cylinder:1xm, cylinder:3xm, cycle-power:mx2, cycle-power:mx4, torus:3xm, torus:mx4, petersen:mx1, \
        petersen:mx2, petersen:mx3, complete, rook, double-corona, complete-bipartite:mxm, cycle x path:2, \
        complete:3 x path, path:2 x path x path:2";
    for name in names.split(", ") {
        let series: Series = name.parse().unwrap();
        let family = construction(&series).unwrap();
        assert_eq!(family.least(), series.least(), "{name}");
        assert_eq!(family.to_string().parse::<Construction>().unwrap(), family);
        for m in series.least()..12 {
            let (ours, theirs) = (family.member(m).unwrap(), series.at(m).unwrap());
            assert_eq!(canonical_form(&ours), canonical_form(&theirs), "{name} at {m}");
        }
    }
}

#[test]
fn a_name_has_one_spelling() {
    let names = "grid:03xm grid:0xm grid:13xm grid:#xm grid:+3xm grid:mx3 torus:2xm cylinder:mx2 prism3 Prism \
        strip:A_: strip:A_:0-2 strip:A_:1-1,0-0 strip:A_:0-0,0-0 strip:A_:00-0 strip:?:0-0 loop:A_:0-0 strip:A`:0-0";
    for name in names.split(' ').chain(["", "opened prism"]) {
        assert!(name.parse::<Construction>().is_err(), "{name}");
    }
}

#[test]
fn any_cell_with_any_links_gets_a_true_formula() {
    let (mut rng, mut exact) = (Rng::with_seed(1), [0, 0]);
    for _ in 0..80 {
        let order = rng.usize(1..=3);
        let edges = [(0, 1), (1, 2), (0, 2)].into_iter().filter(|&(_, v)| v < order && rng.bool());
        let cell = Graph::from_edges(order, edges.collect::<Vec<_>>());
        // Links that all leave one vertex keep the classes few.
        let (from, is_ring) = (rng.usize(..order), rng.bool());
        let links: Vec<_> = (0..rng.usize(1..=2)).map(|_| (from, rng.usize(..order))).collect();
        let family = Construction::periodic(&cell, &links, is_ring).unwrap();
        let pattern = rng.choice(["star", "stripe", "unrooted", "edge", "k3"]).unwrap();
        let game = format!("{pattern}/{}", rng.choice(["max", "min"]).unwrap()).parse().unwrap();
        let proved = prove_formula(&family, &game, &Budget::default()).unwrap();
        assert_eq!(check(proved.to_json().as_bytes()).unwrap(), Statement::Family(proved.statement.clone()));
        confirm(&proved.statement, 36);
        exact[usize::from(is_ring)] += usize::from(proved.statement.exact().is_some());
    }
    assert!(exact[0] > 30 && exact[1] > 30, "{exact:?}");
}

#[test]
fn a_ring_that_the_initiator_cannot_cut_in_time_is_settled_by_its_own_classes() {
    let proved = prove("prism", "edge/max", &Budget::default()).unwrap();
    assert!(proved.statement.exact().is_some(), "{}", proved.statement);
    confirm(&proved.statement, 30);
}

#[test]
fn a_cell_that_spells_a_grid_gets_the_bounds_for_grids() {
    let family = Construction::periodic(&Graph::from_edges(3, [(0, 2), (2, 1)]), &[(0, 0), (1, 1), (2, 2)], false);
    let proved = prove_formula(&family.unwrap(), &"stripe/max".parse().unwrap(), &Budget::default()).unwrap();
    assert_eq!(proved.statement.exact().unwrap().to_string(), "m − 1 for every m ≥ 4, and 1, 1, 3 for m = 1, 2, 3");
}

#[test]
fn a_strip_too_wide_for_classes_gets_a_bound_from_regions() {
    let proved = prove("grid:8xm", "star/min", &Budget::default()).unwrap();
    // Each square of four vertices yields a round.
    assert_eq!(proved.statement.lower.at(1000), Some(2000));
    confirm(&proved.statement, 32);
}

#[test]
fn a_search_obeys_its_budget() {
    let stopped = Budget::default().with_stop_flag(Arc::new(true.into()));
    for family in ["prism", "rook", "grid3"] {
        assert!(matches!(prove(family, "stripe/max", &stopped), Err(ProveError::Unfinished)), "{family}");
    }
    let brief = Budget::default().with_timeout(Duration::from_millis(20));
    assert!(matches!(prove("cylinder:4xm", "star/min", &brief), Err(ProveError::Unfinished)));
    for family in ["prism", "grid3"] {
        let result = prove(family, "stripe/max", &Budget::new(1, Some(1000)));
        assert!(matches!(result, Err(ProveError::OutOfMemory(_))), "{family}: {result:?}");
    }
}
