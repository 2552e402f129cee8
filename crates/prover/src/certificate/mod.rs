//! Certificates for single graphs.

mod builder;
mod greedy;
mod isomorphs;
mod partitions;
mod steps;

use matcher_checker::{Certificate, MAX_BYTES, Rule, Side, Step};
use matcher_core::{Budget, Game, Solver, threads};
use matcher_graph::{Graph, with_width};

use crate::{ProveError, initiator_of, spelled};
use builder::Builder;
use steps::Room;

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
    threads::on_stack(threads::stack_bytes(), || write(graph, game, budget))?
}

fn write(graph: &Graph, game: &Game, budget: &Budget) -> Result<Certificate, ProveError> {
    let mut solver = Solver::new(graph, game, budget);
    let value = solver.value()?;
    let mut room = Room { file_bytes: MAX_BYTES as usize - graph.order().pow(2) - 1024, memory: budget.reservation() };
    let mut strategy = |side: Side| with_width!(graph.order(), W => Builder::<W>::new(graph, game, budget, &mut solver, side, &mut room).build(value as i64));
    let (at_least, at_most) = (strategy(Side::AtLeast)?, strategy(Side::AtMost)?);
    // The first version will do for most, and any checker reads it.
    let has_regions = at_least.iter().any(|Step(_, _, rule)| matches!(rule, Rule::Regions(_)));
    Ok(Certificate {
        format: Certificate::FORMATS[usize::from(has_regions)].to_owned(),
        graph6: graph.to_graph6(),
        game: spelled(&game.pattern),
        initiator: initiator_of(game),
        value: value as u16,
        at_least,
        at_most,
    })
}
