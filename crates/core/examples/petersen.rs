//! Solves the four games on the Petersen graph, built in petgraph, and prints a best line of each.

use itertools::Itertools;
use matcher_core::{Budget, Named, NodeSolver};
use petgraph::graph::UnGraph;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let edges = (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]);
    let petersen = UnGraph::<(), ()>::from_edges(edges);
    for game in [Named::StarMax, Named::StarMin, Named::StripeMax, Named::StripeMin] {
        let mut solver = NodeSolver::new(&petersen, game.game(), &Budget::default())?;
        println!("{game} = {}", solver.value()?);
        for round in solver.best_line()? {
            let copy = round.copy.iter().map(|node| node.index()).collect_vec();
            println!("  open at {}, take {copy:?}", round.opening.index());
        }
    }
    Ok(())
}
