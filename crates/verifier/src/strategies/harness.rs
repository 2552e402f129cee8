//! Plays one strategy against every move of the opponent. It never calls the solver.

use std::fmt;

use matcher_core::{Bounds, Budget, Named, Player, Reservation, Unfinished, maximum_packing};
use matcher_graph::VertexSet;
use rustc_hash::FxHashMap;

use super::{Goal, Moves, Situation, Strategy};
use crate::Case;

/// An opening and the copy that answers it.
pub type Exchange = (usize, VertexSet);

/// How a strategy fared against every play of the opponent.
#[derive(Debug, PartialEq, Eq)]
pub struct Trial {
    /// The length of the worst game, or of the game that misses the goal; `None` if play was cut short.
    pub rounds: Option<usize>,
    /// The first line of play that breaks the strategy.
    pub failure: Option<Failure>,
}

/// A line of play that breaks a strategy. It prints as words.
#[derive(Debug, PartialEq, Eq)]
pub struct Failure {
    /// The rounds that were played to their end.
    pub line: Vec<Exchange>,
    /// The next opening, if the strategy has no legal answer to it.
    unanswered: Option<usize>,
    /// What goes wrong then.
    reason: String,
}

impl Failure {
    /// What follows the last whole round, in words.
    pub fn ending(&self) -> String {
        self.unanswered.map_or_else(String::new, |opening| format!("open {opening}; ")) + &self.reason
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.line.iter().try_for_each(|(opening, copy)| write!(f, "open {opening}, take {copy:?}; "))?;
        f.write_str(&self.ending())
    }
}

impl Strategy {
    /// Plays it on one graph, with every choice that it leaves, against every move of the opponent.
    pub fn try_on(&self, game: Named, case: &mut Case) -> Result<Trial, Unfinished> {
        let packed_with = self.packing(game, case)?;
        let target = if let Goal::Rounds(term) = self.goal { Some(term.on(case)?) } else { None };
        let mut referee = Referee {
            strategy: self,
            player: self.player(game),
            target,
            budget: case.budget(),
            line: Vec::new(),
            passed: FxHashMap::default(),
            listed: 0,
            memory: case.budget().reservation(),
        };
        let (rounds, unanswered, reason) = match referee.worst(start(game, case, &packed_with)) {
            Ok(rounds) => return Ok(Trial { rounds: target.and(Some(rounds)), failure: None }),
            Err(Stop::Spent) => return Err(Unfinished(Bounds { lower: 0, upper: case.graph.order() })),
            Err(Stop::Illegal(opening, reason)) => (None, opening, reason),
            Err(Stop::Missed) => {
                let rounds = referee.line.len();
                let instead = target.map_or("with every vertex taken".to_owned(), |target| format!("not {target}"));
                let plural = if rounds == 1 { "" } else { "s" };
                (Some(rounds), None, format!("the game ends after {rounds} round{plural}, {instead}"))
            }
        };
        Ok(Trial { rounds, failure: Some(Failure { line: referee.line, unanswered, reason }) })
    }

    /// One game by this strategy, in which both players make the moves of a `failure` wherever they may.
    pub fn replay(&self, game: Named, case: &Case, failure: Option<&Failure>) -> Result<Vec<Exchange>, Unfinished> {
        fn prefer<T: PartialEq>(moves: Result<Vec<T>, Stop>, wanted: Option<T>) -> Option<T> {
            moves.ok()?.into_iter().min_by_key(|choice| Some(choice) != wanted.as_ref())
        }
        let packed_with = self.packing(game, case)?;
        let mut at = start(game, case, &packed_with);
        let next_round = || {
            let (wanted, copy) = failure.and_then(|failure| failure.line.get(at.rounds())).copied().unzip();
            let opening = prefer(self.openings(&at, at.openings()), wanted.or_else(|| failure?.unanswered))?;
            let copy = prefer(self.replies(&at, opening), copy)?;
            at = self.after(at, (opening, copy));
            Some((opening, copy))
        };
        Ok(std::iter::from_fn(next_round).collect())
    }

    fn packing(&self, game: Named, case: &Case) -> Result<Vec<VertexSet>, Unfinished> {
        if !self.follows_a_packing {
            return Ok(Vec::new());
        }
        let mut packed_with = vec![VertexSet::EMPTY; case.graph.order()];
        for copy in maximum_packing(case.graph, &game.game().pattern, case.budget())? {
            let copy = VertexSet::from_iter(copy);
            copy.iter().for_each(|vertex| packed_with[vertex] = copy);
        }
        Ok(packed_with)
    }

    fn after<'a>(&self, at: Situation<'a>, (opening, copy): Exchange) -> Situation<'a> {
        Situation { remaining: at.remaining - copy, memory: (self.remember)(&at, opening, copy), ..at }
    }

    fn openings(&self, at: &Situation, legal: Vec<usize>) -> Result<Vec<usize>, Stop> {
        let Moves::Open(choose) = self.moves else {
            return Ok(legal.into_iter().filter(|&opening| (self.covers)(at, opening)).collect());
        };
        let chosen = choose(at);
        match chosen.iter().find(|opening| !legal.contains(opening)) {
            Some(opening) => Err(Stop::Illegal(None, format!("the strategy opens {opening}, which is illegal"))),
            None if chosen.is_empty() => Err(Stop::Illegal(None, "the strategy names no opening".to_owned())),
            None => Ok(chosen),
        }
    }

    fn replies(&self, at: &Situation, opening: usize) -> Result<Vec<VertexSet>, Stop> {
        let Moves::Reply(choose) = self.moves else { return Ok(at.replies(opening)) };
        let is_legal = |copy: VertexSet| {
            copy.len() == at.pattern.order()
                && copy.is_subset(at.remaining)
                && at.pattern.is_opening(at.graph, copy, opening)
        };
        let chosen = choose(at, opening);
        match chosen.iter().find(|&&copy| !is_legal(copy)) {
            Some(copy) => Err(Stop::Illegal(Some(opening), format!("the strategy takes {copy:?}, which is illegal"))),
            None if chosen.is_empty() => Err(Stop::Illegal(Some(opening), "the strategy names no reply".to_owned())),
            None => Ok(chosen),
        }
    }
}

fn start<'a>(game: Named, case: &Case<'a>, packed_with: &'a [VertexSet]) -> Situation<'a> {
    let (graph, pattern) = (case.graph, &game.game().pattern);
    Situation { graph, m: case.m, pattern, packed_with, remaining: graph.vertices(), memory: 0 }
}

enum Stop {
    /// The strategy has no legal move, perhaps in answer to this opening.
    Illegal(Option<usize>, String),
    Missed,
    /// Time or memory ran out.
    Spent,
}

/// The remaining vertices, the strategy's memory, and the rounds played.
type Key = (VertexSet, usize, usize);

struct Referee<'a> {
    strategy: &'a Strategy,
    player: Player,
    target: Option<usize>,
    budget: &'a Budget,
    /// The rounds that lead to the current position. A failure leaves its line here.
    line: Vec<Exchange>,
    passed: FxHashMap<Key, usize>,
    /// How many replies are listed along the line. On a dense graph one opening has half a million.
    listed: usize,
    memory: Reservation,
}

impl Referee<'_> {
    /// The length of the worst game through a position, provided that every one reaches the goal.
    fn worst(&mut self, at: Situation) -> Result<usize, Stop> {
        if self.budget.is_spent() {
            return Err(Stop::Spent);
        }
        if self.target.is_none() && !self.line.is_empty() && at.spoils(VertexSet::EMPTY) {
            return Ok(0);
        }
        let key = (self.strategy.alike.map_or(at.remaining, |alike| alike(&at)), at.memory, self.line.len());
        if let Some(&rounds) = self.passed.get(&key) {
            return Ok(rounds);
        }
        let legal = at.openings();
        if legal.is_empty() {
            return self.game_over(at);
        }
        let mut worst = if self.player == Player::Max { usize::MAX } else { 0 };
        for opening in self.strategy.openings(&at, legal)? {
            let replies = self.strategy.replies(&at, opening)?;
            self.listed += replies.capacity();
            self.reserve_memory()?;
            for &copy in &replies {
                self.line.push((opening, copy));
                let rounds = self.worst(self.strategy.after(at, (opening, copy)))?;
                self.line.pop();
                worst = if self.player == Player::Max { worst.min(rounds) } else { worst.max(rounds) };
            }
            self.listed -= replies.capacity();
        }
        self.passed.insert(key, worst);
        Ok(worst)
    }

    /// A table that grows is held beside one of twice its size. Only whole mebibytes count, so that small games never
    /// touch the shared budget.
    fn reserve_memory(&mut self) -> Result<(), Stop> {
        let bytes = self.listed * size_of::<VertexSet>() + 3 * self.passed.capacity() * size_of::<(Key, usize)>();
        self.memory.resize(bytes >> 20 << 20).map_err(|_| Stop::Spent)
    }

    fn game_over(&self, at: Situation) -> Result<usize, Stop> {
        let reached = match (self.target, self.player) {
            (Some(target), Player::Max) => at.rounds() >= target,
            (Some(target), Player::Min) => at.rounds() <= target,
            (None, _) => !at.remaining.is_empty(),
        };
        if reached { Ok(at.rounds()) } else { Err(Stop::Missed) }
    }
}
