//! The values of the variables on one graph.

use std::ops::{Deref, DerefMut};

use matcher_core::{Bounds, Budget, Facts, Game, Player, Unfinished};
use matcher_graph::{Graph, with_width};

use crate::deletion::{is_edge_critical, is_vertex_critical};
use crate::variable::Source;
use crate::{Number, Variable};

/// The [`Facts`] of one graph, as expressions see them.
pub struct Scope<'a> {
    facts: Facts<'a>,
    pub(crate) divided_by_zero: bool,
}

impl<'a> Scope<'a> {
    /// Nothing known yet.
    #[inline]
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self { facts: Facts::new(graph, budget), divided_by_zero: false }
    }

    /// A variable, with `game` in play. True is 1 and false is 0.
    pub fn get(&mut self, variable: Variable, game: &Game) -> Result<usize, Unfinished> {
        match variable.source() {
            Source::Count(count) => Ok(count(self.graph())),
            Source::Test(test) => Ok(test(self.graph()).into()),
            Source::Packing(pattern) => self.packing(pattern.unwrap_or(&game.pattern)),
            Source::LowerPacking(pattern) => self.smallest_maximal_packing(pattern.unwrap_or(&game.pattern)),
            Source::Value(named) => self.value(named.unwrap_or(game)),
            Source::Perfect => self.is_perfect(game).map(usize::from),
            Source::EdgeCritical => is_edge_critical(self, game).map(usize::from),
            Source::VertexCritical => is_vertex_critical(self, game).map(usize::from),
        }
    }

    /// Whether any expression has divided by zero on this graph.
    pub fn divided_by_zero(&self) -> bool {
        self.divided_by_zero
    }

    /// A game's value, shifted against the initiator by the share of legal openings that are not best.
    ///
    /// The fewer best openings there are, the nearer a graph is to one on which the initiator does worse.
    pub(crate) fn graded(&mut self, game: &Game) -> Result<Number, Unfinished> {
        let (graph, value) = (self.graph(), Number::from(self.value(game)? as i64));
        let best = self.solver(game).best_openings(graph.vertices())?.len();
        let legal = with_width!(graph.order(), W => game.pattern.openings::<W>(graph, graph.vertices().resize()).len());
        let shift = Number::new((legal - best) as i64, legal.max(1) as i64);
        Ok(if game.initiator == Player::Max { value - shift } else { value + shift })
    }

    /// Whether a variable is at least `bound`. For a game not yet solved, this is far cheaper than its value.
    pub(crate) fn reaches(&mut self, variable: Variable, game: &Game, bound: usize) -> Result<bool, Unfinished> {
        // A row needs the value of the game in play anyway.
        if let Source::Value(Some(named)) = variable.source() {
            return self.lasts(named, bound);
        }
        let known = Bounds::from(self.get(variable, game));
        known.reaches(bound).ok_or(Unfinished(known))
    }
}

impl<'a> Deref for Scope<'a> {
    type Target = Facts<'a>;

    #[inline]
    fn deref(&self) -> &Facts<'a> {
        &self.facts
    }
}

impl DerefMut for Scope<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.facts
    }
}
