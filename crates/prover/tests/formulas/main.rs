//! Formulas for whole families, against the solver.

mod found;
mod from_nothing;
mod results;

use std::collections::BTreeSet;
use std::sync::Mutex;

use matcher_checker::FamilyBounds;
use matcher_core::{Budget, Game, Graph, Solver, Techniques};

fn game_of(statement: &FamilyBounds) -> Game {
    format!("{}/{}", statement.game, statement.initiator).parse().unwrap()
}

/// Asserts that the solver's value on `graph`, which is the member at `m`, is within the bounds.
fn confirm_at(statement: &FamilyBounds, m: usize, graph: &Graph) {
    let (game, budget) = (game_of(statement), Budget::default());
    let value = Solver::new(graph, &game, &budget).with_techniques(Techniques::NO_THEOREMS).value().unwrap();
    let bounds = statement.lower.at(m as u64).unwrap()..=statement.upper.at(m as u64).unwrap();
    assert!(bounds.contains(&(value as i128)), "the value is {value} at m = {m}, against: {statement}");
}

/// The same for every member of up to `order` vertices, as the checker builds them.
fn confirm(statement: &FamilyBounds, order: usize) {
    static CONFIRMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let (family, is_new) = (&statement.family, CONFIRMED.lock().unwrap().insert(format!("{statement} {order}")));
    for m in (family.least()..).take_while(|&m| is_new && family.order(m) <= order) {
        confirm_at(statement, m, &family.member(m).unwrap());
    }
}
