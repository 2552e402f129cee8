use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use matcher_checker::{BlockProof, Fault, Initiator, Rejection, Side, StripBound, StripProof, grid};
use matcher_core::{Budget, Solver};

use crate::{any, game_of};

/// Every parameter is mostly small, and now and then at a limit or just past it.
fn statement(rng: &mut Rng) -> StripBound {
    let (rows, side) = (any(rng, &[0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 5]), any(rng, &[Side::AtLeast, Side::AtMost]));
    StripBound {
        rows,
        game: any(rng, &["star", "stripe", "unrooted"]).to_owned(),
        initiator: any(rng, &[Initiator::Max, Initiator::Min]),
        side,
        per_column: any(rng, &[i32::MIN, -1, 0, 0, 1, 1, 1, 1, 2, 3, 1000, i32::MAX]),
        constant: if side == Side::AtLeast { 6 } else { -6 },
        denominator: any(rng, &[-1, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, i32::MAX]),
        from: any(rng, &[0, 1, 1, 1, 1, 2, 2, 3, 4, 7, 32, 33]),
    }
}

fn weaken(side: Side, bound: &mut i32) -> bool {
    *bound += if side == Side::AtLeast { -1 } else { 1 };
    bound.abs() < 16
}

#[derive(Default)]
struct Values(HashMap<(usize, usize, String, bool), i64>);

impl Values {
    fn confirm(&mut self, statement: &StripBound) {
        let StripBound { rows, ref game, initiator, side, from, .. } = *statement;
        for m in from..=[60, 40, 10, 6][rows - 1] {
            let solve = || Solver::new(&grid(rows, m), &game_of(game, initiator), &Budget::default()).value().unwrap();
            let value =
                self.0.entry((rows, m, game.clone(), initiator == Initiator::Max)).or_insert_with(|| solve() as i64);
            assert!(side.implies(*value, statement.at(m).unwrap()), "{statement} fails at m = {m}");
        }
    }
}

/// No claims, a few, or all the runs of whole columns with a ragged column at either end.
fn claims(rng: &mut Rng, rows: usize, columns: usize, bound: i32) -> BTreeMap<String, i32> {
    let (whole, share) = ((1 << rows.clamp(1, 4)) - 1, any(rng, &[0.0, 0.3, 1.0, 1.0]));
    let ends = ["", "1", "2"];
    let runs = (0..columns.min(9)).map(|length| format!("{whole:x}").repeat(length));
    let words = runs.flat_map(|run| ends.map(|left| ends.map(|right| format!("{left}{run}{right}")))).flatten();
    words.filter(|_| rng.f64() < share).map(|word| (word, bound)).collect()
}

#[test]
fn no_strip_proof_proves_anything_false() {
    let (mut rng, mut values, mut accepted) = (Rng::with_seed(1), Values::default(), 0);
    for _ in 0..1500 {
        let (statement, period) = (statement(&mut rng), any(&mut rng, &[0, 1, 1, 1, 1, 2, 2, 3, 4, 8, 9]));
        let long = any(&mut rng, &[0, 1, 2, 2, 3, 3, 2 * period, 2 * period, 2 * period + 1, 32, 33]);
        let (claims, side) = (claims(&mut rng, statement.rows, long + period, statement.constant), statement.side);
        let mut proof = StripProof { format: StripProof::FORMAT.to_owned(), statement, period, long, claims };
        loop {
            match proof.check() {
                Ok(statement) => {
                    values.confirm(&statement);
                    accepted += 1;
                    break;
                }
                Err(Rejection::Claim { shape, fault }) => {
                    let is_bad = matches!(fault, Fault::BadShape | Fault::ShapeTooLong);
                    if is_bad || !weaken(side, proof.claims.get_mut(&shape).unwrap()) {
                        proof.claims.remove(&shape);
                    }
                }
                Err(Rejection::LengthNotProved(_)) if weaken(side, &mut proof.statement.constant) => {}
                Err(_) => break,
            }
        }
    }
    assert!(accepted > 20, "{accepted}");
}

#[test]
fn no_block_proof_proves_anything_false() {
    let (mut rng, mut values, mut accepted) = (Rng::with_seed(2), Values::default(), 0);
    for _ in 0..1500 {
        let statement =
            StripBound { initiator: Initiator::Min, side: Side::AtLeast, constant: 3, ..statement(&mut rng) };
        let period: u8 = any(&mut rng, &[0, 1, 2, 2, 3, 3, 4, 5, 25]);
        let count = usize::from(period.min(5)) + rng.usize(..4);
        let cut = |m: usize| {
            let mut widths = Vec::new();
            while let left @ 1.. = m as u8 - widths.iter().sum::<u8>() {
                widths.push(any(&mut rng, &[1, 2, 2, 2, 3, 3, 4]).min(left));
            }
            widths
        };
        let strips = (statement.from..).take(count.saturating_sub(1)).map(cut).collect();
        let mut proof = BlockProof { format: BlockProof::FORMAT.to_owned(), statement, period, strips };
        while matches!(proof.check(), Err(Rejection::LengthNotProved(_)))
            && weaken(Side::AtLeast, &mut proof.statement.constant)
        {}
        if let Ok(statement) = proof.check() {
            values.confirm(&statement);
            accepted += 1;
        }
    }
    assert!(accepted > 20, "{accepted}");
}
