//! Expressions and strategies, through the public API.

mod expressions;
mod invariants;
mod linear;
mod strategies;
