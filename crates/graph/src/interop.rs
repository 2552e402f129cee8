//! Conversions to and from petgraph.

use petgraph::graph::{IndexType, NodeIndex, UnGraph};

use crate::{Graph, MAX_ORDER};

/// Why a petgraph graph is not a [`Graph`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConversionError {
    /// There are more than [`MAX_ORDER`] nodes.
    #[error("{0} vertices is over the limit of {MAX_ORDER}")]
    TooLarge(usize),
    /// The node with this index has a loop.
    #[error("vertex {0} has a loop")]
    Loop(usize),
}

/// Node `i` becomes vertex `i`. Weights are dropped, and parallel edges count once.
impl<N, E, Ix: IndexType> TryFrom<&UnGraph<N, E, Ix>> for Graph {
    type Error = ConversionError;

    fn try_from(source: &UnGraph<N, E, Ix>) -> Result<Self, ConversionError> {
        if source.node_count() > MAX_ORDER {
            return Err(ConversionError::TooLarge(source.node_count()));
        }
        let edges = source.raw_edges().iter().map(|edge| (edge.source().index(), edge.target().index()));
        match edges.clone().find(|(u, v)| u == v) {
            Some((vertex, _)) => Err(ConversionError::Loop(vertex)),
            None => Ok(Self::from_edges(source.node_count(), edges)),
        }
    }
}

/// Vertex `i` becomes node `i`.
impl From<&Graph> for UnGraph<(), ()> {
    fn from(source: &Graph) -> Self {
        let mut graph = Self::with_capacity(source.order(), source.size());
        for _ in 0..source.order() {
            graph.add_node(());
        }
        graph.extend_with_edges(source.edges().map(|(u, v)| (NodeIndex::new(u), NodeIndex::new(v))));
        graph
    }
}
