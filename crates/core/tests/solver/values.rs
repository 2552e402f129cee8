//! Properties of the value.

use fastrand::Rng;
use itertools::Itertools;
use matcher_core::{Budget, Game, Pattern, PatternError, Player, Solver, Technique, oracle};
use matcher_graph::{Graph, MAX_ORDER};

use crate::graphs::*;

fn value_without(graph: &Graph, game: &Game, techniques: &[Technique]) -> usize {
    let budget = Budget::default();
    techniques.iter().copied().fold(Solver::new(graph, game, &budget), Solver::without).value().unwrap()
}

fn assert_every_setting_gives(graph: &Graph, game: &Game, expected: usize) {
    for off in Technique::ALL.chunks(1).chain([&[][..], &Technique::ALL]) {
        assert_eq!(value_without(graph, game, off), expected, "{graph:?} {game} without {off:?}");
    }
}

#[test]
fn every_setting_agrees_with_the_oracle() {
    let mut rng = Rng::with_seed(1);
    for order in (4..=14).cycle().take(110) {
        let graph = any_kind(&mut rng, order);
        for game in named_games() {
            assert_every_setting_gives(&graph, &game, oracle::value(&graph, &game));
        }
    }
}

#[test]
fn dense_graphs_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(2);
    for order in (0..=10).cycle().take(66) {
        let mean_degree = rng.f64() * order as f64;
        let graph = random(&mut rng, order, mean_degree);
        for game in named_games() {
            assert_every_setting_gives(&graph, &game, oracle::value(&graph, &game));
        }
    }
}

#[test]
fn any_rooted_pattern_agrees_with_the_oracle() {
    let mut rng = Rng::with_seed(3);
    for pattern_order in (2..=Pattern::MAX_ORDER).cycle().take(140) {
        let graph = if pattern_order < 7 { any_kind(&mut rng, 13) } else { random(&mut rng, 14, 3.5) };
        let game = Game::new(pattern(&mut rng, pattern_order), rng.choice(Player::BOTH).unwrap());
        assert_every_setting_gives(&graph, &game, oracle::value(&graph, &game));
    }
}

/// Several techniques start only on graphs that are beyond the oracle. The bare search, checked above, stands in.
#[test]
fn larger_graphs_agree_with_the_bare_search() {
    let mut rng = Rng::with_seed(4);
    for order in (24..=28).cycle().take(15) {
        let graph = any_kind(&mut rng, order);
        for game in games(&["star", "stripe", "claw"]) {
            assert_every_setting_gives(&graph, &game, value_without(&graph, &game, &Technique::ALL));
        }
    }
}

/// Many positions of one graph, so that the search lasts long enough to start each technique.
#[test]
fn gadgets_regions_and_reserves_change_no_position() {
    let (mut rng, budget) = (Rng::with_seed(5), Budget::default());
    for graph in [sparse(&mut rng, 40, 0), sparse(&mut rng, 34, 8), outerplanar(&mut rng, 30), grid(2, 14)] {
        for game in games(&["star", "stripe", "unrooted", "edge"]) {
            let mut with = Solver::new(&graph, &game, &budget);
            let mut without = [Technique::Gadgets, Technique::Regions, Technique::Reserves]
                .into_iter()
                .fold(Solver::new(&graph, &game, &budget), Solver::without);
            for _ in 0..60 {
                let position = graph.vertices().iter().filter(|_| rng.u8(..16) > 0).collect();
                assert_eq!(with.value_of(position), without.value_of(position), "{graph:?} {game} {position:?}");
            }
        }
    }
}

#[test]
fn covers_by_hubs_change_no_value() {
    let mut rng = Rng::with_seed(12);
    for hubs in (5..=9).cycle().take(10) {
        let chance = |&(u, _): &(usize, usize)| rng.u8(..100) < if u < hubs { 25 } else { 2 };
        let graph = Graph::from_edges(25, (0..25).array_combinations().map(|[u, v]| (u, v)).filter(chance));
        for game in games(&["star", "stripe", "edge"]).iter().filter(|game| game.initiator == Player::Max) {
            assert_eq!(value(&graph, game), value_without(&graph, game, &[Technique::Cover]), "{graph:?} {game}");
        }
    }
}

#[test]
fn bundles_change_no_value_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(9);
    for (order, mean_degree) in [(21, 9.0), (22, 7.0), (23, 15.0)] {
        let graph = random(&mut rng, order, mean_degree);
        for (game, threads) in games(&["star", "stripe", "unrooted", "edge"]).iter().zip((1..=3).cycle()) {
            let bundled = Solver::new(&graph, game, &Budget::new(threads, None)).value();
            assert_eq!(bundled, Ok(value_without(&graph, game, &[Technique::Bundles])), "{graph:?} {game}");
        }
    }
}

/// Each graph differs from the last by one edge, so that most of its pieces are recent ones.
#[test]
fn earlier_graphs_change_no_value() {
    let mut rng = Rng::with_seed(8);
    let mut graph = sparse(&mut rng, 19, 2);
    for _ in 0..300 {
        let (u, v) = rng.choice(graph.edges().collect_vec()).unwrap();
        graph.remove_edge(u, v);
        let absent = (0..graph.order())
            .array_combinations()
            .map(|[u, v]| (u, v))
            .filter(|&(u, v)| !graph.has_edge(u, v))
            .collect_vec();
        let (u, v) = rng.choice(absent).unwrap();
        graph.add_edge(u, v);
        for game in named_games() {
            assert_eq!(value(&graph, &game), value_without(&graph, &game, &Technique::ALL), "{graph:?} {game}");
        }
    }
}

#[test]
fn labels_do_not_matter() {
    let mut rng = Rng::with_seed(6);
    for order in 10..=27 {
        let graph = any_kind(&mut rng, order);
        for game in p3_games() {
            assert_eq!(value(&shuffled(&mut rng, &graph), &game), value(&graph, &game), "{graph:?} {game}");
        }
    }
}

#[test]
fn values_add_over_components_at_every_width() {
    let mut rng = Rng::with_seed(7);
    for order in [63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, MAX_ORDER - 1, MAX_ORDER] {
        let mut parts = (0..order / 9).map(|_| any_kind(&mut rng, 9)).collect_vec();
        parts.push(random(&mut rng, order % 9, 3.0));
        let whole = parts.iter().fold(Graph::default(), |whole, part| whole.disjoint_union(part));
        let (whole, game) = (shuffled(&mut rng, &whole), rng.choice(named_games()).unwrap());
        let expected: usize = parts.iter().map(|part| oracle::value(part, &game)).sum();
        assert_eq!(value(&whole, &game), expected, "order {order}, {game}");
        assert_eq!(value_without(&whole, &game, &[Technique::Renumbering]), expected, "order {order}, {game}");
    }
}

#[test]
fn connected_graphs_straddle_every_width() {
    let stripe_max = Game::new(Pattern::stripe(), Player::Max);
    for order in [63, 64, 65, 128, 129, 256, 257, 512, 513, MAX_ORDER] {
        // No play on a clique strands a vertex early, and opening at the end of a path forces the reply.
        assert_eq!(
            value(&Graph::from_edges(order, (0..order).array_combinations().map(|[u, v]| (u, v))), &stripe_max),
            order / 3
        );
        assert_eq!(value(&grid(1, order), &stripe_max), order / 3);
    }
}

#[test]
fn a_large_piece_need_not_hold_the_pattern() {
    for game in games(&["k3", "claw", "c4"]) {
        assert_eq!(value(&grid(1, 40), &game), 0, "{game}");
    }
}

#[test]
fn bad_patterns_are_refused() {
    assert_eq!(Pattern::new(Graph::edgeless(3), &[0]), Err(PatternError::Disconnected));
    assert_eq!(Pattern::new(grid(1, 1), &[0]), Err(PatternError::Order(1)));
    assert_eq!(Pattern::new(grid(3, 3), &[0]), Err(PatternError::Order(9)));
    assert_eq!(Pattern::new(grid(1, 3), &[]), Err(PatternError::NoRoot));
    assert_eq!(Pattern::new(grid(1, 3), &[3]), Err(PatternError::RootOutOfRange { root: 3, order: 3 }));
    assert_eq!("k9".parse::<Pattern>(), Err(PatternError::Order(9)));
    assert_eq!("c2".parse::<Pattern>(), Err(PatternError::UnknownName("c2".into())));
}
