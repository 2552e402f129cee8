//! The solver's play as the figures take it.

use matcher_core::{Budget, Game};
use matcher_figures::Round;
use matcher_graph::Graph;

/// A best line with the edges of each copy; `None` if the budget ran out.
pub fn best_line(graph: &Graph, game: &Game, budget: &Budget) -> Option<Vec<Round>> {
    matcher_workbench::draw::best_line(graph, graph.vertices(), game, budget)
}
