//! The verify and matcher commands for the generalized matcher game.

pub mod commands;
mod exit;
pub mod games;
pub mod graphs;
pub mod options;
mod report;
pub mod sweep;

pub use exit::{Exit, main};
