use matcher_families::{comb, grid, path, rook};
use matcher_graph::{Graph, VertexSet};
use matcher_verifier::Goal::{Rounds, Spoil};
use matcher_verifier::Moves::{Open, Reply};
use matcher_verifier::Named::{StarMax, StarMin};
use matcher_verifier::Verdict::{Gap, Holds, Refuted};
use matcher_verifier::{Check, Finding, Goal, Moves, Named, Property, STRATEGIES, Strategy, Term, Test};

use crate::{assert_found, judge};

const ALL: Goal = Rounds(Term::Of("n/3", |facts| Ok(facts.graph.order() / 3)));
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
    let [here, elsewhere] = [Property("", |_| Ok(true)), Property("", |_| Ok(false))];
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
