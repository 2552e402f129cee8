//! The techniques against the plain minimax. Their thresholds are 0 here, so that graphs of its size reach them all.

use std::cell::Cell;

use itertools::{Itertools, iproduct};
use matcher_graph::{Bits, Graph};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::driver::Driver;
use super::halves::Halves;
use super::sides::Sides;
use super::{Engine, OrHalted, Split, Worker};
use crate::{Budget, Game, Pattern, Player, Technique, Techniques, oracle};

thread_local! {
    pub(super) static FIRED: Cell<u64> = const { Cell::new(0) };
}

/// Tries `property` on seeded cases, and shrinks the first that fails.
fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&strategy, |case| {
        property(case);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// A tree in which each vertex is joined to one of the five before it, with up to `extra` more edges.
fn graphs(order: usize, extra: usize) -> impl Strategy<Value = Graph> {
    (vec(1..6_usize, order / 2..order), vec((0..order, 0..order), 0..=extra)).prop_map(|(reaches, more)| {
        let order = reaches.len() + 1;
        let tree = reaches.into_iter().zip(1_usize..).map(|(reach, vertex)| (vertex.saturating_sub(reach), vertex));
        Graph::from_edges(order, tree.chain(more.into_iter().filter(|&(u, v)| u != v && u.max(v) < order)))
    })
}

fn any_graphs(order: usize) -> impl Strategy<Value = Graph> {
    prop_oneof![graphs(order, 2), graphs(order, order), graphs(order - 2, 4 * order)]
}

fn games(patterns: &[&str]) -> impl Strategy<Value = Game> + use<> {
    let game = |(name, initiator): (&&str, _)| Game::new(name.parse::<Pattern>().unwrap(), initiator);
    proptest::sample::select(iproduct!(patterns, Player::BOTH).map(game).collect_vec())
}

fn any_games() -> impl Strategy<Value = Game> {
    prop_oneof![3 => games(&["star", "stripe"]), 2 => games(&["unrooted", "edge", "claw", "k3", "p4", "Cx:3", "p5"])]
}

fn only(technique: Technique) -> Techniques {
    let needs: &[_] = match technique {
        Technique::Blocks => &[Technique::Regions],
        Technique::Turns => &[Technique::Regions, Technique::Automorphisms],
        Technique::Policy => &[Technique::Ordering],
        _ => &[],
    };
    let is_needed = |other| other == technique || needs.contains(&other);
    Technique::ALL.into_iter().filter(|&other| !is_needed(other)).fold(Techniques::ALL, Techniques::without)
}

fn assert_agrees(graph: &Graph, game: &Game, techniques: Techniques) {
    let value = oracle::value(graph, game);
    let budget = Budget::default().with_observer(move |bounds| assert!((bounds.lower..=bounds.upper).contains(&value)));
    let found = Driver::<1>::new(graph, game, techniques).value(&graph.vertices(), &budget);
    assert_eq!(found, Some(value), "{game} on {}", graph.to_graph6());
}

/// Asks a worker that has no technique, and keeps the graph's labels.
fn ask<T: Send>(graph: &Graph, game: &Game, question: impl Fn(&mut Worker<1>) -> OrHalted<T> + Sync) -> T {
    let sides = Sides::new(Split::of_piece(Bits::EMPTY), None);
    Driver::new(graph, game, only(Technique::PackingBound)).ask(&Budget::default(), sides, question).unwrap()
}

#[test]
fn each_technique_alone_fires_and_agrees_with_the_oracle() {
    let is_in_search = |technique: &_| {
        matches!(technique, Technique::TreeTables | Technique::Halves) || !Technique::THEOREMS.contains(technique)
    };
    for technique in Technique::ALL.into_iter().filter(is_in_search) {
        FIRED.set(0);
        check(250, (any_graphs(14), any_games()), |(graph, game)| assert_agrees(&graph, &game, only(technique)));
        assert!(FIRED.get() >> technique as u64 & 1 == 1, "{technique:?} never fired");
    }
}

#[test]
fn the_techniques_together_agree_with_the_oracle() {
    let subsets = vec(proptest::sample::select(Technique::ALL.to_vec()), 0..5);
    check(1500, (any_graphs(15), any_games(), subsets), |(graph, game, off)| {
        assert_agrees(&graph, &game, off.into_iter().fold(Techniques::ALL, Techniques::without));
    });
}

#[test]
fn regions_never_promise_the_responder_too_much() {
    let cases =
        (any_graphs(12), any_games().prop_filter("has regions", |game| game.pattern.order() <= 4), any::<[u16; 2]>());
    check(3000, cases, |(graph, game, sides)| {
        let [side, inner] = sides.map(|side| Bits([u64::from(side)]));
        let (whole, halves, thirds) = ask(&graph, &game, |worker| {
            let (board, all) = (worker.board, worker.board.vertices());
            let (one, other) = (all & side, all - side);
            worker.exposing(board.cut(one, other).0, |worker| {
                let (first, second) = (worker.score(one)?, worker.score(other)?);
                let parts = worker.exposing(board.cut(one & inner, one - inner).0, |worker| {
                    Ok(worker.score(one & inner)? + worker.score(one - inner)?)
                })?;
                Ok((board.score(oracle::value(&graph, &game)), first + second, parts + second))
            })
        });
        assert!(whole <= halves && halves <= thirds, "{whole} {halves} {thirds}");
    });
}

#[test]
fn halves_never_promise_maximizer_too_much() {
    let (game, tight) = (Game::new(Pattern::star(), Player::Min), Cell::new(0));
    check(3000, (any_graphs(15), any::<[u16; 2]>()), |(graph, [one, other])| {
        let exposed = Bits([u64::from(one & other)]);
        ask(&graph, &game, |worker| {
            let (board, all) = (worker.board, worker.board.vertices());
            let (halves, points) =
                (Halves::new(board).unwrap(), -worker.exposing(exposed, |worker| worker.score(all))?);
            assert!(!halves.exceed(board, all, exposed, points));
            Ok(halves.exceed(board, all, exposed, points - 1))
        })
        .then(|| tight.set(tight.get() + 1));
    });
    assert!(tight.get() > 1000, "{tight:?}");
}

/// The gadgets are subtrees that hold vertex 0, which is their terminal and is joined to some of the outside.
#[test]
fn a_simulation_holds_in_every_surrounding() {
    let proven = Cell::new(0);
    let cases = (graphs(9, 0), any::<[u16; 3]>(), graphs(6, 4), games(&["star", "stripe", "unrooted"]));
    check(1500, cases, |(tree, [real, model, joined], outside, game)| {
        let mut graph = tree.disjoint_union(&outside);
        let outside = Bits::<1>::below(graph.order()) - Bits::below(tree.order());
        (outside & Bits([u64::from(joined)])).iter().for_each(|vertex| graph.add_edge(0, vertex));
        let [real, model] =
            [real | model >> 3, model].map(|set| Bits([u64::from(set) | 1]) & Bits::below(tree.order()));
        let value = |gadget: Bits<1>| oracle::value(&graph.induced(&(gadget | outside).iter().collect_vec()), &game);
        let (lead, round) = ask(&graph, &game, |worker| {
            Ok((worker.board.score(value(real)) - worker.board.score(value(model)), worker.board.points))
        });
        let simulates = |lead| ask(&graph, &game, |worker| worker.simulates(real, model, 0, lead));
        assert!(!simulates(lead + round));
        proven.set(proven.get() + usize::from(real != model && simulates(lead)));
    });
    assert!(proven.get() > 200, "{proven:?}");
}
