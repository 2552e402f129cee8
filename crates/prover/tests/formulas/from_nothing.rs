//! Evidence that no prover wrote, or that was written for something else. What is accepted must agree with the solver.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use matcher_checker::classes::{Measure, Table};
use matcher_checker::{
    Columns, Construction, CountTable, Evidence, FamilyBounds, FormulaProof, Initiator, Rejection, Side, Stranding,
    StrandingProof,
};
use matcher_core::Budget;
use matcher_prover::prove_formula;

use crate::confirm;

const INITIATORS: [Initiator; 2] = [Initiator::Max, Initiator::Min];

fn check(family: &str, game: &str, initiator: Initiator, evidence: Evidence) -> Result<FamilyBounds, Rejection> {
    let (format, family, game) = (FormulaProof::FORMAT.to_owned(), family.to_owned(), game.to_owned());
    let checked = FormulaProof { format, family, game, initiator, evidence: vec![evidence] }.check();
    checked.map_err(|rejection| if let Rejection::Evidence(_, cause) = rejection { *cause } else { rejection })
}

fn any<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

#[test]
fn no_table_of_counts_proves_anything_false() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), [0, 0]);
    for trial in 0..1500 {
        let (family, states) = match trial % 10 {
            0 => (any(&mut rng, &["rook", "complete-bipartite:mxm"]), 3),
            _ => (any(&mut rng, &["complete", "double-corona", "double-corona", "path"]), 1),
        };
        let limits: &[u8] = if states == 1 { &[0, 0, 1, 1, 2, 2, 3, 3, 4, 6, 16, 17, 255] } else { &[0, 1, 1, 2] };
        let (threshold, period) = (any(&mut rng, limits), any(&mut rng, limits));
        let games: &[_] = if states == 1 { &["star", "stripe", "edge", "claw", "Bw:0"] } else { &["star", "edge"] };
        let (game, initiator) = (any(&mut rng, games), any(&mut rng, &INITIATORS));
        let (side, sign) = any(&mut rng, &[(Side::AtLeast, 1), (Side::AtMost, -1)]);
        let gains = (0..states).map(|_| any(&mut rng, &[i16::MIN, -1, 0, 0, 1, 1, 1, 1, 2, 3, 6, i16::MAX])).collect();
        let size = (usize::from(threshold) + usize::from(period)).pow(states) + any(&mut rng, &[0, 0, 0, 0, 0, 0, 1]);
        // It starts by claiming too much, and gives way only where the checker objects.
        let mut table = CountTable { side, threshold, period, gains, bounds: vec![2 * sign; size] };
        loop {
            match check(family, game, initiator, Evidence::Counts(table.clone())) {
                Ok(statement) => {
                    confirm(&statement, if states == 1 { 30 } else { 18 });
                    accepted[usize::from(states > 1)] += 1;
                    break;
                }
                Err(Rejection::CountsNotProved(counts)) if table.bounds[table.locate(&counts).0].abs() < 6 => {
                    let (index, _) = table.locate(&counts);
                    table.bounds[index] -= sign;
                }
                Err(_) => break,
            }
        }
    }
    assert!(accepted[0] > 100 && accepted[1] > 5, "{accepted:?}");
}

/// One side alone holds no edge, so its copies add nothing, however late a table says that they start to.
#[test]
fn a_finished_game_gains_nothing_from_further_periods() {
    let table = CountTable { side: Side::AtLeast, threshold: 0, period: 1, gains: vec![1, 0, 1], bounds: vec![-99] };
    let checked = check("complete-bipartite:mxm", "edge", Initiator::Max, Evidence::Counts(table));
    assert!(matches!(checked, Err(Rejection::CountsNotProved(counts)) if counts == [2, 0, 0]));
}

#[test]
fn no_stranding_proof_proves_anything_false() {
    let (mut rng, mut stranded) = (Rng::with_seed(2), 0);
    for (long, game) in iproduct!([0, 1, 2, 3, 4, 9], ["star", "stripe", "unrooted", "edge"]).chain([(8, "stripe")]) {
        let (runs, share) = ((0..=usize::from(long) + 1).map(|run| "7".repeat(run)), any(&mut rng, &[0.5, 1.0, 1.0]));
        let ends = ["", "1", "2", "3", "5", "0", "8", "+", "1+", "2+", "3+", "11+", "31+", "51+"];
        let words = iproduct!(["", "1"], runs, ends).map(|(left, run, right)| format!("{left}{run}{right}"));
        let claims = words.filter(|word| word.len() < 11 && rng.f64() < share).sorted().dedup().collect();
        let mut proof = StrandingProof { long, claims };
        // Most claims fail even with all the others to lean on, and one pass drops those.
        if let (Ok(rules), all) = (Stranding::new(game, long), proof.claims.clone()) {
            proof.claims.retain(|claim| rules.step(claim, |pieces| pieces.iter().any(|piece| all.contains(piece))));
        }
        loop {
            match check("grid:3xm", game, Initiator::Max, Evidence::Stranding(proof.clone())) {
                Ok(statement) => {
                    confirm(&statement, 27);
                    stranded += usize::from(statement.upper.at(2) == Some(1));
                    break;
                }
                Err(Rejection::NotStranded(claim)) => proof.claims.retain(|other| *other != claim),
                Err(_) => break,
            }
        }
    }
    assert!(stranded > 2, "{stranded}");
}

#[test]
fn no_regions_prove_anything_false() {
    let families = "path cycle wheel friendship moebius comb cycle-power:mx3 petersen:mx2 cylinder:3xm torus:3xm rook \
        complete-bipartite:2xm ring:A_:0-0,0-1,1-0,1-1 ring:B?:0-1,1-2,2-0 strip:Bg:1-0,1-2";
    let mut accepted = 0;
    for (family, game, initiator) in iproduct!(families.split(' '), ["star", "stripe", "unrooted", "edge"], INITIATORS)
    {
        for statement in
            [0, 1, 2, 3, 4, 25, 255].map(|length| check(family, game, initiator, Evidence::Regions(length)))
        {
            statement.iter().for_each(|statement| confirm(statement, 21));
            accepted += usize::from(statement.is_ok_and(|statement| statement.lower.gain() > 0));
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn no_table_of_classes_proves_anything_false() {
    let (mut rng, mut accepted) = (Rng::with_seed(3), 0);
    let families = ["path", "cycle", "friendship", "fan", "moebius", "complete", "strip:A?:0-1", "ring:A?:0-1"];
    for _ in 0..1000 {
        let (name, is_cut) = (any(&mut rng, &families), rng.bool());
        let family: Construction = name.parse().unwrap();
        let Ok(Columns { grammar, .. }) = Columns::new(&family.opened().filter(|_| is_cut).unwrap_or(family)) else {
            continue;
        };
        let (game, initiator) = (any(&mut rng, &["edge", "star", "stripe", "Bw:0"]), any(&mut rng, &INITIATORS));
        let (count, noise) = (any(&mut rng, &[0, 1, 1, 2]), any(&mut rng, &[0.0, 0.0, 0.05, 0.3]));
        let classes: Vec<u16> = (0..grammar.kinds()).map(|kind| if kind == 0 { 1 } else { count }).collect();
        let mut step = |kind: usize| (rng.u16(..classes[kind].max(1)), i8::from(rng.f64() < noise));
        let size = |parts: &[usize]| parts.iter().map(|&kind| usize::from(classes[kind])).product();
        let steps = grammar.cases().iter().map(|case| (0..size(&case.parts)).map(|_| step(case.kind)).collect());
        let (steps, measure) = (steps.collect(), any(&mut rng, &[Measure::Value, Measure::Value, Measure::Perfect]));
        let table = Table { game: game.to_owned(), initiator, measure, classes, steps };
        let evidence = if is_cut { Evidence::Cut(table) } else { Evidence::Classes(table) };
        if let Ok(statement) = check(name, game, initiator, evidence) {
            confirm(&statement, 24);
            accepted += 1;
        }
    }
    assert!(accepted > 30, "{accepted}");
}

#[test]
fn evidence_proves_nothing_false_about_another_family_or_game() {
    let sources = ["path", "cycle", "grid:2xm", "moebius", "comb", "double-corona", "path-power:mx2", "grid:3xm"];
    let others =
        ["prism", "caterpillar", "complete", "cycle-power:mx2", "cylinder:3xm", "cylinder:mx3", "fan", "wheel"];
    let mut moved = 0;
    for (source, game) in iproduct!(sources, ["star/max", "stripe/max"]) {
        let proof = prove_formula(&source.parse().unwrap(), &game.parse().unwrap(), &Budget::default()).unwrap().proof;
        let targets = iproduct!(sources.into_iter().chain(others), ["star", "stripe"], INITIATORS);
        for (evidence, (family, game, initiator)) in iproduct!(&proof.evidence, targets) {
            // A table is relabelled, and offered both whole and as a cut, so that more than its label is tested.
            let offers = match evidence.clone() {
                Evidence::Classes(table) | Evidence::Cut(table) => {
                    let table = Table { game: game.to_owned(), initiator, ..table };
                    vec![Evidence::Classes(table.clone()), Evidence::Cut(table)]
                }
                other => vec![other],
            };
            for statement in offers.into_iter().filter_map(|offer| check(family, game, initiator, offer).ok()) {
                confirm(&statement, 27);
                moved += usize::from(family != source);
            }
        }
    }
    assert!(moved > 10, "{moved}");
}
