//! The learner's only source of knowledge: the solver, with no theorem and no table.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use matcher_checker::classes::{Grammar, Measure, Term};
use matcher_core::{Budget, Game, Solver, Techniques};
use matcher_graph::Graph;
use rustc_hash::FxHashMap;

use super::Unlearned;
use super::surrounding::without;

/// The solver's answers are forgotten once there are this many.
const MOST_REMEMBERED: usize = 1 << 16;

pub(super) struct Oracle<'a> {
    pub grammar: &'a Grammar,
    pub game: &'a Game,
    pub measure: Measure,
    pub budget: &'a Budget,
    most_order: usize,
    known: FxHashMap<Graph, i64>,
}

impl<'a> Oracle<'a> {
    /// An oracle that refuses graphs of more than `most_order` vertices.
    pub fn new(grammar: &'a Grammar, game: &'a Game, measure: Measure, most_order: usize, budget: &'a Budget) -> Self {
        Self { grammar, game, measure, budget, most_order, known: FxHashMap::default() }
    }

    pub fn measure(&mut self, whole: &Term) -> Result<i64, Unlearned> {
        if self.budget.is_spent() {
            return Err(Unlearned::Unfinished);
        } else if self.measure == Measure::Perfect && !whole.order.is_multiple_of(self.game.pattern.order()) {
            return Ok(0);
        }
        let graph = self.graph(whole)?;
        if let Some(&known) = self.known.get(&graph) {
            return Ok(known);
        }
        let mut solver = Solver::new(&graph, self.game, self.budget).with_techniques(Techniques::NO_THEOREMS);
        let found = if self.measure == Measure::Value { solver.value()? as i64 } else { solver.is_perfect()?.into() };
        drop(solver);
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(graph, found);
        Ok(found)
    }

    /// A position, and all that one round can leave of it.
    pub fn one_round_on(&self, position: Arc<Term>) -> Result<Vec<Arc<Term>>, Unlearned> {
        let (graph, mut copies) = (self.graph(&position)?, BTreeSet::new());
        for opening in graph.vertices() {
            self.game.pattern.try_for_each_reply(&graph, graph.vertices(), opening, self.budget, |copy| {
                copies.insert(copy);
                ControlFlow::<()>::Continue(())
            })?;
        }
        let left = copies.into_iter().map(|copy| without(self.grammar, &position, copy));
        Ok(std::iter::once(position.clone()).chain(left).collect())
    }

    fn graph(&self, whole: &Term) -> Result<Graph, Unlearned> {
        let graph = whole.graph(self.grammar).filter(|graph| graph.order() <= self.most_order);
        graph.ok_or_else(|| Unlearned::TooLarge(self.game.to_string(), self.most_order))
    }
}
