//! Rows, counts and tables of values over many graphs.

pub mod draw;
pub mod generate;
pub mod graphs;
