use matcher_core::Named::{StarMax, StarMin};
use matcher_core::{Budget, Named};
use matcher_families::{Family, comb, grid, path, rook};
use matcher_graph::{Graph, VertexSet};
use matcher_verifier::Goal::{Rounds, Spoil};
use matcher_verifier::Moves::{Open, Reply};
use matcher_verifier::Verdict::{Gap, Holds, Refuted};
use matcher_verifier::{Case, Check, Finding, Goal, Moves, Over, Property, STRATEGIES, Strategy, Term, Test};

use crate::{assert_found, judge};

const ALL: Goal = Rounds(Term::Of("n/3", |case| Ok(case.graph.order() / 3)));
const ONE: Goal = Rounds(Term::Of("1", |_| Ok(1)));
const ANYWHERE: Moves = Open(|at| at.openings());
const AT_THE_LEFT: Moves = Open(|at| at.openings()[..1].to_vec());

/// Plays on the path of six vertices.
fn play(game: Named, strategy: Strategy) -> Finding {
    let tests = Box::leak(Box::new([Test::Play(Box::leak(Box::new(strategy)))]));
    judge(&Check::of(game, tests), &path(6), 0)
}

#[test]
fn every_choice_that_a_strategy_leaves_is_played() {
    assert_found(play(StarMax, Strategy::new(AT_THE_LEFT, ALL)), Holds, "");
    let line = "unlisted failure: open 2, take {1, 2, 3}; the game ends after 1 round, not 2";
    assert_found(play(StarMax, Strategy::new(ANYWHERE, ALL)), Refuted, line);
    assert_found(play(StarMin, Strategy::new(ANYWHERE, ONE)), Refuted, "after 2 rounds, not 1");
    assert_found(play(StarMin, Strategy::new(ANYWHERE, Spoil)), Refuted, "every vertex taken");
    assert_found(play(StarMin, Strategy::new(Open(|_| vec![2]), Spoil)), Holds, "");
}

#[test]
fn an_illegal_or_missing_move_is_a_failure() {
    assert_found(play(StarMax, Strategy::new(Open(|_| vec![0]), ONE)), Refuted, "opens 0, which is illegal");
    assert_found(play(StarMax, Strategy::new(Open(|_| vec![]), ONE)), Refuted, "names no opening");
    assert_found(play(StarMin, Strategy::new(Reply(|_, _| vec![VertexSet::below(3)]), ONE)), Refuted, "illegal");
    assert_found(play(StarMin, Strategy::new(Reply(|_, _| vec![]), ONE)), Refuted, "names no reply");
}

#[test]
fn a_gap_must_show_where_listed_and_its_repair_must_pass() {
    let [here, elsewhere] = [Property::Of("", |_| Ok(true)), Property::Of("", |_| Ok(false))];
    let with_gap =
        |moves, shows, repair| play(StarMax, Strategy::new(moves, ALL).with_gap(shows, Some(("so", repair))));
    assert_found(with_gap(ANYWHERE, here, AT_THE_LEFT), Gap, "the repair passes: so");
    assert_found(with_gap(ANYWHERE, here, ANYWHERE), Refuted, "the repair fails");
    assert_found(with_gap(ANYWHERE, elsewhere, AT_THE_LEFT), Refuted, "unlisted");
    assert_found(with_gap(AT_THE_LEFT, here, AT_THE_LEFT), Refuted, "no longer shows");
}

#[test]
fn the_papers_strategies_break_on_the_known_lines() {
    let star = Graph::from_edges(4, [(0, 1), (0, 2), (0, 3)]);
    for (id, graph, m, words) in [
        (
            "grid2-star:max-responder",
            grid(2, 3),
            3,
            "open 1, take {0, 1, 4}; the game ends after 1 round, not 2; no repair",
        ),
        ("grid2-star:min-responder", grid(2, 3), 3, "open 2, take {1, 2, 5}; open 3; the strategy"),
        ("grid2-stripe:initiator", grid(2, 3), 3, "which is illegal; the repair passes"),
        ("grid3-star:even", grid(3, 4), 4, "opens 0, which is illegal; the repair passes"),
        ("grid3-star:odd", grid(3, 5), 5, "after 4 rounds, not 5; the repair passes"),
        ("comb-sharp:initiator", comb(4), 4, "after 3 rounds, not 2; the repair passes"),
        ("perfect-trees-p3:spoiler", star, 0, "names no opening; the repair passes"),
        ("rook-perfect:initiator", rook(3), 3, "which is illegal; the repair passes"),
        ("rook-stripe:responder", rook(9), 9, "after 6 rounds, not 5; the repair passes"),
    ] {
        let strategy = STRATEGIES.iter().find(|strategy| strategy.id == id).unwrap();
        strategy.checks.iter().for_each(|check| assert_found(judge(check, &graph, m), Gap, words));
    }
}

/// Whether merging changes nothing of how a strategy fares: its worst game, and the first line that breaks it.
fn merges_soundly(strategy: &Strategy, game: Named, graph: &Graph, m: usize) -> bool {
    let budget = Budget::default();
    let trial = |strategy: &Strategy| strategy.try_on(game, &mut Case::new(graph, m, &budget)).unwrap();
    trial(strategy) == trial(&strategy.unmerged().unwrap())
}

#[test]
fn every_strategy_that_merges_positions_fares_the_same_without() {
    let mut merging = 0;
    for claim in STRATEGIES.iter().filter(|claim| claim.checks[0].strategy().unwrap().unmerged().is_some()) {
        merging += 1;
        let Over::Families(&[family]) = claim.over else { panic!("{} has no single family", claim.id) };
        let sizes = match family {
            Family::Rook => vec![3, 6, 9],
            Family::Grid2 => (1..=11).collect(),
            _ => (1..=7).collect(),
        };
        for (check, m) in itertools::iproduct!(claim.checks, sizes) {
            let (strategy, graph) = (*check.strategy().unwrap(), family.at(m).unwrap().members().next().unwrap());
            for strategy in [Some(strategy), strategy.repair().map(|(_, repair)| repair)].iter().flatten() {
                assert!(merges_soundly(strategy, check.game().unwrap(), &graph, m), "{} at m = {m}", claim.id);
            }
        }
    }
    assert_eq!(merging, 11);
    let careless = Strategy::new(ANYWHERE, ALL).merging(|_| VertexSet::EMPTY);
    assert!(!merges_soundly(&careless, StarMax, &path(6), 0));
}
