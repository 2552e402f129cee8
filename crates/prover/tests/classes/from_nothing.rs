//! Random grammars, patterns and tables. Whatever the checker says of them must be true by the plain minimax.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use matcher_checker::Initiator;
use matcher_checker::classes::{Effort, Flaw, Grammar, Measure, Part, Rule, Table, Term};
use matcher_core::{Budget, Game, Graph, oracle};
use matcher_prover::classes::learn;

const PATTERNS: [&str; 9] = ["star", "stripe", "unrooted", "edge", "claw", "Bw:0+1+2", "Ch:0", "Ch:1+2", "Cx:3"];

fn random_rule(random: &mut Rng, terminals: &[usize], sort: usize, parts: usize) -> Rule {
    let order = (terminals[sort] + random.usize(..3)).max(if parts > 0 { 2 } else { 0 });
    let edges = (0..order)
        .array_combinations()
        .map(|[u, v]| (u, v))
        .filter(|&(_, v)| v >= terminals[sort] && random.u8(..5) < 3)
        .collect();
    let part = |_| {
        let sort = random.usize(1..terminals.len());
        let mut at = (0..order).collect_vec();
        random.shuffle(&mut at);
        Part { sort, at: at[..terminals[sort]].to_vec() }
    };
    Rule { sort, order, edges, parts: (0..parts).map(part).collect() }
}

fn random_grammar(random: &mut Rng) -> Grammar {
    let terminals = std::iter::once(0).chain((0..random.usize(1..3)).map(|_| random.usize(..3))).collect_vec();
    let mut shapes = vec![(0, random.usize(1..3))];
    shapes.extend((1..terminals.len()).flat_map(|sort| [(sort, 0), (sort, 1 + usize::from(random.u8(..4) == 0))]));
    let rules = shapes.into_iter().map(|(sort, parts)| random_rule(random, &terminals, sort, parts)).collect();
    Grammar::new(terminals, rules).unwrap()
}

fn random_term(random: &mut Rng, grammar: &Grammar, kind: usize, depth: usize) -> Arc<Term> {
    let cases = grammar
        .cases()
        .iter()
        .filter(|case| case.kind == kind && (kind == 0 || case.parts.is_empty() == (depth == 0)))
        .collect_vec();
    let case = (0..3).map(|_| cases[random.usize(..cases.len())]).max_by_key(|case| case.present.count_ones()).unwrap();
    let parts = case.parts.iter().map(|&kind| {
        let depth = random.usize(depth / 2..depth.max(1));
        random_term(random, grammar, kind, depth)
    });
    Term::new(grammar, case, parts.collect())
}

fn game_of(table: &Table) -> Game {
    format!("{}/{}", table.game, table.initiator).parse().unwrap()
}

fn truth(table: &Table, graph: &Graph) -> i64 {
    let game = game_of(table);
    let value = oracle::value(graph, &game);
    if table.measure == Measure::Value { value as i64 } else { (value * game.pattern.order() == graph.order()).into() }
}

/// Runs the checker, and if it accepts, compares the table with the minimax.
fn is_accepted(table: &Table, grammar: &Grammar, random: &mut Rng) -> bool {
    // A wrong table can have endless summaries and no small fault. The check is not left to reach its own limit.
    let polls = Cell::new(0);
    let verdict = table.check_within(grammar, &Effort::until(&|_| polls.replace(polls.get() + 1) > 8));
    assert!(matches!(verdict, Ok(()) | Err(Flaw::WrongTable(_) | Flaw::TooHard | Flaw::Stopped)), "{verdict:?}");
    for depth in (0..7).cycle().take(if verdict.is_ok() { 60 } else { 0 }) {
        let term = random_term(random, grammar, 0, depth);
        if let Some(graph) = term.graph(grammar).filter(|graph| graph.order() <= 11) {
            assert_eq!(table.score(grammar, &term).1, truth(table, &graph), "{table:?} on {graph:?} of {grammar:?}");
        }
    }
    verdict.is_ok()
}

fn mutant(table: &Table, grammar: &Grammar, random: &mut Rng) -> Table {
    let mut mutant = table.clone();
    let case = &grammar.cases()[random.usize(..grammar.cases().len())];
    let (steps, classes) = (&mut mutant.steps[case.index], table.classes[case.kind]);
    let step = random.usize(..steps.len());
    match (random.u8(..4), table.measure) {
        (0, _) => mutant.initiator = if table.initiator == Initiator::Max { Initiator::Min } else { Initiator::Max },
        (_, Measure::Perfect) if case.kind == 0 => steps[step].1 ^= 1,
        (1, Measure::Value) => steps[step].1 += if random.bool() { 1 } else { -1 },
        _ => steps[step].0 = random.u16(..classes),
    }
    mutant
}

#[test]
fn an_accepted_table_is_right_whatever_the_grammar() {
    let (mut random, mut learned, mut verdicts) = (Rng::with_seed(1), 0, [0, 0]);
    for round in 0..200 {
        let grammar = random_grammar(&mut random);
        let game = format!("{}/{}", PATTERNS[round % 9], ["max", "min"][round % 2]).parse().unwrap();
        let measure = if random.u8(..3) == 0 { Measure::Perfect } else { Measure::Value };
        let mut random = random.fork();
        let budget = Budget::default().with_timeout(Duration::from_secs(2));
        let Ok(table) = learn(&grammar, &game, measure, 7, &budget) else { continue };
        learned += usize::from(is_accepted(&table, &grammar, &mut random));
        for _ in 0..8 {
            let mutant = mutant(&table, &grammar, &mut random);
            if mutant != table {
                verdicts[usize::from(is_accepted(&mutant, &grammar, &mut random))] += 1;
            }
        }
    }
    assert!(learned > 100 && verdicts[0] > 200 && verdicts[1] > 50, "{learned} tables; {verdicts:?} of their mutants");
}

#[test]
fn a_table_that_claims_nothing_is_accepted_only_where_there_is_no_copy() {
    let (mut random, mut verdicts) = (Rng::with_seed(2), [0, 0]);
    for game in PATTERNS.into_iter().cycle().take(200) {
        let grammar = random_grammar(&mut random);
        let (classes, steps) = (vec![1; grammar.kinds()], vec![vec![(0, 0)]; grammar.cases().len()]);
        let table = Table { game: game.into(), initiator: Initiator::Max, measure: Measure::Value, classes, steps };
        if let Err(Flaw::WrongTable(witness)) = table.check(&grammar) {
            assert!(truth(&table, &Graph::from_graph6(&witness.graph6).unwrap()) > 0);
        }
        verdicts[usize::from(is_accepted(&table, &grammar, &mut random))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn the_largest_rule_and_pattern_are_checked() {
    // A path of 12 vertices, in one rule.
    let path =
        Rule { sort: 0, order: Rule::MAX_ORDER, edges: (0..Rule::MAX_ORDER).tuple_windows().collect(), parts: vec![] };
    let grammar = Grammar::new(vec![0], vec![path]).unwrap();
    let mut table = learn(&grammar, &"p8/min".parse().unwrap(), Measure::Value, 1, &Budget::default()).unwrap();
    assert_eq!(table.steps.iter().filter(|steps| steps[0].1 == 1).count(), 48, "the sets with 8 in a row");
    table.steps[0xff0][0].1 = 0;
    assert!(matches!(table.check(&grammar), Err(Flaw::WrongTable(_))));
}
