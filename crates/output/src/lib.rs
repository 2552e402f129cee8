//! Writes rows and files without losing any.
//!
//! Every command keeps one rule: it never destroys bytes that it did not write, and it replaces a file whole or not at
//! all. [`Output`] does that for any bytes, and a [`Printer`] puts [`Rows`] on one.
#![allow(missing_docs)]

pub mod file;
mod layout;
mod output;
mod printer;
mod rows;
mod table;

pub use layout::Layout;
pub use output::Output;
pub use printer::Printer;
pub use rows::{Column, Format, Rows};
pub use table::{Table, aligned};
