//! The tables that ship, and tables that are consistent but wrong.

use itertools::{Itertools, iproduct};
use matcher_checker::classes::{Flaw, Table};
use matcher_core::{Budget, Named};
use matcher_prover::ProveError;
use matcher_prover::classes::{Family, Measure, Unlearned, learn, models, prove_table, shipped_table};

use crate::searched;

fn shipped(family: Family) -> Vec<(Named, Table)> {
    Named::ALL.into_iter().filter_map(|game| Some((game, shipped_table(family, game.game())?))).collect()
}

#[test]
fn every_table_that_ships_is_proved() {
    for (family, expected) in [(Family::Tree, &[5, 11, 6, 34, 6, 3, 2, 2][..]), (Family::Mop, &[54, 21, 108, 24])] {
        let proofs = shipped(family).into_iter().map(|(game, _)| prove_table(family, game.game(), &Budget::default()));
        assert_eq!(proofs.map(|proof| proof.unwrap().statement.tables[0].1).collect_vec(), expected);
    }
}

#[test]
fn the_learner_finds_the_tables_that_ship() {
    let quick = shipped(Family::Tree).into_iter().filter(|(game, _)| *game != Named::StripeMin);
    for (game, table) in quick {
        assert_eq!(learn(Family::Tree.grammar(), game.game(), Measure::Value, 11, &Budget::default()).unwrap(), table);
    }
}

#[test]
fn another_games_table_is_rejected_unless_the_games_agree() {
    let agree = [[Named::StripeMax, Named::UnrootedMax], [Named::EdgeMax, Named::EdgeMin]];
    for family in [Family::Tree, Family::Mop] {
        for ((a, right), (b, other)) in iproduct!(shipped(family), shipped(family)).filter(|((a, _), (b, _))| a != b) {
            let verdict = Table { classes: other.classes, steps: other.steps, ..right }.check(family.grammar());
            match agree.contains(&[a.min(b), a.max(b)]) {
                true => assert_eq!(verdict, Ok(())),
                false => assert!(matches!(verdict, Err(Flaw::WrongTable(_))), "{b} for {a}: {verdict:?}"),
            }
        }
    }
}

/// A learner with too few surroundings takes two classes for one.
#[test]
fn a_table_that_confuses_two_classes_is_rejected() {
    for (family, game) in
        [(Family::Tree, Named::StarMin), (Family::Tree, Named::StripeMax), (Family::Mop, Named::StarMin)]
    {
        let (table, grammar) = (shipped_table(family, game.game()).unwrap(), family.grammar());
        let kind = grammar.kinds() - 1;
        for [kept, lost] in
            (0..table.classes[kind]).array_combinations().step_by(if family == Family::Mop { 40 } else { 1 })
        {
            let mut confused = table.clone();
            let steps = grammar.cases().iter().zip(&mut confused.steps).filter(|(case, _)| case.kind == kind);
            steps.flat_map(|(_, steps)| steps).filter(|step| step.0 == lost).for_each(|step| step.0 = kept);
            assert!(matches!(confused.check(grammar), Err(Flaw::WrongTable(_))), "{game}: {lost} as {kept}");
        }
    }
}

#[test]
fn classes_that_do_not_close_are_reported() {
    let (grammar, budget) = (Family::Tree.grammar(), Budget::default());
    assert!(matches!(prove_table(Family::Tree, Named::ClawMin.game(), &budget), Err(ProveError::NotFound(_))));
    let star = |most, budget: &_| learn(grammar, Named::StarMax.game(), Measure::Value, most, budget);
    assert!(star(5, &budget).is_ok() && matches!(star(4, &budget), Err(Unlearned::TooManyClasses(_, 4))));
    assert!(matches!(star(5, &budget.with_timeout(Default::default())), Err(Unlearned::Unfinished)));
}

#[test]
fn each_class_of_trees_has_a_model_whose_gains_are_its_value() {
    for (game, table) in shipped(Family::Tree) {
        let models = models(Family::Tree.grammar(), &table);
        assert_eq!(models.len(), usize::from(table.classes[2]));
        assert!(models.iter().all(|model| model.graph.is_tree() && model.gains == searched(&model.graph, game.game())));
    }
}
