//! Drawings, plots and reports from plain data. The same data give the same bytes on every machine.

mod drawing;
mod geometry;
mod layout;
mod markup;
mod plot;
mod report;

pub use drawing::{Drawing, Round, to_svg, to_tikz};
pub use layout::{Layout, grid_rows};
pub use plot::{Plot, Series};
pub use report::{Claim, Exhibit, Report};
