//! Answers that are read from tables, with no search.

use matcher_graph::{Bits, Graph, VertexSet, with_width};

use super::Solver;
use crate::cpu::accelerated;
use crate::small::{self, Small};
use crate::tables::{Branches, MopTable, TreeTable};
use crate::{Bounds, Game, Technique, Techniques};

/// The value of a position in a small graph, or of one that is a forest. It takes less time than setting up a solver.
#[inline]
pub(crate) fn instant_value(
    graph: &Graph,
    game: &Game,
    techniques: Techniques,
    remaining: &VertexSet,
) -> Option<usize> {
    let is_small = graph.order() <= small::MOST_ORDER && techniques.has(Technique::SmallGraphs);
    if let Some(small) = Small::new(game).filter(|_| is_small) {
        let vertices = remaining.resize::<1>() & Bits::below(graph.order());
        return Some(accelerated(
            #[inline(always)]
            || small.value(|vertex| graph.neighbourhood(vertex), vertices),
        ));
    }
    forest_value(graph, tree_table(game, techniques)?, remaining)
}

fn forest_value(graph: &Graph, table: TreeTable, remaining: &VertexSet) -> Option<usize> {
    with_width!(graph.order(), W => accelerated(
        #[inline(always)]
        || table.value(|vertex| graph.neighbourhood::<W>(vertex), remaining.resize() & Bits::below(graph.order())),
    ))
}

#[inline]
fn tree_table(game: &Game, techniques: Techniques) -> Option<TreeTable> {
    TreeTable::of(game).filter(|_| techniques.has(Technique::TreeTables))
}

impl Solver<'_> {
    /// What each reply would leave, if the position is a forest.
    pub(super) fn branches(&self, remaining: VertexSet) -> Option<Branches> {
        tree_table(&self.game, self.techniques)?.branches(&self.graph, remaining)
    }

    /// What perfection, or the lack of it, says about the value of a position, if the graph is a MOP.
    pub(super) fn by_perfection(&mut self, remaining: VertexSet) -> Option<Bounds> {
        let table = MopTable::of(&self.game).filter(|_| self.techniques.has(Technique::MopTables))?;
        let mop = self.learnt.mop.get_or_insert_with(|| table.on(&self.graph)).as_ref()?;
        let rounds =
            self.game.perfect_rounds((remaining & self.graph.vertices()).len()).filter(|&rounds| rounds > 0)?;
        Some(if mop.is_perfect(remaining) { Bounds::exactly(rounds) } else { Bounds::at_most(rounds - 1) })
    }
}
