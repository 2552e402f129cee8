use matcher_core::Named::{StarMax, StarMin, StripeMax, UnrootedMax};
use matcher_families::Family::{Grid2, Grid3, Mop, Rook};
use matcher_prover::Side::{self, AtLeast, AtMost};

use super::sizes::{Bound, Rhythm, implies};
use super::*;
use crate::claims::properties::{HAS_A_P3, THREE_DIVIDES_M};
use crate::claims::terms::{HALF_M_UP, M, ONE, ROOK_ALL, ROOK_ALL_BUT_ONE};
use crate::{Condition, Formula, Progression, Property, Term, Test};

/// ⌊(times · m + plus) / over⌋ from `start` on.
fn bound(side: Side, [times, plus, over]: [i64; 3], start: usize) -> Bound {
    let at = move |m: usize| (m >= start).then(|| (times * m as i64 + plus).div_euclid(over));
    Bound { side, at: Box::new(at), rhythm: Rhythm { start, period: over as usize } }
}

fn is_proved(over: Over, checks: &'static [Check]) -> bool {
    let proofs = prove(&[&Claim { id: "", statement: "", over, checks }], &Budget::default).concat();
    assert!(proofs.iter().all(|proof| proof.failure.is_none()), "{proofs:?}");
    proofs.iter().any(|proof| proof.is_whole)
}

#[test]
fn an_equality_needs_both_sides_for_every_m() {
    let check = Check::of(StarMax, &[Test::Is(HALF_M_UP)]).when(HAS_A_P3);
    let upper = || bound(AtMost, [1, 1, 2], 1);
    let with_lower = |line, from| implies(&[upper(), bound(AtLeast, line, from)], &check, Grid2);
    assert!(with_lower([1, 1, 2], 2));
    assert!(!with_lower([1, 1, 2], 3), "m = 2 is not covered");
    assert!(!with_lower([1, 0, 2], 2), "odd m falls short");
    assert!(!with_lower([499, 1400, 1000], 2), "the slope falls short, though only from m = 900");
    assert!(!implies(&[upper()], &check, Grid2));
    assert!(!implies(&[upper(), bound(AtLeast, [1, 1, 2], 2)], &Check { when: None, ..check }, Grid2));
    assert!(!implies(&[upper(), bound(AtLeast, [1, 1, 2], 1)], &check, Family::Grid));
}

#[test]
fn exceptions_count_however_late_they_come() {
    const LATE: Test = Test::AtLeast(Term::InM("", Formula::new(1, 0, 2).except(&[(50, 26)])));
    assert!(!implies(&[bound(AtLeast, [1, 0, 2], 1)], &Check::of(StarMax, &[LATE]), Grid2));
    const ONLY_LATE: Test = Test::PerfectIff(Property::M("", Progression::only(60)));
    assert!(!implies(&[bound(AtMost, [2, -3, 3], 1)], &Check::of(StarMax, &[ONLY_LATE]), Rook));
}

#[test]
fn perfection_and_alternatives_are_bounds() {
    const EITHER: Test = Test::Either(ROOK_ALL, ROOK_ALL_BUT_ONE);
    let follows =
        |tests, side, line| implies(&[bound(side, line, 1)], &Check::of(StarMax, tests).when(THREE_DIVIDES_M), Rook);
    assert!(follows(&[Test::Perfect], AtLeast, [2, 0, 3]) && !follows(&[Test::Perfect], AtLeast, [2, -1, 3]));
    assert!(follows(&[Test::Imperfect], AtMost, [2, -1, 3]) && !follows(&[Test::Imperfect], AtMost, [2, 0, 3]));
    assert!(follows(&[EITHER], AtLeast, [2, -3, 3]) && !follows(&[EITHER], AtLeast, [2, -4, 3]));
    assert!(!follows(&[Test::Either(M, ROOK_ALL_BUT_ONE)], AtLeast, [2, 0, 3]), "2m/3 lies between the two");
    assert!(!follows(&[Test::Has(Property::MuIsM)], AtLeast, [2, 0, 3]));
    assert!(!implies(&[bound(AtLeast, [2, 0, 3], 1)], &Check::of(StarMax, &[Test::Perfect]), Rook), "3 must divide n");
}

#[test]
fn a_slope_must_be_met_and_be_under_one() {
    let follows = |tests, line| implies(&[bound(AtMost, line, 9)], &Check::of(StarMin, tests), Grid3);
    assert!(follows(&[Test::Slope(5, 7)], [5, 9, 7]));
    assert!(!follows(&[Test::Slope(5, 7)], [3, -9, 4]) && !follows(&[Test::Slope(1, 1)], [1, -5, 1]));
}

#[test]
fn a_claim_is_not_proved_by_one_of_its_games() {
    const CHECKS: &[Check] =
        &[Check::of(StarMax, &[Test::Is(HALF_M_UP)]).when(HAS_A_P3), Check::of(StarMin, &[Test::AtLeast(M)])];
    assert!(is_proved(Over::Families(&[Grid2]), &CHECKS[..1]));
    assert!(!is_proved(Over::Families(&[Grid2]), CHECKS));
    assert!(!is_proved(Over::Families(&[Grid2, Family::Connected]), &CHECKS[..1]));
}

#[test]
fn a_finite_claim_must_hold_on_every_one_of_its_graphs() {
    const fn up_to(last: usize) -> Check {
        Check::of(StripeMax, &[Test::Is(ONE)])
            .when(Condition::has(Property::Order("", Progression::new(3, 3).up_to(last))))
    }
    assert!(is_proved(Over::Families(&[Mop]), &const { [up_to(6)] }));
    assert!(!is_proved(Over::Families(&[Mop]), &const { [up_to(9)] }));
    const BELOW: &[Check] = &[Check::of(UnrootedMax, &[Test::Below(Term::Value(StarMax))])];
    assert!(is_proved(Over::Witness("E?ro"), BELOW) && !is_proved(Over::Witness("E?zO"), BELOW));
}

#[test]
fn only_a_rejected_proof_refutes() {
    const CLAIM: Claim =
        Claim { id: "", statement: "", over: Over::Families(&[Grid2]), checks: &[Check::of(StarMax, &[])] };
    let verdict = |error, verdict| {
        let mut row = Row { verdict, ..Row::default() };
        conclude(&CLAIM, &[(Lemma::Bounds(Grid2, StarMax), Err(error))], &Budget::default())[0].apply(&mut row);
        row.verdict
    };
    let rejected = || ProveError::Rejected(matcher_checker::check(b"{}").unwrap_err());
    assert_eq!(verdict(std::io::Error::other("no thread").into(), Verdict::Holds), Verdict::Unfinished);
    assert_eq!(verdict(ProveError::Unfinished, Verdict::Erratum), Verdict::Erratum);
    assert_eq!([Verdict::Holds, Verdict::Erratum].map(|found| verdict(rejected(), found)), [Verdict::Refuted; 2]);
}
