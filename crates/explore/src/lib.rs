//! Conjectures as expressions, local search, and interactive play.

pub mod play;
