//! The rules of the generalized matcher game, its exact solver and the packing number.
//!
//! ```
//! use matcher_core::{Budget, Game, Graph, Pattern, Player, Solver};
//! use petgraph::graph::UnGraph;
//!
//! // 0 - 1 - 2
//! // |   |   |
//! // 3 - 4 - 5
//! let grid = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]);
//! let graph = Graph::try_from(&grid)?;
//! let game = Game::new(Pattern::stripe(), Player::Max);
//! assert_eq!(Solver::new(&graph, &game, &Budget::default()).value()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Node `i` of a petgraph graph is vertex `i` in every answer, and `UnGraph::from(&graph)` converts back.

mod budget;
mod cpu;
mod facts;
pub mod oracle;
mod packing;
mod rules;
mod search;
mod small;
mod solver;
pub mod tables;
mod techniques;

pub use budget::{Bounds, Budget, OutOfMemory, Reservation, Unfinished, threads};
pub use facts::Facts;
pub use matcher_graph::{ConversionError, Graph, VertexSet};
pub use packing::{maximum_packing, packing_number, smallest_maximal_packing};
pub use rules::{Game, Named, Pattern, PatternError, Player, Round};
pub use solver::{NodeSolver, Solver};
pub use techniques::{Technique, Techniques};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct ManualExamples;
