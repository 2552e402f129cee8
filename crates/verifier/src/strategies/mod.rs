//! The strategies in the paper's proofs, played against every move of the opponent.

mod grids;
mod harness;
mod mops;
mod packings;
mod rooks;
mod situation;
mod table;
mod trees;

pub use harness::{Exchange, Failure, Trial};
use matcher_core::{Named, Player, Unfinished};
use matcher_graph::VertexSet;
pub use situation::Situation;
pub use table::STRATEGIES;

use crate::{Case, Finding, Property, Term, Test, Verdict};

/// The moves that a strategy permits. Where it leaves a choice, every choice must work.
#[derive(Clone, Copy)]
pub enum Moves {
    /// The initiator's openings.
    Open(fn(&Situation) -> Vec<usize>),
    /// The responder's copies, given the opening.
    Reply(fn(&Situation, usize) -> Vec<VertexSet>),
}

/// What a strategy promises.
#[derive(Clone, Copy)]
pub enum Goal {
    /// At least this many rounds if it is Maximizer's, and at most this many if it is Minimizer's.
    Rounds(Term),
    /// Some vertex is never taken. Play stops once a round leaves a component whose order 3 does not divide.
    Spoil,
}

/// A known failure of a strategy as the paper words it.
#[derive(Clone, Copy)]
pub struct Gap {
    /// Exactly where it fails.
    pub shows_when: Property,
    /// The repair, in words and as moves.
    pub repair: Option<(&'static str, Moves)>,
}

/// One player's way of playing, and its promise.
#[derive(Clone, Copy)]
pub struct Strategy {
    moves: Moves,
    goal: Goal,
    gap: Option<Gap>,
    follows_a_packing: bool,
    covers: fn(&Situation, usize) -> bool,
    remember: fn(&Situation, usize, VertexSet) -> usize,
    alike: Option<fn(&Situation) -> VertexSet>,
}

impl Strategy {
    /// A strategy that looks only at the position.
    pub const fn new(moves: Moves, goal: Goal) -> Self {
        Self {
            moves,
            goal,
            gap: None,
            follows_a_packing: false,
            covers: |_, _| true,
            remember: |_, _, _| 0,
            alike: None,
        }
    }

    /// The same, known to fail on exactly the graphs where `shows_when` holds.
    pub const fn with_gap(self, shows_when: Property, repair: Option<(&'static str, Moves)>) -> Self {
        Self { gap: Some(Gap { shows_when, repair }), ..self }
    }

    /// The same, with a maximum P3-packing fixed before play.
    pub const fn with_packing(self) -> Self {
        Self { follows_a_packing: true, ..self }
    }

    /// The same, promising nothing against the openings that it does not cover.
    pub const fn against(self, covers: fn(&Situation, usize) -> bool) -> Self {
        Self { covers, ..self }
    }

    /// The same, with [`Situation::memory`] worked out after each round from the opening and the copy.
    pub const fn with_memory(self, remember: fn(&Situation, usize, VertexSet) -> usize) -> Self {
        Self { remember, ..self }
    }

    /// The same, played only once from positions that have the same `alike`, memory and number of rounds. Neither the
    /// game nor the moves may tell such positions apart.
    pub const fn merging(self, alike: fn(&Situation) -> VertexSet) -> Self {
        Self { alike: Some(alike), ..self }
    }

    /// The same, played from every position, if it merges any. The two must fare alike.
    pub fn unmerged(&self) -> Option<Self> {
        self.alike.map(|_| Self { alike: None, ..*self })
    }

    fn player(&self, game: Named) -> Player {
        let initiator = game.game().initiator;
        if let Moves::Open(_) = self.moves { initiator } else { initiator.opponent() }
    }

    /// The promise, as a test on the number of rounds.
    pub fn aim(&self, game: Named) -> Test {
        match (self.goal, self.player(game)) {
            (Goal::Rounds(term), Player::Max) => Test::AtLeast(term),
            (Goal::Rounds(term), Player::Min) => Test::AtMost(term),
            (Goal::Spoil, _) => Test::Imperfect,
        }
    }

    /// The repair of its gap, in words and as a strategy, if one is known.
    pub fn repair(&self) -> Option<(&'static str, Self)> {
        self.gap?.repair.map(|(words, moves)| (words, Self { moves, gap: None, ..*self }))
    }

    pub(crate) fn judge(&self, game: Named, case: &mut Case, finding: &mut Finding) -> Result<(), Unfinished> {
        let Trial { rounds, failure } = self.try_on(game, case)?;
        finding.rounds = rounds;
        match (&failure, self.gap.map_or(Ok(false), |gap| gap.shows_when.holds(case))?) {
            (Some(failure), false) => finding.raise(Verdict::Refuted, format!("an unlisted failure: {failure}")),
            (None, true) => finding.raise(Verdict::Refuted, "the listed gap no longer shows"),
            _ => {}
        }
        let mut repaired = "no repair is known".to_owned();
        if let Some((words, repair)) = self.repair() {
            if let Some(failure) = repair.try_on(game, case)?.failure {
                finding.raise(Verdict::Refuted, format!("the repair fails: {failure}"));
            }
            repaired = format!("the repair passes: {words}");
        }
        failure.into_iter().for_each(|failure| finding.raise(Verdict::Gap, format!("{failure}; {repaired}")));
        Ok(())
    }
}
