//! Graphs from petgraph, and solvers that outlive their inputs.

use std::time::Duration;

use matcher_core::{Budget, Named, NodeSolver, Round, Solver, Techniques};
use petgraph::graph::UnGraph;
use petgraph::visit::NodeFiltered;

use crate::graphs::grid;

#[test]
fn answers_are_in_the_graphs_own_nodes() {
    let path = UnGraph::<(), ()>::from_edges((0..7).map(|node| (node, node + 1)));
    let inner = NodeFiltered::from_fn(&path, |node| node.index() >= 2);
    let mut solver = NodeSolver::new(&inner, Named::StarMax.game(), &Budget::default()).unwrap();
    let nodes = |indices: &[u32]| indices.iter().map(|&index| index.into()).collect::<Vec<_>>();
    let line =
        [Round { opening: 3.into(), copy: nodes(&[2, 3, 4]) }, Round { opening: 6.into(), copy: nodes(&[5, 6, 7]) }];
    assert_eq!(solver.value(), Ok(2));
    assert_eq!(solver.best_openings(&[]), Ok(nodes(&[3, 6])));
    assert_eq!(solver.opening_values(&nodes(&[2, 3, 4])), Ok(vec![(6.into(), 1)]));
    assert_eq!(solver.best_reply(&[], 4.into()), Ok(Some(nodes(&[3, 4, 5]))));
    assert_eq!(solver.best_reply(&[], 0.into()), Ok(None));
    assert_eq!(solver.best_line(), Ok(line.to_vec()));
    assert_eq!(solver.maximum_packing(), Ok(line.map(|round| round.copy).to_vec()));
}

#[test]
fn a_stored_solver_carries_on_with_more_time_on_another_thread() {
    let spent = Budget::default().with_timeout(Duration::ZERO);
    let mut solver =
        Solver::owned(grid(4, 9), Named::StripeMin.game().clone(), spent).with_techniques(Techniques::NO_THEOREMS);
    assert!(solver.value().is_err());
    solver.set_timeout(Duration::MAX);
    let fresh = Solver::new(&grid(4, 9), Named::StripeMin.game(), &Budget::default()).value().unwrap();
    assert_eq!(std::thread::spawn(move || solver.value()).join().unwrap(), Ok(fresh));
}
