//! Certificates for single graphs.

mod builder;
mod greedy;
mod isomorphs;
mod partitions;
mod steps;

use matcher_checker::classes::Family;
use matcher_checker::{Certificate, MAX_BYTES, Rule, Side, Step};
use matcher_core::{Budget, Game, Solver, threads};
use matcher_graph::{Graph, with_width};

use crate::classes::shipped_table;
use crate::{ProveError, initiator_of, spelled};
use builder::Builder;
use steps::{Room, Steps};

/// A larger graph with few cycles gets a table for its trees. A smaller one needs few steps anyway.
const MOST_ORDER_BY_MOVES: usize = 30;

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
    let mut room =
        Room { file_bytes: MAX_BYTES as usize - graph.order().pow(2) - (1 << 20), memory: budget.reservation() };
    let has_few_cycles = graph.order() > MOST_ORDER_BY_MOVES && graph.size() < graph.order() * 9 / 8;
    let trees = has_few_cycles.then(|| shipped_table(Family::Tree, game)).flatten();
    let mut strategy = |side: Side| {
        with_width!(graph.order(), W => {
            let steps = Steps::<W>::new(graph, &game.pattern, side, trees.as_ref(), &mut room);
            Builder::new(graph, game, budget, &mut solver, side, steps).build(value as i64)
        })
    };
    let (at_least, at_most) = (strategy(Side::AtLeast)?, strategy(Side::AtMost)?);
    // The first version will do for most, and any checker reads it.
    let has_regions = at_least.iter().any(|Step(_, _, rule)| matches!(rule, Rule::Regions(_)));
    Ok(Certificate {
        format: Certificate::FORMATS[usize::from(has_regions || trees.is_some())].to_owned(),
        graph6: graph.to_graph6(),
        game: spelled(&game.pattern),
        initiator: initiator_of(game),
        value: value as u16,
        trees,
        at_least,
        at_most,
    })
}
