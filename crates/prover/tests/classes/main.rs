//! Class proofs, against the solver and the plain minimax.

mod from_nothing;
mod linear;
mod mops;
mod tables;
mod theorems;

use matcher_core::{Budget, Game, Graph, Solver, Techniques};

/// The value by search, with no table.
fn searched(graph: &Graph, game: &Game) -> i64 {
    Solver::new(graph, game, &Budget::default()).with_techniques(Techniques::NO_THEOREMS).value().unwrap() as i64
}
