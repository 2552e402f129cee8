//! Drawings and plots from plain data. The same data give the same bytes on every machine.

mod drawing;
mod geometry;
mod layout;
mod markup;
mod plot;

pub use drawing::{Drawing, Round, to_svg, to_tikz};
pub use layout::{Layout, grid_rows};
pub use plot::{Plot, Series};
