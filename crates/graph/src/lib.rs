//! Simple graphs as bit matrices, with petgraph conversions, graph6 and sparse6.

mod bits;
mod graph;
pub mod graph6;
mod interop;
pub mod sparse6;

pub use bits::{Bits, VertexSet};
pub use graph::{Graph, MAX_ORDER};
pub use graph6::Graph6Error;
pub use interop::ConversionError;
