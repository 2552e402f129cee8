use std::time::Duration;

use itertools::Itertools;
use matcher_core::Named::*;
use matcher_core::{Budget, Facts, Graph, Technique};
use matcher_families::{complete, double_corona, grid, path, path_power, rook};
use matcher_verifier::Test::*;
use matcher_verifier::Verdict::*;
use matcher_verifier::{CLAIMS, Case, Check, Condition, Property, STRATEGIES, Subject, Term, Vertex};

use crate::{assert_found, judge};

const ONE: Term = Term::Of("1", |_| Ok(1));
const TWO: Term = Term::Of("2", |_| Ok(2));
const THREE: Term = Term::Of("3", |_| Ok(3));
const TRUE: Property = Property::Of("true", |_| Ok(true));
const FALSE: Property = Property::Of("false", |_| Ok(false));

/// On the 2×3 grid star/max is 2, which is perfect, and stripe/max is 1.
#[test]
fn each_kind_of_test_can_pass_and_can_fail() {
    const PAIRS: &[[Check; 2]] = &[
        [Check::of(StarMax, &[Is(TWO)]), Check::of(StarMax, &[Is(ONE)])],
        [Check::of(StripeMax, &[Is(ONE)]), Check::of(StripeMax, &[Is(TWO)])],
        [Check::of(StarMax, &[Either(ONE, TWO)]), Check::of(StarMax, &[Either(ONE, THREE)])],
        [Check::of(StarMax, &[AtLeast(TWO)]), Check::of(StarMax, &[AtLeast(THREE)])],
        [Check::of(StarMax, &[AtMost(TWO)]), Check::of(StarMax, &[AtMost(ONE)])],
        [Check::of(StarMax, &[Above(ONE)]), Check::of(StarMax, &[Above(TWO)])],
        [Check::of(StarMax, &[Below(THREE)]), Check::of(StarMax, &[Below(TWO)])],
        [Check::of(StarMax, &[Perfect]), Check::of(StripeMax, &[Perfect])],
        [Check::of(StripeMax, &[Imperfect]), Check::of(StarMax, &[Imperfect])],
        [Check::of(StarMax, &[PerfectIff(TRUE)]), Check::of(StarMax, &[PerfectIff(FALSE)])],
        [Check::of(StripeMax, &[PerfectIff(FALSE)]), Check::of(StripeMax, &[PerfectIff(TRUE)])],
        [
            Check::of(StarMax, &[WinningOpenings(Vertex::OfDegreeTwo)]),
            Check::of(StarMax, &[WinningOpenings(Vertex::EndOfATail)]),
        ],
        [Check::about(Subject::Graph, &[Has(TRUE)]), Check::about(Subject::Graph, &[Has(FALSE)])],
        [Check::of(StarMax, &[If(FALSE, &Is(ONE))]), Check::of(StarMax, &[If(TRUE, &Is(ONE))])],
        [
            Check::about(Subject::SmallestPacking, &[AtLeast(ONE)]),
            Check::about(Subject::SmallestPacking, &[AtLeast(TWO)]),
        ],
        [Check::of(StarMax, &[Is(TWO), Has(TRUE)]), Check::of(StarMax, &[Is(TWO), Has(FALSE)])],
    ];
    for (index, pair) in PAIRS.iter().enumerate() {
        assert_eq!(pair.map(|check| judge(&check, &grid(2, 3), 3).verdict), [Holds, Refuted], "pair {index}");
    }
}

#[test]
fn an_erratum_must_show_where_listed_and_nowhere_else() {
    let on_grid = |tests| judge(&Check::of(StripeMax, tests), &grid(2, 3), 3);
    assert_found(on_grid(&[Is(ONE), Misprint { printed: &Is(TWO), false_when: TRUE }]), Erratum, "prints 2");
    assert_found(on_grid(&[Is(ONE), Misprint { printed: &Is(ONE), false_when: TRUE }]), Refuted, "no longer shows");
    assert_found(on_grid(&[Is(ONE), Misprint { printed: &Is(TWO), false_when: FALSE }]), Refuted, "only when");
    assert_found(on_grid(&[Is(THREE), Misprint { printed: &Is(TWO), false_when: TRUE }]), Refuted, "not 3");
}

#[test]
fn nothing_holds_for_want_of_a_hypothesis_a_proof_or_time() {
    let false_claim = Check::of(StarMax, &[Is(ONE)]);
    assert_eq!(judge(&false_claim.when(Condition::has(FALSE)), &grid(2, 3), 3).verdict, NotApplicable);
    assert_eq!(judge(&Check::of(StarMin, &[Slope(5, 7)]), &grid(3, 3), 3).verdict, NeedsProof);
    let (hard, no_time) = (grid(12, 12), Budget::default().with_timeout(Duration::ZERO));
    let check = Check::of(StarMin, &[AtMost(Term::Of("33", |_| Ok(33)))]);
    assert_eq!(check.judge(&mut Case::new(&hard, 12, &no_time)).verdict, Unfinished);
}

#[test]
fn a_bound_is_attained_only_by_equality_over_zero() {
    let check = CLAIMS.iter().find(|claim| claim.id == "max-initiates-bound").unwrap().checks[0];
    let attains = |graph| judge(&check, &graph, 0).attains;
    assert_eq!([double_corona(&complete(3)), path(9), path(2)].map(attains), [true, false, false]);
}

#[test]
fn the_residue_claim_fails_on_a_graph_that_is_no_rook_graph() {
    let check = CLAIMS.iter().find(|claim| claim.id == "rook-residue").unwrap().checks[0];
    assert_eq!([rook(6), grid(2, 6)].map(|graph| judge(&check, &graph, 6).verdict), [Holds, Refuted]);
}

#[test]
fn no_theorem_or_table_is_on_while_a_claim_is_checked() {
    let (graph, budget) = (path(9), Budget::default());
    let techniques = Case::new(&graph, 0, &budget).techniques();
    assert!(!Technique::THEOREMS.is_empty());
    assert!(Technique::THEOREMS.into_iter().all(|theorem| !techniques.has(theorem)));

    // With no time to search, only a table can answer.
    let no_time = Budget::default().with_timeout(Duration::ZERO);
    let mut random = fastrand::Rng::with_seed(1);
    let tree = Graph::from_edges(900, (1..900).map(|vertex| (random.usize(..vertex), vertex)));
    assert!(Facts::new(&tree, &no_time).value(StripeMax).is_ok());
    assert!(Case::new(&tree, 0, &no_time).value(StripeMax).is_err());
    let mop = path_power(900, 2);
    assert!(Facts::new(&mop, &no_time).is_perfect(StarMin).is_ok());
    assert!(Case::new(&mop, 0, &no_time).is_perfect(StarMin).is_err());
}

#[test]
fn ids_are_distinct_and_each_strategy_serves_a_claim() {
    assert!(CLAIMS.iter().chain(STRATEGIES).map(|claim| claim.id).all_unique());
    for strategy in STRATEGIES {
        assert!(strategy.served().is_some(), "{}", strategy.id);
    }
}
