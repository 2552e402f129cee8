//! The solver for a petgraph graph, in that graph's own nodes.

use matcher_graph::{ConversionError, Graph, VertexSet};
use petgraph::Undirected;
use petgraph::visit::{GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

use super::Solver;
use crate::{Budget, Game, Round, Unfinished, maximum_packing};

/// A [`Solver`] that takes any undirected petgraph graph, and speaks in its nodes. It owns a copy of the edges.
///
/// A position is given by the nodes that are `taken`, so `&[]` is the start.
///
/// ```
/// use matcher_core::{Budget, NodeSolver};
/// use petgraph::graph::{NodeIndex, UnGraph};
///
/// let path = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)]);
/// let mut solver = NodeSolver::new(&path, &"star/max".parse()?, &Budget::default())?;
/// assert_eq!(solver.best_openings(&[])?, [NodeIndex::new(1), NodeIndex::new(4)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct NodeSolver<N> {
    solver: Solver<'static>,
    nodes: Vec<N>,
}

impl<N: Copy + PartialEq> NodeSolver<N> {
    /// It fails if `graph` has a loop or too many nodes. Weights are ignored, and parallel edges count once.
    pub fn new<G>(graph: G, game: &Game, budget: &Budget) -> Result<Self, ConversionError>
    where
        G: IntoNodeIdentifiers<NodeId = N> + IntoEdgeReferences + NodeIndexable + GraphProp<EdgeType = Undirected>,
    {
        let (graph, nodes) = Graph::from_petgraph(graph)?;
        Ok(Self { solver: Solver::owned(graph, game.clone(), budget.clone()), nodes })
    }

    /// The solver underneath, for every other question. Its vertex `i` is [`nodes`](Self::nodes)`()[i]`.
    pub fn solver(&mut self) -> &mut Solver<'static> {
        &mut self.solver
    }

    /// The graph's nodes, in the order that breaks ties between best moves.
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// The number of rounds under best play.
    pub fn value(&mut self) -> Result<usize, Unfinished> {
        self.solver.value()
    }

    /// Each legal opening, with the rounds still to come after it, its own included.
    pub fn opening_values(&mut self, taken: &[N]) -> Result<Vec<(N, usize)>, Unfinished> {
        let values = self.solver.opening_values(self.remaining(taken))?;
        Ok(values.into_iter().map(|(opening, value)| (self.nodes[opening], value)).collect())
    }

    /// The openings that achieve the value of a position.
    pub fn best_openings(&mut self, taken: &[N]) -> Result<Vec<N>, Unfinished> {
        self.solver.best_openings(self.remaining(taken)).map(|openings| self.named(openings))
    }

    /// The first best reply to `opening`; `None` if the opening is illegal.
    pub fn best_reply(&mut self, taken: &[N], opening: N) -> Result<Option<Vec<N>>, Unfinished> {
        let Some(opening) = self.nodes.iter().position(|&node| node == opening) else { return Ok(None) };
        Ok(self.solver.best_reply(self.remaining(taken), opening)?.map(|copy| self.named(copy)))
    }

    /// A whole game of best play, round by round.
    pub fn best_line(&mut self) -> Result<Vec<Round<N>>, Unfinished> {
        let line = self.solver.best_line()?.into_iter();
        Ok(line.map(|Round { opening, copy }| Round { opening: self.nodes[opening], copy: self.named(copy) }).collect())
    }

    /// A largest set of disjoint copies of the pattern.
    pub fn maximum_packing(&self) -> Result<Vec<Vec<N>>, Unfinished> {
        let copies = maximum_packing(self.solver.graph(), &self.solver.game().pattern, self.solver.budget())?;
        Ok(copies.into_iter().map(|copy| self.named(copy)).collect())
    }

    fn remaining(&self, taken: &[N]) -> VertexSet {
        (0..self.nodes.len()).filter(|&vertex| !taken.contains(&self.nodes[vertex])).collect()
    }

    fn named(&self, vertices: impl IntoIterator<Item = usize>) -> Vec<N> {
        vertices.into_iter().map(|vertex| self.nodes[vertex]).collect()
    }
}
