//! Simple graphs as bit matrices, with petgraph conversions and file formats.

mod bits;
pub mod formats;
mod graph;
mod graph6;
mod interop;
mod sparse6;

pub use bits::{Bits, VertexSet};
pub use graph::{Graph, MAX_ORDER};
pub use graph6::Graph6Error;
pub use interop::ConversionError;
