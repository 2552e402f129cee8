//! One graph under test.

use std::ops::{Deref, DerefMut};

use matcher_core::{Bounds, Budget, Facts, Named, Techniques, Unfinished};
use matcher_graph::Graph;

const LARGEST_SMALL: usize = 64;

/// A graph with its size in its family, and the [`Facts`] that the claims have so far asked about it.
pub struct Case<'a> {
    /// The graph.
    pub graph: &'a Graph,
    /// Its size in a family sized by m, or its number of columns as a grid; otherwise 0.
    pub m: usize,
    facts: Facts<'a>,
}

impl<'a> Case<'a> {
    /// A graph about which nothing has been asked.
    ///
    /// Every search of the verifier starts here, and uses no theorem and no table of classes. Each of those is or
    /// implies a claim, so a sweep that used one would only find that the claim agrees with itself.
    pub fn new(graph: &'a Graph, m: usize, budget: &'a Budget) -> Self {
        Self { graph, m, facts: Facts::new(graph, budget).with_techniques(Techniques::NO_THEOREMS) }
    }

    /// The most disjoint copies of the pattern of `game`.
    pub fn packing_in(&mut self, game: Named) -> Result<usize, Unfinished> {
        self.packing(&game.game().pattern)
    }

    /// μ, the most disjoint copies of P3.
    pub fn mu(&mut self) -> Result<usize, Unfinished> {
        self.packing_in(Named::UnrootedMax)
    }

    /// The fewest copies in a maximal P3-packing.
    pub fn smallest_packing(&mut self) -> Result<usize, Unfinished> {
        self.smallest_maximal_packing(&Named::UnrootedMax.game().pattern)
    }

    /// Fails if time is up and the graph is large. Each search on such a graph takes a while just to start, and a dozen
    /// claims would overrun the time-out between them. On a small one, the easy claims still get their answers.
    pub(crate) fn may_start(&self) -> Result<(), Unfinished> {
        let is_late = self.graph.order() > LARGEST_SMALL && self.budget().is_spent();
        if is_late { Err(Unfinished(Bounds::at_most(self.graph.order()))) } else { Ok(()) }
    }

    /// Why a search stopped short.
    pub(crate) fn shortage(&self) -> &'static str {
        if self.budget().is_spent() { "out of time" } else { "out of memory" }
    }
}

impl<'a> Deref for Case<'a> {
    type Target = Facts<'a>;

    fn deref(&self) -> &Facts<'a> {
        &self.facts
    }
}

impl DerefMut for Case<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.facts
    }
}
