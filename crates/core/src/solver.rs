//! The questions that the search answers: values, best openings and best lines.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::{Bits, Graph, MAX_ORDER, VertexSet};

use crate::cpu::accelerated;
use crate::search::{Engine, Twins, engine};
use crate::small::{self, Small};
use crate::{Budget, Game, Player, Round, Technique, Techniques, Unfinished};

/// Solves one game on one graph, and remembers what it has learnt from one question to the next.
///
/// A position is the set of vertices that remain. When the budget runs out, every question fails with the bounds
/// proven on the value of the whole graph.
pub struct Solver<'a> {
    graph: &'a Graph,
    game: &'a Game,
    budget: &'a Budget,
    techniques: Techniques,
    /// These are made when first needed, which for a small graph may be never.
    engine: Option<Box<dyn Engine>>,
    twins: Option<Twins<{ MAX_ORDER / 64 }>>,
}

impl<'a> Solver<'a> {
    /// A solver that has done no work yet.
    pub fn new(graph: &'a Graph, game: &'a Game, budget: &'a Budget) -> Self {
        Self { graph, game, budget, techniques: Techniques::default(), engine: None, twins: None }
    }

    /// Switches a technique off, to check a value without it.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.without(technique), engine: None, ..self }
    }

    /// Uses only these techniques, and forgets what others found.
    #[must_use]
    pub fn with_techniques(self, techniques: Techniques) -> Self {
        Self { techniques, engine: None, ..self }
    }

    /// The number of rounds under best play.
    pub fn value(&mut self) -> Result<usize, Unfinished> {
        self.value_of(self.graph.vertices())
    }

    /// The number of rounds still to come in a position.
    pub fn value_of(&mut self, remaining: VertexSet) -> Result<usize, Unfinished> {
        self.small_value(&remaining).map_or_else(|| self.ask(|engine, budget| engine.value(&remaining, budget)), Ok)
    }

    /// Whether a position lasts at least `rounds` rounds. This is often far cheaper than its value.
    pub fn lasts(&mut self, remaining: VertexSet, rounds: usize) -> Result<bool, Unfinished> {
        let small = self.small_value(&remaining).map(|value| value >= rounds);
        small.map_or_else(|| self.ask(|engine, budget| engine.lasts(&remaining, rounds, budget)), Ok)
    }

    /// Whether best play removes every vertex.
    pub fn is_perfect(&mut self) -> Result<bool, Unfinished> {
        let (order, step) = (self.graph.order(), self.game.pattern.order());
        Ok(order % step == 0 && self.lasts(self.graph.vertices(), order / step)?)
    }

    /// The rounds still to come, this one included, once the initiator has picked `opening`; `None` if it is illegal.
    pub fn opening_value(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<usize>, Unfinished> {
        let Some(mut reply) = self.find_reply(remaining, opening, false, |_, _| Ok(true))? else { return Ok(None) };
        loop {
            let value = 1 + self.value_of(remaining - reply)?;
            match self.reply_better_than(remaining, opening, value)? {
                Some(better) => reply = better,
                None => return Ok(Some(value)),
            }
        }
    }

    /// The openings that achieve the value of a position, in increasing order.
    pub fn best_openings(&mut self, remaining: VertexSet) -> Result<Vec<usize>, Unfinished> {
        let value = self.value_of(remaining)?;
        let best = |opening| self.keeps(remaining, opening, value).map(|keeps| keeps.then_some(opening)).transpose();
        remaining.iter().filter_map(best).collect()
    }

    /// The lowest-numbered best reply to `opening`; `None` if the opening is illegal.
    pub fn best_reply(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<VertexSet>, Unfinished> {
        let Some(value) = self.opening_value(remaining, opening)? else { return Ok(None) };
        self.lowest_reply(remaining, opening, value)
    }

    /// The next round of best play, in which each player takes the lowest-numbered best move; `None` if the game is over.
    pub fn best_round(&mut self, remaining: VertexSet) -> Result<Option<Round>, Unfinished> {
        let value = self.value_of(remaining)?;
        for opening in remaining {
            if self.keeps(remaining, opening, value)? {
                let copy = self.lowest_reply(remaining, opening, value)?;
                return Ok(copy.map(|copy| Round { opening, copy: copy.iter().collect() }));
            }
        }
        Ok(None)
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

    /// Whether `opening` is legal and leaves the responder nothing better than `value`.
    fn keeps(&mut self, remaining: VertexSet, opening: usize, value: usize) -> Result<bool, Unfinished> {
        Ok(self.find_reply(remaining, opening, false, |_, _| Ok(true))?.is_some()
            && self.reply_better_than(remaining, opening, value)?.is_none())
    }

    fn reply_better_than(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        value: usize,
    ) -> Result<Option<VertexSet>, Unfinished> {
        let better = if self.game.initiator == Player::Min { value + 1 } else { value - 1 };
        self.find_reply(remaining, opening, false, |solver, left| solver.pleases_responder(left, better))
    }

    fn lowest_reply(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        value: usize,
    ) -> Result<Option<VertexSet>, Unfinished> {
        self.find_reply(remaining, opening, true, |solver, left| solver.pleases_responder(left, value))
    }

    /// Whether one round and then the position `left` are as good for the responder as `value` rounds.
    fn pleases_responder(&mut self, left: VertexSet, value: usize) -> Result<bool, Unfinished> {
        match self.game.initiator {
            Player::Min => self.lasts(left, value - 1),
            Player::Max => Ok(!self.lasts(left, value)?),
        }
    }

    /// A reply that leaves a `wanted` position: the `lowest`-numbered, or any. There may be too many to list and sort.
    fn find_reply(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        lowest: bool,
        wanted: impl Fn(&mut Self, VertexSet) -> Result<bool, Unfinished>,
    ) -> Result<Option<VertexSet>, Unfinished> {
        let Self { graph, game, budget, techniques, .. } = *self;
        if !remaining.contains(opening) {
            return Ok(None);
        }
        let neighbours = |vertex| graph.neighbourhood(vertex);
        let twins = self.twins.get_or_insert_with(|| Twins::among(neighbours, graph.order(), techniques));
        let within = twins.thin(remaining, game.pattern.order()) | Bits::single(opening);
        let mut found: Option<VertexSet> = None;
        let poll = || if budget.is_spent() { Break(Err(())) } else { Continue(()) };
        let flow = game.pattern.shape.for_each_copy_polling(neighbours, within, opening, poll, |copy| {
            if found.is_none_or(|found| copy.iter().lt(found)) {
                match wanted(self, remaining - copy) {
                    Ok(true) => found = Some(copy),
                    Ok(false) => {}
                    Err(_) => return Break(Err(())),
                }
            }
            if found.is_some() && !lowest { Break(Ok(())) } else { Continue(()) }
        });
        if flow == Break(Err(())) { self.ask(|_, _| None) } else { Ok(found) }
    }

    fn small_value(&self, remaining: &VertexSet) -> Option<usize> {
        let wanted = self.graph.order() <= small::MOST_ORDER && self.techniques.has(Technique::SmallGraphs);
        let small = Small::new(self.game).filter(|_| wanted)?;
        let vertices = remaining.resize::<1>() & Bits::below(self.graph.order());
        Some(accelerated(
            #[inline(always)]
            || small.value(|vertex| self.graph.neighbourhood(vertex), vertices),
        ))
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut dyn Engine, &Budget) -> Option<T>) -> Result<T, Unfinished> {
        let engine = self.engine.get_or_insert_with(|| engine(self.graph, self.game, self.techniques));
        question(engine.as_mut(), self.budget).ok_or_else(|| Unfinished(engine.bounds()))
    }
}
