//! Solves the four games on the Petersen graph, built in petgraph, and prints a best line of each.

use matcher_core::{Budget, Game, Graph, Pattern, Player, Solver};
use petgraph::graph::UnGraph;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let edges = (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]);
    let graph = Graph::try_from(&UnGraph::<(), ()>::from_edges(edges))?;
    let budget = Budget::default();
    for pattern in [Pattern::star(), Pattern::stripe()] {
        for initiator in Player::BOTH {
            let game = Game::new(pattern.clone(), initiator);
            let mut solver = Solver::new(&graph, &game, &budget);
            println!("{game} = {}", solver.value()?);
            for round in solver.best_line()? {
                println!("  open at {}, take {:?}", round.opening, round.copy);
            }
        }
    }
    Ok(())
}
