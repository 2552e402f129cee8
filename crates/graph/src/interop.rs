//! Conversions to and from petgraph.

use petgraph::Undirected;
use petgraph::graph::{IndexType, NodeIndex, UnGraph};
use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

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

impl Graph {
    /// Any undirected petgraph graph, and the node that each vertex stands for.
    /// Weights are dropped, and parallel edges count once.
    pub fn from_petgraph<G>(source: G) -> Result<(Self, Vec<G::NodeId>), ConversionError>
    where
        G: IntoNodeIdentifiers + IntoEdgeReferences + NodeIndexable + GraphProp<EdgeType = Undirected>,
    {
        let nodes: Vec<_> = source.node_identifiers().collect();
        if nodes.len() > MAX_ORDER {
            return Err(ConversionError::TooLarge(nodes.len()));
        }
        // A stable graph's indices have gaps.
        let mut vertices = vec![0; source.node_bound()];
        nodes.iter().enumerate().for_each(|(vertex, &node)| vertices[source.to_index(node)] = vertex);
        let mut graph = Self::edgeless(nodes.len());
        for edge in source.edge_references() {
            let (u, v) = (source.to_index(edge.source()), source.to_index(edge.target()));
            if u == v {
                return Err(ConversionError::Loop(u));
            }
            graph.add_edge(vertices[u], vertices[v]);
        }
        Ok((graph, nodes))
    }
}

/// Node `i` becomes vertex `i`. Weights are dropped, and parallel edges count once.
impl<N, E, Ix: IndexType> TryFrom<&UnGraph<N, E, Ix>> for Graph {
    type Error = ConversionError;

    fn try_from(source: &UnGraph<N, E, Ix>) -> Result<Self, ConversionError> {
        Ok(Self::from_petgraph(source)?.0)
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
