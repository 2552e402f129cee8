use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use matcher_checker::{Initiator, Side, StripBound, StripProof};
use matcher_core::{Budget, Solver};
use matcher_graph::Graph;
use matcher_prover::{Goal, ProveError, catalogue, proved_bounds};

use crate::{game_of, opponent};

static PROOFS: LazyLock<Vec<StripProof>> =
    LazyLock::new(|| catalogue().iter().map(|goal| goal.prove(&Budget::default()).unwrap()).collect());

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

    /// Compares the statement, and each claim on its shortest piece, with the solver, up to `order` vertices.
    fn confirm(&mut self, proof: &StripProof, order: usize) {
        let statement = &proof.statement;
        let StripBound { rows, side, per_column, denominator, from, .. } = *statement;
        for m in from..=order / rows {
            let value = self.of(statement, &format!("{:x}", (1 << rows) - 1).repeat(m));
            assert!(side.implies(value, statement.at(m).unwrap()), "{statement} fails at m = {m}");
        }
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
fn the_catalogue_proves_what_the_manual_lists() {
    let manual = include_str!("../../../../docs/certificates.md");
    for proof in PROOFS.iter() {
        let statement = proof.check().unwrap().to_string();
        assert!(manual.contains(&statement), "{statement}");
    }
}

#[test]
fn every_proven_bound_agrees_with_the_solver() {
    let mut values = Values::default();
    PROOFS.iter().for_each(|proof| values.confirm(proof, 30));
}

#[test]
fn the_bounds_on_two_rows_meet() {
    for (name, initiator, rounds_up) in [
        ("star", Initiator::Max, 1),
        ("star", Initiator::Min, 1),
        ("stripe", Initiator::Max, 0),
        ("stripe", Initiator::Min, 1),
    ] {
        let bounds = proved_bounds(2, &game_of(name, initiator), &Budget::default()).unwrap();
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
        match goal.prove(&Budget::default()) {
            Ok(proof) => {
                proof.check().unwrap_or_else(|rejection| panic!("{goal:?}: {rejection}"));
                values.confirm(&proof, 18);
                found += 1;
            }
            Err(error) => assert!(matches!(error, ProveError::NotFound), "{goal:?}: {error}"),
        }
    }
    assert!(found > 40, "{found}");
}

#[test]
fn a_false_slope_has_no_proof() {
    let game = game_of("star", Initiator::Min);
    let goal = Goal { rows: 2, game, side: Side::AtMost, slope: (49, 100), from: 1, window: 3, period: 1, long: 5 };
    assert!(matches!(goal.prove(&Budget::default()), Err(ProveError::NotFound)));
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
    for original in PROOFS.iter().filter(|proof| proof.claims.len() < 100) {
        for _ in 0..250 {
            let mut mutant = original.clone();
            (0..rng.usize(1..=2)).for_each(|_| mutate(&mut rng, &mut mutant));
            if mutant.check().is_err() {
                rejected += 1;
            } else if mutant != *original {
                accepted += 1;
                values.confirm(&mutant, 24);
            }
        }
    }
    assert!(accepted > 100 && rejected > 1000, "{accepted} accepted, {rejected} rejected");
}
