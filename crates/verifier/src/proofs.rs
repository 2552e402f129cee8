//! Decides whether checked proofs about strips imply a claim for every m.

use itertools::Itertools;
use matcher_core::Budget;
use matcher_families::Family;
use matcher_prover::{ProveError, Side, StripBound, proved_bounds};

use crate::{Check, Claim, Condition, Formula, Over, Term, Test, Verdict};

/// What the proofs say about one check.
#[derive(Clone, Debug, Default)]
pub(crate) struct Proof {
    /// `Proved` if they imply the whole claim, a graver verdict if one failed, and otherwise the default.
    pub verdict: Verdict,
    /// The checked statements, or why there are none.
    pub text: String,
}

/// Builds and checks the proofs that bear on a claim. There is a result for each of its checks.
pub(crate) fn prove(claim: &Claim, budget: &dyn Fn() -> Budget) -> Vec<Proof> {
    let mut proofs =
        claim.checks.iter().map(|check| prove_check(check, check.over.unwrap_or(claim.over), budget)).collect_vec();
    if proofs.iter().any(|proof| proof.verdict != Verdict::Proved) {
        proofs
            .iter_mut()
            .filter(|proof| proof.verdict == Verdict::Proved)
            .for_each(|part| part.verdict = Verdict::default());
    }
    proofs
}

fn prove_check(check: &Check, over: Over, budget: &dyn Fn() -> Budget) -> Proof {
    let (game, strips): (_, &[usize]) = match (check.game(), over) {
        (Some(game), Over::Families([Family::Grid2])) => (game, &[2]),
        (Some(game), Over::Families([Family::Grid3])) => (game, &[3]),
        (Some(game), Over::Families([Family::Grid])) => (game, &[2, 4]),
        _ => return Proof::default(),
    };
    let bounds = strips.iter().map(|&rows| proved_bounds(rows, game.game(), &budget())).flatten_ok().try_collect();
    let bounds: Vec<StripBound> = match bounds {
        Ok(bounds) => bounds,
        Err(error) => {
            let verdict = if let ProveError::Unfinished = error { Verdict::Unfinished } else { Verdict::Refuted };
            return Proof { verdict, text: format!("no proof for {game}: {error}") };
        }
    };
    let is_whole = strips.len() == 1 && implies(&bounds, check);
    Proof { verdict: if is_whole { Verdict::Proved } else { Verdict::default() }, text: bounds.iter().join("; ") }
}

/// Whether bounds on one strip and game imply every test of a check, for every m that it speaks of.
fn implies(bounds: &[StripBound], check: &Check) -> bool {
    let (Some(first), Some(game)) = (bounds.first(), check.game()) else { return false };
    // Each round takes as many vertices as the pattern has, which caps every game with no need of a proof.
    let (per_column, denominator) = (first.rows as i32, game.game().pattern.order() as i32);
    let cap = StripBound { side: Side::AtMost, per_column, constant: 0, denominator, from: 1, ..first.clone() };
    let floor = StripBound { side: Side::AtLeast, per_column: 0, ..cap.clone() };
    let bounds = [bounds, &[cap, floor]].concat();
    let least = if let Some(Condition::FromM(least, _)) = check.when { least } else { 1 };
    let bounded = |side, formula| is_bounded(&bounds, side, formula, least);
    check.tests.iter().all(|test| match *test {
        Test::Is(Term::InM(_, formula)) => bounded(Side::AtLeast, formula) && bounded(Side::AtMost, formula),
        Test::AtLeast(Term::InM(_, formula)) => bounded(Side::AtLeast, formula),
        Test::AtMost(Term::InM(_, formula)) => bounded(Side::AtMost, formula),
        Test::SlopeUnderOne => {
            bounds.iter().any(|bound| bound.side == Side::AtMost && bound.per_column < bound.denominator)
        }
        _ => false,
    })
}

/// Whether the value is on this side of `formula` for every m from `least` on.
///
/// Past their irregular beginnings, a bound and a formula each gain a fixed amount in a common period. So if a bound
/// is good enough through one such period and does not fall behind over it, it is good enough for ever.
fn is_bounded(bounds: &[StripBound], side: Side, formula: Formula, least: usize) -> bool {
    let bounds = bounds.iter().filter(|bound| bound.side == side).collect_vec();
    let covers = |bound: &StripBound, m| bound.at(m).is_some_and(|proved| side.implies(proved, formula.at(m) as i64));
    bounds.iter().any(|tail| {
        let start = least.max(tail.from).max(formula.regular_from());
        let end = start + formula.period() * tail.denominator as usize;
        let gain = tail.at(end).zip(tail.at(start)).map(|(end, start)| end - start);
        gain.is_some_and(|gain| side.implies(gain, (formula.at(end) - formula.at(start)) as i64))
            && (start..end).all(|m| covers(tail, m))
            && (least..start).all(|m| bounds.iter().any(|bound| covers(bound, m)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Named::{StarMax, StarMin};
    use crate::claims::terms::{HALF_M_UP, HAS_A_P3, M};

    fn bound(side: Side, [per_column, constant, denominator]: [i32; 3], from: usize) -> StripBound {
        let any = proved_bounds(2, StarMax.game(), &Budget::default()).unwrap().remove(0);
        StripBound { side, per_column, constant, denominator, from, ..any }
    }

    #[test]
    fn an_equality_needs_both_sides_for_every_m() {
        let check = Check::of(StarMax, &[Test::Is(HALF_M_UP)]).when(HAS_A_P3);
        let upper = bound(Side::AtMost, [1, 1, 2], 1);
        let with_lower = |line, from| implies(&[upper.clone(), bound(Side::AtLeast, line, from)], &check);
        assert!(with_lower([1, 0, 2], 2));
        assert!(!with_lower([1, 0, 2], 3), "m = 2 is not covered");
        assert!(!with_lower([1, -1, 2], 2), "odd m falls short");
        assert!(!with_lower([499, 400, 1000], 2), "the slope falls short, though only from m = 900");
        assert!(!implies(std::slice::from_ref(&upper), &check));
        assert!(!implies(&[upper, bound(Side::AtLeast, [1, 0, 2], 2)], &Check { when: None, ..check }));
    }

    #[test]
    fn exceptions_count_however_late_they_come() {
        const LATE: Test = Test::AtLeast(Term::InM("", Formula::new(1, 0, 2).except(&[(50, 26)])));
        assert!(!implies(&[bound(Side::AtLeast, [1, 0, 2], 1)], &Check::of(StarMax, &[LATE])));
    }

    #[test]
    fn a_slope_of_one_gives_no_epsilon() {
        let check = Check::of(StarMin, &[Test::SlopeUnderOne]);
        assert!(implies(&[StripBound { rows: 3, ..bound(Side::AtMost, [5, 9, 7], 1) }], &check));
        assert!(!implies(&[StripBound { rows: 3, ..bound(Side::AtMost, [1, -5, 1], 9) }], &check));
    }

    #[test]
    fn a_claim_is_not_proved_by_one_of_its_games() {
        const CHECKS: &[Check] = &[Check::of(StarMax, &[Test::Is(M)]), Check::of(StarMin, &[Test::AtLeast(M)])];
        let claim = |checks| Claim { id: "", statement: "", over: Over::Families(&[Family::Grid3]), checks };
        assert_eq!(prove(&claim(&CHECKS[..1]), &Budget::default)[0].verdict, Verdict::Proved);
        assert!(prove(&claim(CHECKS), &Budget::default).iter().all(|part| part.verdict < Verdict::Proved));
    }
}
