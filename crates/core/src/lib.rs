//! The rules of the generalized matcher game, its exact solver and the packing number.

mod budget;
mod cpu;
pub mod oracle;
mod packing;
mod rules;
mod search;
mod small;
mod solver;

pub use budget::{Bounds, Budget, Unfinished};
pub use packing::{maximum_packing, packing_number, smallest_maximal_packing};
pub use rules::{Game, Pattern, PatternError, Player, Round};
pub use search::Technique;
pub use solver::Solver;
