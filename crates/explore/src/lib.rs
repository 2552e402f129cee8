//! Conjectures as expressions, local search, and interactive play.

mod expression;
mod facts;
pub mod hunt;
pub mod play;
mod variable;

pub use expression::{Condition, EvalError, Number, ParseError, Quantity};
pub use facts::Facts;
pub use variable::Variable;
