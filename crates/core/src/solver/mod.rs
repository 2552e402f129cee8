//! The questions that can be asked of one game on one graph.

mod held;
mod lookup;
mod moves;
mod nodes;
mod theorems;

use std::time::Duration;

use matcher_graph::{Graph, MAX_ORDER, VertexSet};

use crate::packing::Aim;
use crate::search::{Engine, Twins, engine};
use crate::tables::Mop;
use crate::{Bounds, Budget, Game, Technique, Techniques, Unfinished};
pub(crate) use held::Held;
pub(crate) use lookup::instant_value;
use moves::Outlook;
pub use nodes::NodeSolver;

/// A smaller graph is often solved in less time than its packing number takes, so theorems wait until bounds are wanted.
const LEAST_ORDER_FOR_THEOREMS: usize = 32;
/// Setting up a search of a larger graph takes long enough to matter when time has run out.
const MOST_ORDER_AFTER_DEADLINE: usize = 64;

/// Solves one game on one graph, and remembers what it has learnt from one question to the next.
///
/// A position is the set of vertices that remain. When the budget runs out, every question fails with the bounds
/// proven on the value of the whole graph. Give it more time, and it carries on from there.
pub struct Solver<'a> {
    graph: Held<'a, Graph>,
    game: Held<'a, Game>,
    budget: Held<'a, Budget>,
    techniques: Techniques,
    learnt: Learnt,
}

/// Each part is made when first needed, which for a small graph may be never.
#[derive(Default)]
struct Learnt {
    engine: Option<Box<dyn Engine>>,
    twins: Option<Twins<{ MAX_ORDER / 64 }>>,
    /// For the latest position whose moves were weighed.
    outlook: Option<Box<Outlook>>,
    mop: Option<Option<Mop>>,
    is_bipartite: Option<bool>,
    /// The latest packing, from which the next one starts.
    packing: Vec<VertexSet>,
    /// The latest position whose packing number was sought, and what was found.
    packed: Option<(VertexSet, Bounds)>,
    /// What the theorems say about the whole graph.
    by_theorems: Option<Bounds>,
}

impl Solver<'static> {
    /// A solver that owns what it works on, and so can be stored or sent to another thread.
    pub fn owned(graph: Graph, game: Game, budget: Budget) -> Self {
        Self::holding(Held::owned(graph), Held::owned(game), Held::owned(budget))
    }
}

impl<'a> Solver<'a> {
    /// A solver that has done no work yet.
    #[inline]
    pub fn new(graph: &'a Graph, game: &'a Game, budget: &'a Budget) -> Self {
        Self::holding(Held::Borrowed(graph), Held::Borrowed(game), Held::Borrowed(budget))
    }

    #[inline]
    pub(crate) fn holding(graph: Held<'a, Graph>, game: Held<'a, Game>, budget: Held<'a, Budget>) -> Self {
        Self { graph, game, budget, techniques: Techniques::ALL, learnt: Learnt::default() }
    }

    /// Switches a technique off, to check a value without it.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        let techniques = self.techniques.without(technique);
        self.with_techniques(techniques)
    }

    /// Uses only these techniques, and forgets what others found.
    #[must_use]
    #[inline]
    pub fn with_techniques(self, techniques: Techniques) -> Self {
        Self { techniques, ..Self::holding(self.graph, self.game, self.budget) }
    }

    /// The whole graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The limits on its searches.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Works under `budget` from now on, and keeps all that it has learnt.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = Held::owned(budget);
    }

    /// Moves the deadline to `timeout` from now, whether or not it has passed.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.set_budget(self.budget().clone().with_timeout(timeout));
    }

    /// The number of rounds under best play.
    pub fn value(&mut self) -> Result<usize, Unfinished> {
        self.value_of(self.graph.vertices()).or_else(|Unfinished(bounds)| bounds.exact().ok_or(Unfinished(bounds)))
    }

    /// The number of rounds still to come in a position.
    pub fn value_of(&mut self, remaining: VertexSet) -> Result<usize, Unfinished> {
        if let Some(value) = instant_value(&self.graph, &self.game, self.techniques, &remaining) {
            return Ok(value);
        }
        let value = if self.is_packing_game() {
            self.pack(remaining, Aim::Number).exact()
        } else {
            let known = self.by_perfection(remaining);
            known.and_then(Bounds::exact).or_else(|| {
                self.search(|engine, budget| {
                    known.into_iter().for_each(|known| engine.assume(&remaining, known));
                    engine.value(&remaining, budget)
                })
            })
        };
        value.ok_or_else(|| self.unfinished())
    }

    /// Whether a position lasts at least `rounds` rounds. This is often far cheaper than its value.
    pub fn lasts(&mut self, remaining: VertexSet, rounds: usize) -> Result<bool, Unfinished> {
        if let Some(value) = instant_value(&self.graph, &self.game, self.techniques, &remaining) {
            return Ok(value >= rounds);
        }
        let lasts = if self.is_packing_game() {
            self.pack(remaining, Aim::Reach(rounds)).reaches(rounds)
        } else {
            let known = self.by_perfection(remaining).and_then(|known| known.reaches(rounds));
            known.or_else(|| self.search(|engine, budget| engine.lasts(&remaining, rounds, budget)))
        };
        lasts.ok_or_else(|| self.unfinished())
    }

    /// What theorems and the searches so far prove about the value. It makes no new search of the game.
    pub fn bounds(&mut self) -> Bounds {
        let all = self.graph.vertices();
        if let Some(value) = instant_value(&self.graph, &self.game, self.techniques, &all) {
            return Bounds::exactly(value);
        }
        if let Some((_, bounds)) = self.learnt.packed.filter(|&(position, _)| position == all) {
            return bounds;
        }
        let by_theorems = self.learnt.by_theorems.unwrap_or_else(|| {
            self.by_component(Aim::Number).into_iter().fold(Bounds::exactly(0), |sum, (_, bounds)| sum + bounds)
        });
        self.learnt.by_theorems = Some(by_theorems);
        let by_search = self.learnt.engine.as_mut().map(|engine| engine.bounds());
        by_search.into_iter().chain(self.by_perfection(all)).fold(by_theorems, Bounds::intersect)
    }

    /// Whether best play removes every vertex.
    pub fn is_perfect(&mut self) -> Result<bool, Unfinished> {
        self.game.perfect_rounds(self.graph.order()).map_or(Ok(false), |all| self.lasts(self.graph.vertices(), all))
    }

    fn search<T>(&mut self, question: impl FnOnce(&mut dyn Engine, &Budget) -> Option<T>) -> Option<T> {
        if self.graph.order() > MOST_ORDER_AFTER_DEADLINE && self.budget.is_spent() {
            return None;
        }
        if self.learnt.engine.is_none() {
            let mut engine = engine(&self.graph, &self.game, self.techniques);
            if self.graph.order() >= LEAST_ORDER_FOR_THEOREMS {
                for (component, bounds) in self.by_component(Aim::Estimate) {
                    engine.assume(&component, bounds);
                }
            }
            self.learnt.engine = Some(engine);
        }
        question(self.learnt.engine.as_deref_mut()?, &self.budget)
    }

    #[cold]
    fn unfinished(&mut self) -> Unfinished {
        Unfinished(self.bounds())
    }
}
