//! Rows, counts and tables of values over many graphs.

pub mod certificate;
pub mod conjecture;
pub mod draw;
pub mod generate;
pub mod graphs;
pub mod solve;
pub mod table;
