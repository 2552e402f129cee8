//! Reads the files that graphs come in, as a stream. [`Reader::open`] takes a path, and settles the format.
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
mod edges;
mod error;
mod foreign;
mod format;
mod graphml;
mod json;
mod label;
mod lines;
mod market;
mod matrix;
mod nauty;
mod open;
mod options;
mod reader;
mod showg;
mod table;
mod vertices;
mod words;

pub use error::ReadError;
pub use format::Format;
pub use label::vertex_label;
pub use options::ReadOptions;
pub use reader::{Entry, Reader, Record};
pub use vertices::{read_positions, read_rounds, read_vertices};
