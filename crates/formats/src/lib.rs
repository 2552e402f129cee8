//! Reads the files that graphs come in, as a stream.
//!
//! ```
//! use matcher_formats::{Format, Reader};
//!
//! let mut orders = Vec::new();
//! for record in Reader::new(&b"Ch\n:Bd\n"[..], Format::from_path("small.g6")) {
//!     orders.push(record?.decode()?.graph.order());
//! }
//! assert_eq!(orders, [4, 3]);
//! # Ok::<(), matcher_formats::ReadError>(())
//! ```

mod adjacency_list;
mod builder;
mod dimacs;
mod edge_list;
mod error;
mod format;
mod graphml;
mod json;
mod label;
mod lines;
mod matrix;
mod nauty;
mod reader;
mod table;
mod words;

pub use error::ReadError;
pub use format::Format;
pub use label::vertex_label;
pub use reader::{Entry, Reader, Record};
