//! Conjectures as expressions, local search, interactive play and explanations.

mod deletion;
mod diagram;
pub mod explain;
mod expression;
pub mod hunt;
mod invariants;
pub mod play;
mod scope;
mod variable;

pub use deletion::{Edge, edge_deltas, vertex_deltas};
pub use diagram::Diagram;
pub use expression::{
    Condition, EvalError, Linear, Measure, NotLinear, Number, ParseError, Quantity, Reading, Relation,
};
pub use invariants::INFINITE;
pub use scope::Scope;
pub use variable::{AmbiguousPacking, Variable, check_packing};
