//! Linear conjectures, against a search of every small tree.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use matcher_checker::classes::{ClassProof, Flaw};
use matcher_core::{Budget, Graph, Named, Pattern, packing_number};
use matcher_prover::classes::{Decision, Form, Quantity, Theorem, decide, maximise, value_of};
use num_rational::Ratio;

use crate::searched;

const MOST_ORDER: usize = 11;

static QUANTITIES: LazyLock<Vec<Quantity>> = LazyLock::new(|| {
    let games = Named::ALL[..8].iter().map(|game| value_of(game.game()));
    games.chain((1..=3).map(Quantity::Packing)).chain([Quantity::Order, Quantity::Leaves]).collect()
});

fn quantity(quantity: &Quantity, tree: &Graph) -> i64 {
    match quantity {
        Quantity::Order => tree.order() as i64,
        Quantity::Leaves => (0..tree.order()).filter(|&vertex| tree.degree(vertex) == 1).count() as i64,
        Quantity::Packing(leaves) => {
            packing_number(tree, &format!("s{leaves}").parse::<Pattern>().unwrap(), &Budget::default()).unwrap() as i64
        }
        Quantity::Value(game, initiator) => searched(tree, &format!("{game}/{initiator}").parse().unwrap()),
    }
}

fn value(form: &Form, tree: &Graph) -> i64 {
    form.terms.iter().map(|(term, times)| i64::from(*times) * quantity(term, tree)).sum::<i64>()
        + i64::from(form.constant)
}

fn trees() -> impl Iterator<Item = Graph> {
    (1..=MOST_ORDER).flat_map(|order| matcher_families::Family::Tree.at(order).unwrap().members())
}

fn random_form(random: &mut Rng) -> Form {
    let terms = (0..random.usize(1..7)).map(|_| (random.choice(&*QUANTITIES).unwrap().clone(), random.i32(-3..=3)));
    Form { terms: terms.collect(), constant: random.i32(0..3) }
}

#[test]
fn a_conjecture_is_proved_or_has_a_smallest_counterexample() {
    let (mut random, mut proved) = (Rng::with_seed(1), 0);
    for round in 0..80 {
        let (form, is_equation) = (random_form(&mut random), round % 8 == 0);
        let fails = |tree: &Graph| if is_equation { value(&form, tree) != 0 } else { value(&form, tree) < 0 };
        let theorem = if is_equation { Theorem::Equation(form.clone()) } else { Theorem::Inequality(form.clone()) };
        let smallest = trees().find(fails).map(|tree| tree.order());
        match decide(theorem, &Budget::default()).unwrap() {
            Decision::Proved(_) => {
                assert_eq!(smallest, None, "{form:?}");
                proved += 1;
            }
            Decision::Refuted(tree) => {
                assert!(tree.is_tree() && fails(&tree), "{form:?}");
                assert_eq!(smallest, Some(tree.order()).filter(|&order| order <= MOST_ORDER), "{form:?}");
            }
            Decision::RefutedLate(_) => panic!("{form:?} has small coefficients"),
        }
    }
    assert!((15..65).contains(&proved), "{proved}");
}

#[test]
fn the_best_bound_holds_is_met_and_cannot_be_lowered() {
    let mut random = Rng::with_seed(2);
    for _ in 0..40 {
        let form = random_form(&mut random);
        let best = maximise(&form, &Budget::default()).unwrap();
        let slack = |tree: &Graph| best.slope * tree.order() as i64 + best.constant - value(&form, tree);
        assert!(trees().all(|tree| slack(&tree) >= Ratio::from(i64::from(tree.order() < best.extreme.order())) / 1024));
        assert_eq!(slack(&best.extreme), 0.into(), "{form:?}");
        let members = best.growth.members().take(3).collect_vec();
        assert!(members.iter().all(Graph::is_tree) && members[0].order() < members[1].order());
        assert!(members.iter().map(slack).all_equal(), "{form:?}");

        let Theorem::Inequality(mut lowered) = best.proof.file.theorems[0].clone() else { panic!() };
        lowered.constant -= 1;
        let verdict = ClassProof { theorems: vec![Theorem::Inequality(lowered)], ..best.proof.file }.check();
        assert!(matches!(verdict, Err(Flaw::FalseTheorem(_))), "{form:?}");
    }
}

#[test]
fn a_counterexample_may_be_as_large_as_a_graph_or_larger() {
    let at_most = |constant| {
        decide(Theorem::Inequality(Form { terms: vec![(Quantity::Order, -1)], constant }), &Budget::default()).unwrap()
    };
    assert!(matches!(at_most(1023), Decision::Refuted(tree) if tree.order() == 1024));
    assert!(matches!(at_most(1024), Decision::RefutedLate(_)));
    assert!(matches!(at_most(i32::MAX), Decision::RefutedLate(_)));
}

#[test]
fn a_form_in_all_four_games_is_bounded() {
    let terms = QUANTITIES[..4].iter().cloned().zip([3, -3, 2, 2]).chain([(Quantity::MU, -2), (Quantity::Leaves, -1)]);
    let form = Form { terms: terms.collect(), constant: 0 };
    let best = maximise(&form, &Budget::default()).unwrap();
    assert_eq!(best.slope * best.extreme.order() as i64 + best.constant, value(&form, &best.extreme).into());
}
