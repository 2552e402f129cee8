//! Conjectures as expressions, local search, and interactive play.

mod deletion;
mod expression;
mod facts;
pub mod hunt;
mod invariants;
pub mod play;
mod variable;

pub use deletion::{Edge, edge_deltas, vertex_deltas};
pub use expression::{
    Condition, EvalError, Linear, Measure, NotLinear, Number, ParseError, Quantity, Reading, Relation,
};
pub use facts::Facts;
pub use invariants::INFINITE;
pub use variable::{AmbiguousPacking, Variable, check_packing};
