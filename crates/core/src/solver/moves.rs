//! Best openings, best replies and best lines, all from the values of the positions that they leave.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use matcher_graph::{Bits, VertexSet};
use rustc_hash::FxHashSet;

use super::Solver;
use crate::search::Twins;
use crate::tables::Branches;
use crate::{Player, Round, Unfinished};

/// What the moves of one position have in common.
pub(super) struct Outlook {
    remaining: VertexSet,
    /// The position, less the twins that no reply needs.
    thinned: VertexSet,
    branches: Option<Branches>,
}

impl Solver<'_> {
    /// The legal openings, in increasing order. There are none when the game is over.
    pub fn openings(&mut self, remaining: VertexSet) -> Result<Vec<usize>, Unfinished> {
        self.select(remaining, |solver, opening| Ok(solver.any_reply(remaining, opening)?.map(|_| opening)))
    }

    /// Each legal opening, in increasing order, with its [value](Self::opening_value).
    pub fn opening_values(&mut self, remaining: VertexSet) -> Result<Vec<(usize, usize)>, Unfinished> {
        self.select(remaining, |solver, opening| {
            Ok(solver.opening_value(remaining, opening)?.map(|value| (opening, value)))
        })
    }

    /// The rounds still to come, this one included, once the initiator has picked `opening`; `None` if it is illegal.
    pub fn opening_value(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<usize>, Unfinished> {
        let Some(mut reply) = self.any_reply(remaining, opening)? else { return Ok(None) };
        if self.are_openings_alike() {
            return self.value_of(remaining).map(Some);
        }
        loop {
            let value = self.tabled(remaining, reply).map_or_else(|| self.reply_value(remaining, reply), Ok)?;
            match self.reply_better_than(remaining, opening, value)? {
                Some(better) => reply = better,
                None => return Ok(Some(value)),
            }
        }
    }

    /// The openings that achieve the value of a position, in increasing order.
    pub fn best_openings(&mut self, remaining: VertexSet) -> Result<Vec<usize>, Unfinished> {
        let value = self.value_of(remaining)?;
        self.select(remaining, |solver, opening| Ok(solver.keeps(remaining, opening, value)?.then_some(opening)))
    }

    /// Whether `opening` is legal as the first move, and best play after it removes every vertex.
    pub fn is_winning_opening(&mut self, opening: usize) -> Result<bool, Unfinished> {
        let all = self.graph.vertices();
        let Some(rounds) = self.game.perfect_rounds(all.len()) else { return Ok(false) };
        Ok(match self.game.initiator {
            Player::Max => self.keeps(all, opening, rounds)?,
            Player::Min => self.reply_as_good_as(all, opening, rounds)?.is_some(),
        })
    }

    /// The legal replies to `opening` in lexicographic order, less most of those that only swap twins for earlier ones.
    /// It is unfinished if they do not fit in the budget's memory.
    pub fn replies(&mut self, remaining: VertexSet, opening: usize) -> Result<Vec<VertexSet>, Unfinished> {
        let (mut replies, mut memory) = (FxHashSet::default(), self.budget.reservation());
        let overflow = self.visit_replies(remaining, opening, |_, copy| {
            replies.insert(copy);
            // The set, and the set or list that follows it.
            Ok(if memory.resize(3 * replies.capacity() * size_of::<VertexSet>()).is_ok() {
                Continue(())
            } else {
                Break(())
            })
        })?;
        if overflow.is_some() {
            return Err(self.unfinished());
        }
        Ok(replies.into_iter().sorted_unstable_by(|one, other| one.iter().cmp(*other)).collect())
    }

    /// The rounds still to come, this one included, once the responder has taken the legal reply `copy`.
    pub fn reply_value(&mut self, remaining: VertexSet, copy: VertexSet) -> Result<usize, Unfinished> {
        Ok(1 + self.value_of(remaining - copy)?)
    }

    /// The lowest-numbered best reply to `opening`; `None` if the opening is illegal.
    pub fn best_reply(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<VertexSet>, Unfinished> {
        let Some(value) = self.opening_value(remaining, opening)? else { return Ok(None) };
        self.lowest_reply(remaining, opening, value)
    }

    /// The next round of best play, in which each player takes the lowest-numbered best move; `None` if the game is over.
    pub fn best_round(&mut self, remaining: VertexSet) -> Result<Option<Round>, Unfinished> {
        let value = self.value_of(remaining)?;
        self.round_worth(remaining, value)
    }

    /// A whole game of best play, round by round.
    pub fn best_line(&mut self) -> Result<Vec<Round>, Unfinished> {
        self.best_line_from(self.graph.vertices())
    }

    /// The rest of a game of best play, from a position.
    pub fn best_line_from(&mut self, mut remaining: VertexSet) -> Result<Vec<Round>, Unfinished> {
        let (value, mut line) = (self.value_of(remaining)?, Vec::new());
        while let Some(round) = self.round_worth(remaining, value - line.len())? {
            remaining -= round.copy.iter().copied().collect();
            line.push(round);
        }
        Ok(line)
    }

    fn round_worth(&mut self, remaining: VertexSet, value: usize) -> Result<Option<Round>, Unfinished> {
        for opening in remaining.iter().take_while(|_| value > 0) {
            if self.keeps(remaining, opening, value)? {
                let copy = self.lowest_reply(remaining, opening, value)?;
                return Ok(copy.map(|copy| Round { opening, copy: copy.iter().collect() }));
            }
        }
        Ok(None)
    }

    fn select<T>(
        &mut self,
        remaining: VertexSet,
        mut choose: impl FnMut(&mut Self, usize) -> Result<Option<T>, Unfinished>,
    ) -> Result<Vec<T>, Unfinished> {
        remaining.iter().filter_map(|vertex| choose(self, vertex).transpose()).collect()
    }

    /// Whether `opening` is legal and achieves `value`, which no opening beats.
    fn keeps(&mut self, remaining: VertexSet, opening: usize, value: usize) -> Result<bool, Unfinished> {
        Ok(self.any_reply(remaining, opening)?.is_some()
            && (self.are_openings_alike() || self.reply_better_than(remaining, opening, value)?.is_none()))
    }

    /// No opening outlasts the packing number, so where Minimizer can do no better than that, all are equally good.
    fn are_openings_alike(&mut self) -> bool {
        self.game.initiator == Player::Min && self.is_packing_game()
    }

    fn any_reply(&mut self, remaining: VertexSet, opening: usize) -> Result<Option<VertexSet>, Unfinished> {
        self.visit_replies(remaining, opening, |_, copy| Ok(Break(copy)))
    }

    fn reply_better_than(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        value: usize,
    ) -> Result<Option<VertexSet>, Unfinished> {
        let better = match self.game.initiator {
            Player::Min if (value + 1) * self.game.pattern.order() <= remaining.len() => value + 1,
            Player::Max if value > 1 => value - 1,
            _ => return Ok(None),
        };
        self.reply_as_good_as(remaining, opening, better)
    }

    fn reply_as_good_as(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        value: usize,
    ) -> Result<Option<VertexSet>, Unfinished> {
        self.visit_replies(remaining, opening, |solver, copy| {
            Ok(if solver.pleases_responder(remaining, copy, value)? { Break(copy) } else { Continue(()) })
        })
    }

    /// The lowest-numbered reply that is as good as `value`. There may be too many replies to list and sort.
    fn lowest_reply(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        value: usize,
    ) -> Result<Option<VertexSet>, Unfinished> {
        let mut lowest: Option<VertexSet> = None;
        self.visit_replies(remaining, opening, |solver, copy| {
            if lowest.is_none_or(|lowest| copy.iter().lt(lowest)) && solver.pleases_responder(remaining, copy, value)? {
                lowest = Some(copy);
            }
            Ok(Continue::<()>(()))
        })?;
        Ok(lowest)
    }

    /// Whether taking `copy` is as good for the responder as `value` rounds.
    fn pleases_responder(&mut self, remaining: VertexSet, copy: VertexSet, value: usize) -> Result<bool, Unfinished> {
        let tabled = self.tabled(remaining, copy);
        Ok(match self.game.initiator {
            Player::Min => {
                tabled.map_or_else(|| self.lasts(remaining - copy, value - 1), |worth| Ok(worth >= value))?
            }
            Player::Max => !tabled.map_or_else(|| self.lasts(remaining - copy, value), |worth| Ok(worth > value))?,
        })
    }

    /// The [value of a reply](Self::reply_value) in a forest.
    fn tabled(&mut self, remaining: VertexSet, copy: VertexSet) -> Option<usize> {
        Some(1 + self.outlook(remaining).branches.as_ref()?.value_without(copy))
    }

    fn outlook(&mut self, remaining: VertexSet) -> &Outlook {
        let kept = self.learnt.outlook.take().filter(|outlook| outlook.remaining == remaining);
        let outlook = kept.unwrap_or_else(|| {
            let Self { graph, game, techniques, learnt, .. } = self;
            let find_twins = || Twins::among(|vertex| graph.neighbourhood(vertex), graph.order(), *techniques);
            let thinned =
                learnt.twins.get_or_insert_with(find_twins).thin(remaining & graph.vertices(), game.pattern.order());
            Box::new(Outlook { remaining, thinned, branches: self.branches(remaining) })
        });
        self.learnt.outlook.insert(outlook)
    }

    /// Visits enough replies to `opening` that each of the others is a later twin of one, until `visit` breaks.
    fn visit_replies<B>(
        &mut self,
        remaining: VertexSet,
        opening: usize,
        mut visit: impl FnMut(&mut Self, VertexSet) -> Result<ControlFlow<B>, Unfinished>,
    ) -> Result<Option<B>, Unfinished> {
        let (graph, game, budget) = (self.graph.clone(), self.game.clone(), self.budget.clone());
        if opening >= graph.order() || !remaining.contains(opening) {
            return Ok(None);
        }
        let within = self.outlook(remaining).thinned | Bits::single(opening);
        let mut visit = |copy: VertexSet| match visit(self, copy) {
            Ok(flow) => flow.map_break(Ok),
            Err(unfinished) => Break(Err(unfinished)),
        };
        // A hunt asks this of millions of small graphs, on which wide sets would be most of the work.
        let outcome = if graph.order() <= 64 {
            game.pattern.try_for_each_reply(&graph, within.resize::<1>(), opening, &budget, |copy| visit(copy.resize()))
        } else {
            game.pattern.try_for_each_reply(&graph, within, opening, &budget, visit)
        };
        outcome.map_err(|_| self.unfinished())?.transpose()
    }
}
