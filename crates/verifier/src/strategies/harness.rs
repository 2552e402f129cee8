//! Plays one strategy against every move of the opponent. It never calls the solver.

use itertools::Itertools;
use matcher_core::{Bounds, Budget, Player, Unfinished, maximum_packing};
use matcher_graph::VertexSet;
use rustc_hash::FxHashMap;

use super::{Goal, Moves, Position, Strategy};
use crate::{Facts, Named};

/// The table of positions starts afresh at this size, about 40 MB.
const MOST_POSITIONS: usize = 225_000;

pub(super) struct Outcome {
    /// The length of the worst game, or of the game that misses the goal; `None` if play was cut short.
    pub rounds: Option<usize>,
    /// The first line of play that breaks the strategy, in words.
    pub failure: Option<String>,
}

pub(super) fn play(strategy: &Strategy, game: Named, facts: &mut Facts) -> Result<Outcome, Unfinished> {
    let (graph, pattern) = (facts.graph, &game.game().pattern);
    let packing = if strategy.follows_a_packing { maximum_packing(graph, pattern, facts.budget)? } else { Vec::new() };
    let packing = packing.into_iter().map(VertexSet::from_iter).collect_vec();
    let target = if let Goal::Rounds(term) = strategy.goal { Some(term.on(facts)?) } else { None };
    let mut search = Search {
        strategy,
        player: strategy.player(game),
        target,
        budget: facts.budget,
        line: Vec::new(),
        passed: FxHashMap::default(),
    };
    let start = Position { graph, m: facts.m, pattern, packing: &packing, remaining: graph.vertices(), memory: 0 };
    let (rounds, reason) = match search.worst(start) {
        Ok(rounds) => return Ok(Outcome { rounds: target.and(Some(rounds)), failure: None }),
        Err(Stop::OutOfTime) => return Err(Unfinished(Bounds { lower: 0, upper: graph.order() / pattern.order() })),
        Err(Stop::Illegal(reason)) => (None, reason),
        Err(Stop::Missed) => {
            let rounds = search.line.len();
            let instead = target.map_or("with every vertex taken".to_owned(), |target| format!("not {target}"));
            (
                Some(rounds),
                format!("the game ends after {rounds} round{}, {instead}", if rounds == 1 { "" } else { "s" }),
            )
        }
    };
    let line = search.line.iter().map(|&(opening, copy)| format!("open {opening}, take {copy:?}"));
    Ok(Outcome { rounds, failure: Some(line.chain([reason]).join("; ")) })
}

enum Stop {
    Illegal(String),
    Missed,
    OutOfTime,
}

struct Search<'a> {
    strategy: &'a Strategy,
    player: Player,
    target: Option<usize>,
    budget: &'a Budget,
    /// The rounds that lead to the current position. A failure leaves its line here.
    line: Vec<(usize, VertexSet)>,
    passed: FxHashMap<(VertexSet, usize, usize), usize>,
}

impl Search<'_> {
    /// The length of the worst game through a position, provided that every one reaches the goal.
    fn worst(&mut self, at: Position) -> Result<usize, Stop> {
        if self.budget.is_spent() {
            return Err(Stop::OutOfTime);
        }
        if self.target.is_none() && !self.line.is_empty() && at.spoils(VertexSet::EMPTY) {
            return Ok(0);
        }
        let key = ((self.strategy.alike)(&at), at.memory, self.line.len());
        if let Some(&rounds) = self.passed.get(&key) {
            return Ok(rounds);
        }
        let legal = at.openings();
        if legal.is_empty() {
            return self.game_over(at);
        }
        let mut worst = if self.player == Player::Max { usize::MAX } else { 0 };
        for opening in self.openings(&at, legal)? {
            for copy in self.replies(&at, opening)? {
                self.line.push((opening, copy));
                let memory = (self.strategy.remember)(&at, opening, copy);
                let rounds = self.worst(Position { remaining: at.remaining - copy, memory, ..at })?;
                self.line.pop();
                worst = if self.player == Player::Max { worst.min(rounds) } else { worst.max(rounds) };
            }
        }
        if self.passed.len() >= MOST_POSITIONS {
            self.passed.clear();
        }
        self.passed.insert(key, worst);
        Ok(worst)
    }

    fn game_over(&self, at: Position) -> Result<usize, Stop> {
        let reached = match (self.target, self.player) {
            (Some(target), Player::Max) => at.rounds() >= target,
            (Some(target), Player::Min) => at.rounds() <= target,
            (None, _) => !at.remaining.is_empty(),
        };
        if reached { Ok(at.rounds()) } else { Err(Stop::Missed) }
    }

    fn openings(&self, at: &Position, legal: Vec<usize>) -> Result<Vec<usize>, Stop> {
        let Moves::Open(choose) = self.strategy.moves else {
            return Ok(legal.into_iter().filter(|&opening| (self.strategy.covers)(at, opening)).collect());
        };
        let chosen = choose(at);
        match chosen.iter().find(|opening| !legal.contains(opening)) {
            Some(opening) => Err(Stop::Illegal(format!("the strategy opens {opening}, which is illegal"))),
            None if chosen.is_empty() => Err(Stop::Illegal("the strategy names no opening".to_owned())),
            None => Ok(chosen),
        }
    }

    fn replies(&self, at: &Position, opening: usize) -> Result<Vec<VertexSet>, Stop> {
        let legal = at.replies(opening);
        let Moves::Reply(choose) = self.strategy.moves else { return Ok(legal) };
        let chosen = choose(at, opening);
        match chosen.iter().find(|copy| !legal.contains(copy)) {
            Some(copy) => Err(Stop::Illegal(format!("open {opening}; the strategy takes {copy:?}, which is illegal"))),
            None if chosen.is_empty() => Err(Stop::Illegal(format!("open {opening}; the strategy names no reply"))),
            None => Ok(chosen),
        }
    }
}
