//! Threads, memory and time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use matcher_core::{Budget, Game, Pattern, Player, Solver, Unfinished};
use matcher_graph::Graph;

use crate::graphs::*;

#[test]
fn threads_change_no_value() {
    let mut rng = Rng::with_seed(10);
    for graph in [grid(3, 11), grid(5, 6), outerplanar(&mut rng, 38), random(&mut rng, 24, 4.0)] {
        for game in games(&["star", "stripe"]) {
            let threaded = Solver::new(&graph, &game, &Budget::new(3, None)).value();
            assert_eq!(threaded, Ok(value(&graph, &game)), "{graph:?} {game}");
        }
    }
}

#[test]
fn a_full_table_changes_no_value() {
    let mut rng = Rng::with_seed(11);
    for graph in [grid(3, 8), outerplanar(&mut rng, 24), sparse(&mut rng, 40, 0)] {
        for (game, threads) in games(&["star", "stripe"]).iter().zip([1, 1, 2, 2]) {
            let cramped = Solver::new(&graph, game, &Budget::new(threads, Some(0))).value();
            assert_eq!(cramped, Ok(value(&graph, game)), "{graph:?} {game}");
        }
    }
}

#[test]
fn a_spent_budget_gives_true_bounds_and_no_value() {
    let (graph, game) = (grid(3, 14), Game::new(Pattern::stripe(), Player::Min));
    let budget = Budget::default().with_timeout(Duration::ZERO);
    let Unfinished(bounds) = Solver::new(&graph, &game, &budget).value().unwrap_err();
    assert!(bounds.lower <= 11 && 11 <= bounds.upper && bounds.lower < bounds.upper, "{bounds:?}");
}

#[test]
fn a_stopped_search_reports_bounds_and_can_go_on() {
    let (graph, game) = (grid(5, 8), Game::new(Pattern::stripe(), Player::Max));
    let (stop, seen) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(Vec::new())));
    let budget = Budget::default().with_stop_flag(stop.clone()).with_observer({
        let (stop, seen) = (stop.clone(), seen.clone());
        move |bounds| {
            let mut seen = seen.lock().unwrap();
            stop.store(seen.is_empty(), Ordering::Relaxed);
            seen.push(bounds);
        }
    });
    let mut solver = Solver::new(&graph, &game, &budget);
    assert!(solver.value().is_err());
    stop.store(false, Ordering::Relaxed);
    assert_eq!(solver.value(), Ok(12));
    assert!(seen.lock().unwrap().iter().all(|bounds| (bounds.lower..=bounds.upper).contains(&12)));
}

#[test]
fn a_pattern_that_never_fits_still_stops() {
    let bipartite = Graph::from_edges(400, iproduct!(0..200, 200..400).filter(|(u, v)| u + 200 != *v));
    let (game, budget) = (&games(&["c7"])[0], Budget::default().with_timeout(Duration::ZERO));
    let mut solver = Solver::new(&bipartite, game, &budget);
    assert!(solver.value().is_err());
    assert!(solver.best_reply(bipartite.vertices(), 0).is_err());
}

#[test]
fn a_clique_does_not_list_its_billions_of_replies() {
    let (clique, budget) =
        (Graph::from_edges(200, (0..200).array_combinations().map(|[u, v]| (u, v))), Budget::default());
    let line = Solver::new(&clique, &games(&["k8"])[0], &budget).best_line().unwrap();
    assert_eq!(line.into_iter().flat_map(|round| round.copy).collect_vec(), (0..200).collect_vec());
}

#[test]
fn a_search_that_is_cut_short_has_more_than_trivial_bounds() {
    let (graph, game) = (grid(9, 9), Game::new(Pattern::star(), Player::Min));
    let (stop, reports) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    let budget = Budget::default()
        .with_stop_flag(stop.clone())
        .with_observer(move |_| stop.store(reports.fetch_add(1, Ordering::Relaxed) >= 2, Ordering::Relaxed));
    let Unfinished(bounds) = Solver::new(&graph, &game, &budget).value().unwrap_err();
    // The order alone gives 1 to 27.
    assert!(bounds.lower >= 10 && (bounds.lower..27).contains(&bounds.upper), "{bounds:?}");
}
