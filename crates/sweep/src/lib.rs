//! The sweep engine: ordered parallel work with progress, resume and shards.

mod output;

pub use output::{Column, Format, Output, Printer, Rows};
