//! Rows, their formats, and the files that they go to.

mod file;
mod printer;

pub use file::Output;
pub use matcher_output::{Column, Format, Rows, aligned};
pub use printer::Printer;

pub(crate) use file::{check_lock, naming};
pub(crate) use matcher_output::Layout;
