//! The questions that the search answers: values, best openings and best lines.

use matcher_graph::{Graph, VertexSet, with_width};

use crate::search::Search;
use crate::{Bounds, Budget, Game, Player, Round, Unfinished};

/// Solves one game on one graph, and remembers what it has learnt from one question to the next.
///
/// A position is the set of vertices that remain.
pub struct Solver<'a> {
    graph: &'a Graph,
    game: &'a Game,
    budget: &'a Budget,
    search: Box<dyn FnMut(VertexSet) -> Option<usize> + Send + 'a>,
}

impl<'a> Solver<'a> {
    /// A solver that has done no work yet.
    pub fn new(graph: &'a Graph, game: &'a Game, budget: &'a Budget) -> Self {
        let search: Box<dyn FnMut(VertexSet) -> Option<usize> + Send> = with_width!(graph.order(), W => {
            let mut search = Search::<W> { graph, game, budget, known: Default::default() };
            Box::new(move |remaining| search.value(remaining.resize()))
        });
        Self { graph, game, budget, search }
    }

    /// The number of rounds under best play.
    pub fn value(&mut self) -> Result<usize, Unfinished> {
        self.value_of(self.graph.vertices())
    }

    /// The number of rounds still to come in a position.
    pub fn value_of(&mut self, remaining: VertexSet) -> Result<usize, Unfinished> {
        let bounds = Bounds { lower: 0, upper: remaining.len() / self.game.pattern.order() };
        self.budget.report(bounds);
        (self.search)(remaining).ok_or(Unfinished(bounds))
    }

    /// Whether a position lasts at least `rounds` rounds. This is often far cheaper than its value.
    pub fn lasts(&mut self, remaining: VertexSet, rounds: usize) -> Result<bool, Unfinished> {
        Ok(self.value_of(remaining)? >= rounds)
    }

    /// Whether best play removes every vertex.
    pub fn is_perfect(&mut self) -> Result<bool, Unfinished> {
        let (order, step) = (self.graph.order(), self.game.pattern.order());
        Ok(order % step == 0 && self.lasts(self.graph.vertices(), order / step)?)
    }

    /// The rounds still to come, this one included, once the initiator has picked `opening`; `None` if it is illegal.
    pub fn opening_value(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<usize>, Unfinished> {
        let replies = self.game.pattern.replies(self.graph, remaining, opening).into_iter();
        let values = replies.map(|copy| Ok(1 + self.value_of(remaining - copy)?)).collect::<Result<Vec<_>, _>>()?;
        Ok(if self.game.initiator == Player::Max { values.into_iter().min() } else { values.into_iter().max() })
    }

    /// The openings that achieve the value of a position, in increasing order.
    pub fn best_openings(&mut self, remaining: VertexSet) -> Result<Vec<usize>, Unfinished> {
        let value = self.value_of(remaining)?;
        let mut best = Vec::new();
        for opening in remaining {
            if self.opening_value(remaining, opening)? == Some(value) {
                best.push(opening);
            }
        }
        Ok(best)
    }

    /// The lowest-numbered best reply to `opening`; `None` if the opening is illegal.
    pub fn best_reply(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<VertexSet>, Unfinished> {
        let value = self.opening_value(remaining, opening)?;
        for copy in self.game.pattern.replies(self.graph, remaining, opening) {
            if Some(1 + self.value_of(remaining - copy)?) == value {
                return Ok(Some(copy));
            }
        }
        Ok(None)
    }

    /// The next round of best play, in which each player takes the lowest-numbered best move; `None` if the game is over.
    pub fn best_round(&mut self, remaining: VertexSet) -> Result<Option<Round>, Unfinished> {
        let Some(&opening) = self.best_openings(remaining)?.first() else { return Ok(None) };
        Ok(self.best_reply(remaining, opening)?.map(|copy| Round { opening, copy: copy.iter().collect() }))
    }

    /// A whole game of best play, round by round.
    pub fn best_line(&mut self) -> Result<Vec<Round>, Unfinished> {
        let (mut remaining, mut line) = (self.graph.vertices(), Vec::new());
        while let Some(round) = self.best_round(remaining)? {
            remaining -= round.copy.iter().copied().collect();
            line.push(round);
        }
        Ok(line)
    }
}
