//! Rows, their formats, and the files that they go to.

mod file;
mod printer;
mod rows;
mod table;

pub use file::Output;
pub use printer::Printer;
pub use rows::{Column, Format, Rows};
