//! The solver's play as the figures take it.

use matcher_core::{Budget, Game, Solver};
use matcher_figures::Round;
use matcher_graph::Graph;

/// A best line with the edges of each copy; `None` if the budget ran out.
pub fn best_line(graph: &Graph, game: &Game, budget: &Budget) -> Option<Vec<Round>> {
    let (pattern, roots) = (game.pattern.graph(), game.pattern.roots());
    let line = Solver::new(graph, game, budget).best_line().ok()?.into_iter();
    Some(
        line.map(|round| Round::of_copy(graph, pattern, roots, round.opening, &round.copy).expect("a legal reply"))
            .collect(),
    )
}
