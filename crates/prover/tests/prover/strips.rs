use std::collections::HashMap;

use fastrand::Rng;
use matcher_checker::{BlockProof, Blocks, Initiator, Side, Statement, StripBound, StripProof, check};
use matcher_core::{Budget, Game, Solver};
use matcher_graph::Graph;
use matcher_prover::{Goal, Proof, ProveError, catalogue};

use crate::{game_of, opponent};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn committed(goal: &Goal) -> String {
    std::fs::read_to_string(format!("{ROOT}/results/proofs/{}.json", goal.name())).unwrap()
}

fn proved_bounds(rows: u8, game: &Game) -> Vec<StripBound> {
    let goals = catalogue().into_iter().filter(|goal| goal.rows == rows && goal.game == *game);
    goals.map(|goal| goal.prove(&Budget::default()).unwrap().check().unwrap()).collect()
}

fn committed_by_shapes() -> impl Iterator<Item = StripProof> {
    let goals = catalogue().into_iter().filter(|goal| !goal.needs_blocks());
    goals.map(|goal| serde_json::from_str(&committed(&goal)).unwrap())
}

/// Exact values of pieces, written as in a proof.
#[derive(Default)]
struct Values(HashMap<String, i64>);

impl Values {
    fn of(&mut self, statement: &StripBound, piece: &str) -> i64 {
        *self.0.entry(format!("{} {} {piece}", statement.game, statement.initiator)).or_insert_with(|| {
            let cells = cells(piece);
            let pairs = (0..cells.len()).flat_map(|v| (0..v).map(move |u| (u, v)));
            let touch =
                |&(u, v): &(usize, usize)| cells[u].0.abs_diff(cells[v].0) + cells[u].1.abs_diff(cells[v].1) == 1;
            let graph = Graph::from_edges(cells.len(), pairs.filter(touch));
            let game = game_of(&statement.game, statement.initiator);
            Solver::new(&graph, &game, &Budget::default()).value().unwrap() as i64
        })
    }

    /// Compares a statement with the solver, up to `order` vertices.
    fn confirm_statement(&mut self, statement: &StripBound, order: usize) {
        for m in statement.from..=order / statement.rows {
            let value = self.of(statement, &format!("{:x}", (1 << statement.rows) - 1).repeat(m));
            assert!(statement.side.implies(value, statement.at(m).unwrap()), "{statement} fails at m = {m}");
        }
    }

    /// The same for a proof's statement, and for each of its claims on the shortest piece.
    fn confirm(&mut self, proof: &StripProof, order: usize) {
        let statement = &proof.statement;
        let StripBound { rows, side, per_column, denominator, .. } = *statement;
        self.confirm_statement(statement, order);
        for (shape, &bound) in proof.claims.iter().filter(|(shape, _)| cells(shape).len() <= order) {
            let rounds = rows as i64 * i64::from(denominator) * self.of(statement, shape);
            let excess = rounds - i64::from(per_column) * cells(shape).len() as i64;
            assert!(side.implies(excess, bound.into()), "{statement}: the claim on {shape} is false");
        }
    }
}

fn cells(piece: &str) -> Vec<(usize, usize)> {
    let columns = piece.chars().map(|digit| digit.to_digit(16).unwrap()).enumerate();
    columns
        .flat_map(|(at, column)| (0..4).filter(move |row| column >> row & 1 == 1).map(move |row| (at, row)))
        .collect()
}

#[test]
fn every_committed_proof_is_accepted_listed_in_the_manual_and_agrees_with_the_solver() {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/certificates.md")).unwrap();
    let mut values = Values::default();
    for goal in catalogue() {
        let Ok(Statement::Strip(statement)) = check(committed(&goal).as_bytes()) else { panic!("{goal:?}") };
        assert!(manual.contains(&format!("| {statement} |")), "{statement}");
        values.confirm_statement(&statement, 36);
    }
    committed_by_shapes().for_each(|proof| values.confirm(&proof, 27));
}

#[test]
fn the_proofs_come_out_as_committed() {
    for goal in catalogue() {
        assert!(goal.prove(&Budget::default()).unwrap().to_json() == committed(&goal), "{}", goal.name());
    }
}

#[test]
fn the_bounds_on_two_rows_meet() {
    for (name, initiator, rounds_up) in [
        ("star", Initiator::Max, 1),
        ("star", Initiator::Min, 1),
        ("stripe", Initiator::Max, 0),
        ("stripe", Initiator::Min, 1),
    ] {
        let bounds = proved_bounds(2, &game_of(name, initiator));
        assert_eq!(bounds.iter().map(|bound| bound.side).collect::<Vec<_>>(), [Side::AtLeast, Side::AtMost]);
        assert!((2..100).all(|m| bounds.iter().all(|bound| bound.at(m) == Some((m as i64 + rounds_up) / 2))));
    }
}

/// The prover and the checker each have their own code for shapes, and must agree on it whatever the parameters.
#[test]
fn proofs_of_random_goals_are_accepted_and_true() {
    let (mut rng, mut values, mut found) = (Rng::with_seed(1), Values::default(), 0);
    for _ in 0..150 {
        let (rows, period) = (rng.u8(1..=3), rng.u8(1..=3));
        let goal = Goal {
            rows,
            game: game_of(
                ["star", "stripe", "unrooted"][rng.usize(..3)],
                [Initiator::Max, Initiator::Min][rng.usize(..2)],
            ),
            side: [Side::AtLeast, Side::AtMost][rng.usize(..2)],
            slope: (rows * rng.u8(2..=4), 12),
            from: rng.u8(1..=5),
            window: rng.u8(1..=2),
            period,
            long: 2 * period + rng.u8(1..=2),
        };
        if goal.needs_blocks() {
            continue;
        }
        match goal.prove(&Budget::default()) {
            Ok(Proof::Shapes(proof)) => {
                proof.check().unwrap_or_else(|rejection| panic!("{goal:?}: {rejection}"));
                values.confirm(&proof, 18);
                found += 1;
            }
            other => assert!(matches!(other, Err(ProveError::NotFound(_))), "{goal:?}: {other:?}"),
        }
    }
    assert!(found > 40, "{found}");
}

#[test]
fn a_false_slope_has_no_proof() {
    let game = game_of("star", Initiator::Min);
    let goal = Goal { rows: 2, game, side: Side::AtMost, slope: (49, 100), from: 1, window: 3, period: 1, long: 5 };
    assert!(matches!(goal.prove(&Budget::default()), Err(ProveError::NotFound(_))));
}

fn mutate(rng: &mut Rng, proof: &mut StripProof) {
    let StripProof { statement, period, long, claims, .. } = proof;
    let nudge = |rng: &mut Rng, number: &mut usize| *number = number.saturating_add_signed(rng.isize(-1..=1));
    let shape = claims.keys().nth(rng.usize(..claims.len())).unwrap().clone();
    match rng.usize(..16) {
        0 => statement.constant += rng.i32(-1..=1),
        1 => statement.per_column += rng.i32(-1..=1),
        2 => statement.denominator += rng.i32(-1..=1),
        3 => nudge(rng, &mut statement.from),
        4 => nudge(rng, &mut statement.rows),
        5 => statement.game = ["star", "stripe", "unrooted"][rng.usize(..3)].to_owned(),
        6 => statement.initiator = opponent(statement.initiator),
        7 => statement.side = if rng.bool() { Side::AtLeast } else { Side::AtMost },
        8 => nudge(rng, period),
        9 => nudge(rng, long),
        10 => drop(claims.remove(&shape)),
        11 => drop(claims.insert(format!("{:x}{shape}", rng.u8(1..8)), rng.i32(-9..=9))),
        12 => {
            let shift = rng.i32(-2..=2);
            statement.constant += shift;
            claims.values_mut().for_each(|bound| *bound += shift * statement.rows as i32);
        }
        _ => *claims.get_mut(&shape).unwrap() += rng.i32(-4..=4),
    }
}

#[test]
fn no_mutant_proves_anything_false() {
    let (mut rng, mut values, mut accepted, mut rejected) = (Rng::with_seed(2), Values::default(), 0, 0);
    for original in committed_by_shapes().filter(|proof| proof.claims.len() < 100) {
        for _ in 0..250 {
            let mut mutant = original.clone();
            (0..rng.usize(1..=2)).for_each(|_| mutate(&mut rng, &mut mutant));
            if mutant.check().is_err() {
                rejected += 1;
            } else if mutant != original {
                accepted += 1;
                values.confirm(&mutant, 24);
            }
        }
    }
    assert!(accepted > 100 && rejected > 1000, "{accepted} accepted, {rejected} rejected");
}

/// Star has one value for every m, and stripe for every m that is not 3 modulo 4.
#[test]
fn the_bounds_on_three_rows_meet_when_minimizer_initiates() {
    for name in ["star", "stripe"] {
        let bounds = proved_bounds(3, &game_of(name, Initiator::Min));
        let gap = |m| bounds[1].at(m).unwrap() - bounds[0].at(m).unwrap();
        assert!((1..100).all(|m| gap(m) == i64::from(name == "stripe" && m % 4 == 3)), "{name}");
    }
}

#[test]
fn no_way_of_cutting_a_strip_promises_too_many_rounds() {
    let (mut rng, mut values, mut exact) = (Rng::with_seed(3), Values::default(), 0);
    let any = proved_bounds(4, &game_of("star", Initiator::Min)).remove(0);
    for (rows, game) in (1..=4).flat_map(|rows| ["star", "stripe", "unrooted"].map(|game| (rows, game))) {
        let statement = StripBound { rows, game: game.to_owned(), ..any.clone() };
        let (mut blocks, widest) = (Blocks::new(&statement).unwrap(), 16 / rows as u8);
        for _ in 0..12 {
            let widths = [rng.u8(1..widest), rng.u8(2..=widest / 2), rng.u8(1..=widest / 2)];
            let strip = format!("{:x}", (1 << rows) - 1).repeat(widths.iter().sum::<u8>().into());
            let (rounds, value) = (blocks.rounds(&widths).unwrap(), values.of(&statement, &strip));
            assert!(rounds <= value, "{rows} rows of {game}, cut into {widths:?}");
            exact += usize::from(rounds == value);
        }
    }
    assert!(exact > 40, "{exact}");
}

#[test]
fn no_mutant_of_a_block_proof_proves_anything_false() {
    let (mut rng, mut values, mut accepted) = (Rng::with_seed(4), Values::default(), 0);
    let goal = catalogue().into_iter().rfind(Goal::needs_blocks).unwrap();
    let original: BlockProof = serde_json::from_str(&committed(&goal)).unwrap();
    for _ in 0..200 {
        let mut mutant = original.clone();
        let BlockProof { statement, period, strips, .. } = &mut mutant;
        for _ in 0..2 {
            let strip = rng.usize(..strips.len());
            match rng.usize(..8) {
                0 => statement.constant += rng.i32(-2..=2),
                1 => statement.per_column += rng.i32(-1..=1),
                2 => statement.from += 1,
                3 => statement.rows = rng.usize(1..=4),
                4 => statement.game = ["star", "unrooted"][rng.usize(..2)].to_owned(),
                5 => *period = rng.u8(1..=3),
                6 => strips.truncate(strip + 1),
                _ => rng.shuffle(&mut strips[strip]),
            }
        }
        if mutant != original && mutant.check().is_ok() {
            accepted += 1;
            values.confirm_statement(&mutant.statement, 32);
        }
    }
    assert!((20..180).contains(&accepted), "{accepted}");
}
