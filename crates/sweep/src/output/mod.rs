//! Rows, their formats, and the files that they go to.

mod file;
mod layout;
mod printer;
mod rows;
mod table;

pub use file::Output;
pub use printer::Printer;
pub use rows::{Column, Format, Rows};
pub use table::aligned;

pub(crate) use file::{check_lock, naming};
pub(crate) use layout::Layout;
