use std::time::Duration;

use fastrand::Rng;
use matcher_checker::classes::{Family, Table};
use matcher_checker::{Certificate, Initiator, Rule, Side, Statement, Step, check};
use matcher_core::{Budget, Game, Pattern, Player, oracle};
use matcher_graph::Graph;
use matcher_prover::classes::shipped_table;
use matcher_prover::{ProveError, certify};

use crate::{game_of, opponent};

const GAMES: [&str; 5] = ["star", "stripe", "unrooted", "edge", "claw"];

fn random_graph(rng: &mut Rng, order: usize, density: f64) -> Graph {
    let pairs = (0..order).flat_map(|v| (0..v).map(move |u| (u, v)));
    Graph::from_edges(order, pairs.filter(|_| rng.f64() < density))
}

fn random_pattern(rng: &mut Rng) -> Pattern {
    loop {
        let order = rng.usize(2..=5);
        let roots: Vec<_> = (0..order).filter(|_| rng.bool()).collect();
        if let Ok(pattern) = Pattern::new(random_graph(rng, order, 0.6), &roots) {
            return pattern;
        }
    }
}

#[track_caller]
fn certified_value(graph: &Graph, game: &Game) -> usize {
    let file = serde_json::to_vec(&certify(graph, game, &Budget::default()).unwrap()).unwrap();
    match check(&file) {
        Ok(Statement::Value { value, .. }) => value.into(),
        other => panic!("{game} on {graph:?}: {other:?}"),
    }
}

#[test]
fn certificates_for_any_pattern_prove_the_true_value() {
    let mut rng = Rng::with_seed(1);
    for case in 0..600 {
        let (order, density) = (rng.usize(0..=11), 0.1 + 0.5 * rng.f64());
        let graph = random_graph(&mut rng, order, density);
        let named = GAMES.into_iter().chain(["p4", "c4", "k3", "s3"]).nth(case % 18);
        let pattern = named.map_or_else(|| random_pattern(&mut rng), |name| name.parse().unwrap());
        let game = Game::new(pattern, Player::BOTH[rng.usize(..2)]);
        assert_eq!(certified_value(&graph, &game), oracle::value(&graph, &game), "{game} on {graph:?}");
    }
}

#[test]
fn certificates_work_at_every_bitset_width() {
    let mut rng = Rng::with_seed(2);
    let (part, game) = (random_graph(&mut rng, 11, 0.3), game_of("stripe", Initiator::Min));
    for order in [64, 65, 128, 129, 256, 257, 1024] {
        let graph = part.disjoint_union(&Graph::edgeless(order - 22)).disjoint_union(&part);
        assert_eq!(certified_value(&graph, &game), 2 * oracle::value(&part, &game));
    }
}

#[test]
fn a_certificate_does_not_depend_on_threads_or_memory() {
    let (graph, game) = (random_graph(&mut Rng::with_seed(3), 20, 0.15), game_of("star", Initiator::Min));
    let [one, other] = [Budget::new(1, None), Budget::new(2, Some(1 << 16))];
    assert_eq!(certify(&graph, &game, &one).unwrap(), certify(&graph, &game, &other).unwrap());
}

#[test]
fn a_spent_budget_gives_no_certificate() {
    let (graph, game) = (random_graph(&mut Rng::with_seed(4), 40, 0.1), game_of("star", Initiator::Min));
    let budget = Budget::default().with_timeout(Duration::ZERO);
    assert!(matches!(certify(&graph, &game, &budget), Err(ProveError::Unfinished)));
}

#[test]
fn regions_make_the_certificates_of_wide_grids_short() {
    for (side, value) in [(7, 12), (8, 16)] {
        let (grid, game) = (matcher_families::grid(side, side), game_of("star", Initiator::Min));
        let certificate = certify(&grid, &game, &Budget::default()).unwrap();
        assert!(certificate.at_least.len() < 1000 && certificate.format.ends_with("/2"));
        assert_eq!(certified_value(&grid, &game), value);
    }
}

#[test]
fn a_table_settles_the_trees_in_a_certificate() {
    let mut rng = Rng::with_seed(6);
    for (order, cycles, name) in [(1024, 0, "stripe"), (50, 1, "star"), (40, 3, "stripe")] {
        let mut graph = Graph::from_edges(order, (1..order).map(|vertex| (vertex, rng.usize(..vertex))));
        (1..=cycles).for_each(|index| graph.add_edge(index, order - index));
        let game = game_of(name, Initiator::Max);
        let certificate = certify(&graph, &game, &Budget::default()).unwrap();
        assert_eq!(certificate.at_most.is_empty(), cycles == 0);
        assert_eq!(certified_value(&graph, &game), usize::from(certificate.value));

        let refusal = |changed: Certificate| changed.check().unwrap_err().to_string();
        let other = shipped_table(Family::Tree, &game_of(name, Initiator::Min));
        let relabelled = other.clone().map(|table| Table { initiator: Initiator::Max, ..table });
        assert!(refusal(Certificate { trees: other, ..certificate.clone() }).contains("this game's values"));
        assert!(refusal(Certificate { trees: relabelled, ..certificate.clone() }).contains("table is wrong"));
        assert!(refusal(Certificate { format: Certificate::FORMATS[0].into(), ..certificate }).contains("version 2"));
    }
}

#[test]
fn the_steps_count_against_the_memory_budget() {
    let (grid, game) = (matcher_families::grid(3, 14), game_of("stripe", Initiator::Max));
    assert!(matches!(certify(&grid, &game, &Budget::new(1, Some(1 << 18))), Err(ProveError::OutOfMemory(_))));
}

#[test]
fn a_time_out_ends_the_listing_of_replies() {
    let complete = random_graph(&mut Rng::with_seed(0), 200, 1.0);
    let budget = Budget::default().with_timeout(Duration::from_millis(100));
    assert!(matches!(certify(&complete, &game_of("p6", Initiator::Min), &budget), Err(ProveError::Unfinished)));
}

fn mutate(rng: &mut Rng, certificate: &mut Certificate) {
    let mut graph = Graph::from_graph6(&certificate.graph6).unwrap();
    let (u, v) = (rng.usize(..graph.order()), rng.usize(..graph.order()));
    let nudge = |rng: &mut Rng, number: &mut u16| *number = number.saturating_add_signed(rng.i16(-1..=1));
    let steps = if rng.bool() { &mut certificate.at_least } else { &mut certificate.at_most };
    match rng.usize(..16) {
        0 => nudge(rng, &mut certificate.value),
        1 => certificate.game = GAMES[rng.usize(..GAMES.len())].to_owned(),
        2 => certificate.initiator = opponent(certificate.initiator),
        3 if graph.has_edge(u, v) => graph.remove_edge(u, v),
        4 if u != v => graph.add_edge(u, v),
        _ if steps.is_empty() => {}
        5 => drop(steps.remove(rng.usize(..steps.len()))),
        6 => rng.shuffle(steps),
        kind => {
            let index = rng.usize(..steps.len());
            let Step(position, bound, rule) = &mut steps[index];
            match (kind, rule) {
                (7 | 8, _) => *position = format!("{:x}", u64::from_str_radix(position, 16).unwrap() ^ 1 << u),
                (9..=11, _) => nudge(rng, bound),
                (12, rule) => *rule = Rule::Open(u as u16),
                (13, rule) => *rule = Rule::Cover(vec![u as u16, v as u16]),
                (_, Rule::Regions(regions)) => regions.truncate(u),
                (_, Rule::Open(opening)) => *opening = u as u16,
                (_, Rule::Reply(list) | Rule::Cover(list) | Rule::Apart(list) | Rule::Map(list)) => {
                    match rng.usize(..=list.len()) {
                        place if kind == 14 && place < list.len() => list[place] = u as u16,
                        place => list.truncate(place),
                    }
                }
            }
        }
    }
    certificate.graph6 = graph.to_graph6();
}

/// Every step of an accepted mutant must be true, not only its statement, which most mutations leave alone.
#[test]
fn no_mutant_proves_anything_false() {
    let (mut rng, mut accepted, mut rejected) = (Rng::with_seed(5), 0, 0);
    for case in 0..150 {
        let graph = random_graph(&mut rng, 10, 0.25);
        let game = game_of(GAMES[case % 5], [Initiator::Max, Initiator::Min][case % 2]);
        let original = certify(&graph, &game, &Budget::default()).unwrap();
        for _ in 0..150 {
            let mut mutant = original.clone();
            (0..rng.usize(1..=3)).for_each(|_| mutate(&mut rng, &mut mutant));
            if mutant.check().is_err() {
                rejected += 1;
            } else if mutant != original {
                accepted += 1;
                assert_true(&mutant);
            }
        }
    }
    assert!(accepted > 500 && rejected > 5000, "{accepted} accepted, {rejected} rejected");
}

fn assert_true(certificate: &Certificate) {
    let (graph, game) =
        (Graph::from_graph6(&certificate.graph6).unwrap(), game_of(&certificate.game, certificate.initiator));
    assert_eq!(oracle::value(&graph, &game), usize::from(certificate.value), "{certificate:?}");
    for (side, steps) in [(Side::AtLeast, &certificate.at_least), (Side::AtMost, &certificate.at_most)] {
        for Step(position, bound, _) in steps {
            let position = u64::from_str_radix(position, 16).unwrap();
            let vertices: Vec<_> = (0..graph.order()).filter(|vertex| position >> vertex & 1 == 1).collect();
            let value = oracle::value(&graph.induced(&vertices), &game);
            assert!(side.implies(value as i64, (*bound).into()), "{certificate:?}");
        }
    }
}
