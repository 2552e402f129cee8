//! Certificates for single graphs.

mod board;
mod builder;

use matcher_checker::{Certificate, MAX_BYTES, Side};
use matcher_core::{Budget, Game, Pattern, Solver};
use matcher_graph::{Graph, with_width};

use crate::{ProveError, initiator_of};
use board::Board;
use builder::Builder;

/// A strategy for each player, which together fix the value of `game` on `graph`.
///
/// The result depends on the graph and the game alone, whatever the threads and memory in `budget`.
///
/// ```
/// use matcher_core::{Budget, Game, Pattern, Player};
/// use matcher_graph::Graph;
///
/// let grid = Graph::from_graph6("EkSg")?;
/// let certificate = matcher_prover::certify(&grid, &Game::new(Pattern::star(), Player::Min), &Budget::default())?;
/// assert_eq!(certificate.check()?.to_string(), "star/min = 2 on EkSg");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn certify(graph: &Graph, game: &Game, budget: &Budget) -> Result<Certificate, ProveError> {
    let mut solver = Solver::new(graph, game, budget);
    let value = solver.value()?;
    let mut room = MAX_BYTES as usize - graph.order().pow(2) - 1024;
    let mut strategy = |side: Side| {
        with_width!(graph.order(), W => {
            let (board, initiates) = (Board::<W>::new(graph, &game.pattern), side.initiates(initiator_of(game)));
            Builder::new(&board, budget, &mut solver, side, initiates, &mut room).build(value as i64)
        })
    };
    Ok(Certificate {
        format: Certificate::FORMAT.to_owned(),
        graph6: graph.to_graph6(),
        game: spelled(&game.pattern),
        initiator: initiator_of(game),
        value: value as u16,
        at_least: strategy(Side::AtLeast)?,
        at_most: strategy(Side::AtMost)?,
    })
}

/// The checker knows five patterns by name, and the others by their graphs and roots.
pub(crate) fn spelled(pattern: &Pattern) -> String {
    match pattern.name() {
        name @ ("star" | "stripe" | "unrooted" | "edge" | "claw") => name.to_owned(),
        _ => Pattern::new(pattern.graph().clone(), pattern.roots()).expect("it is a pattern").name().to_owned(),
    }
}
