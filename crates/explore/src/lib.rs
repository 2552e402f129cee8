//! Conjectures as expressions, local search, and interactive play.

pub mod play;
mod expression;
mod facts;
mod variable;

pub use expression::{Condition, EvalError, Number, ParseError, Quantity};
pub use facts::Facts;
pub use variable::Variable;
