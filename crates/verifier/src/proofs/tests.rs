use matcher_checker::{FamilyBounds, Formula, Initiator};
use matcher_core::Named::{StarMax, StarMin, StripeMax, StripeMin, UnrootedMax};
use matcher_families::Family::{Grid2, Grid3, Mop, Rook, Tree};
use matcher_families::Forest;

use super::*;
use crate::claims::properties::{HAS_A_P3, THREE_DIVIDES_M};
use crate::claims::terms::{HALF_M_UP, M, ONE, ROOK_ALL, ROOK_ALL_BUT_ONE};
use crate::{Condition, Floor, Progression, Property, Term, Test, Vertex};

const NOTHING: [i64; 3] = [0, 0, 1];
const ALL_OF_A_ROOK: [i64; 3] = [2, 0, 3];

/// Whether a check follows from a lower and an upper bound, each ⌊(times · m + plus) / over⌋.
fn follows(check: Check, family: Family, bounds: [[i64; 3]; 2]) -> bool {
    let [lower, upper] = bounds.map(|[times, plus, over]| {
        Formula::from_fn(1, 1, over as usize, |m| (times * m as i64 + plus).div_euclid(over)).unwrap()
    });
    let any = FamilyBounds::new("rook".parse().unwrap(), "star", Initiator::Max).unwrap();
    sizes::implies(&FamilyBounds { lower, upper, ..any }, &check, family)
}

fn is_proved(over: Over, checks: &'static [Check]) -> bool {
    let proofs = prove(&[&Claim { id: "", statement: "", over, checks }], &Budget::default).concat();
    assert!(proofs.iter().all(|proof| proof.failure.is_none()), "{proofs:?}");
    proofs.iter().any(|proof| proof.is_whole)
}

#[test]
fn an_equality_needs_both_sides_for_every_m() {
    let (check, half) = (Check::of(StarMax, &[Test::Is(HALF_M_UP)]), [1, 1, 2]);
    assert!(follows(check, Grid2, [half, half]));
    assert!(!follows(check, Grid2, [[1, 0, 2], half]), "odd m falls short");
    assert!(!follows(check, Grid2, [half, [1, 2, 2]]), "even m overshoots");
    assert!(!follows(check, Grid2, [[499, 1400, 1000], half]), "the slope falls short, though only from m = 900");
    assert!(!follows(check, Family::Grid, [half, half]));
    let late_start = [[1, -1, 1], half];
    let check = Check::of(StarMax, &[Test::AtLeast(HALF_M_UP)]);
    assert!(follows(check.when(HAS_A_P3), Grid2, late_start) && !follows(check, Grid2, late_start));
}

#[test]
fn exceptions_count_however_late_they_come() {
    const LATE: Test = Test::AtLeast(Term::InM("", Floor::new(1, 0, 2).except(&[(50, 26)])));
    assert!(!follows(Check::of(StarMax, &[LATE]), Grid2, [[1, 0, 2]; 2]));
    const ONLY_LATE: Test = Test::PerfectIff(Property::M("", Progression::only(60)));
    assert!(!follows(Check::of(StarMax, &[ONLY_LATE]), Rook, [NOTHING, [2, -3, 3]]));
}

#[test]
fn perfection_and_alternatives_are_bounds() {
    const EITHER: Test = Test::Either(ROOK_ALL, ROOK_ALL_BUT_ONE);
    let on_rooks = |tests, bounds| follows(Check::of(StarMax, tests).when(THREE_DIVIDES_M), Rook, bounds);
    assert!(on_rooks(&[Test::Perfect], [ALL_OF_A_ROOK; 2]) && !on_rooks(&[Test::Perfect], [[2, -1, 3], ALL_OF_A_ROOK]));
    assert!(
        on_rooks(&[Test::Imperfect], [NOTHING, [2, -1, 3]]) && !on_rooks(&[Test::Imperfect], [NOTHING, ALL_OF_A_ROOK])
    );
    assert!(on_rooks(&[EITHER], [[2, -3, 3], ALL_OF_A_ROOK]) && !on_rooks(&[EITHER], [[2, -4, 3], ALL_OF_A_ROOK]));
    assert!(!on_rooks(&[Test::Either(M, ROOK_ALL_BUT_ONE)], [ALL_OF_A_ROOK; 2]), "2m/3 lies between the two");
    assert!(!on_rooks(&[Test::Has(Property::MuIsM)], [ALL_OF_A_ROOK; 2]));
    assert!(!follows(Check::of(StarMax, &[Test::Perfect]), Rook, [ALL_OF_A_ROOK; 2]), "3 must divide n");
}

#[test]
fn a_slope_must_be_met_and_be_under_one() {
    let with_upper = |tests, upper| follows(Check::of(StarMin, tests), Grid3, [NOTHING, upper]);
    assert!(with_upper(&[Test::Slope(5, 7)], [5, 9, 7]));
    assert!(!with_upper(&[Test::Slope(5, 7)], [3, -9, 4]) && !with_upper(&[Test::Slope(1, 1)], [1, -5, 1]));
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

#[test]
fn a_false_claim_about_every_tree_is_refuted_and_one_that_no_theorem_states_is_left_alone() {
    const IFF_THREE: &[Test] = &[Test::PerfectIff(Property::Order("", Progression::only(3)))];
    let outcome = |families, check: Check| {
        let claim =
            Claim { id: "", statement: "", over: Over::Families(families), checks: Box::leak(Box::new([check])) };
        let proof = prove(&[&claim], &Budget::default).concat().remove(0);
        (proof.is_whole, proof.failure.map(|(verdict, _)| verdict))
    };
    let (proved, refuted, open) = ((true, None), (false, Some(Verdict::Refuted)), (false, None));
    assert_eq!(outcome(&[Tree], Check::of(StarMax, &[Test::AtLeast(Term::MuOver(2))])), proved);
    assert_eq!(outcome(&[Tree], Check::of(StarMax, &[Test::AtLeast(Term::MuOver(1))])), refuted);
    assert_eq!(outcome(&[Tree], Check::of(StarMax, &[Test::PerfectIff(Property::In(Forest::F))])), refuted);
    assert_eq!(outcome(&[Tree], Check::of(StarMin, &[Test::WinningOpenings(Vertex::OfDegreeTwo)])), refuted);
    assert_eq!(outcome(&[Tree], Check::of(StripeMax, &[Test::WinningOpenings(Vertex::OfDegreeTwo)])), open);
    assert_eq!(outcome(&[Tree], Check::of(StripeMin, IFF_THREE)), proved);
    assert_eq!(outcome(&[Family::ForestD], Check::of(StripeMin, IFF_THREE)), open, "two P3s are perfect");
    assert_eq!(outcome(&[Family::ForestF], Check::of(StarMax, &[Test::Perfect])), open, "true, since F lies within E");
    assert_eq!(outcome(&[Tree], Check::of(StarMin, &[Test::Perfect])), open);
    assert_eq!(outcome(&[Tree], Check::of(StripeMin, &[Test::Imperfect])), open, "P3 is perfect");
    assert_eq!(outcome(&[Mop], Check::of(StarMin, &[Test::PerfectIff(Property::SplitsIntoTriangles)])), open, "n = 6");
}
