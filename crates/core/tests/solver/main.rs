//! The solver against known values and the plain minimax.

mod graphs;
mod limits;
mod play;
mod reference;
mod values;
