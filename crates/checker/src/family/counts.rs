//! Bounds on a clique of cells, where a position is only how many copies of the cell are left in each state.
//!
//! A copy's *state* is the set of its linked vertices that remain, as a bit mask. Its leaves need no mention: a round
//! that takes a leaf takes its neighbour, and a leaf without its neighbour is out of play.

use std::collections::BTreeSet;

use foldhash::HashMap;
use matcher_graph::Bits;
use serde::{Deserialize, Serialize};

use super::{Construction, Layout};
use crate::rules::Pattern;
use crate::strip::require;
use crate::{Formula, Initiator, Rejection, Side};

/// A bound on the value of every position of a clique of cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountTable {
    /// The direction of the bound.
    pub side: Side,
    /// The count from which the table repeats.
    pub threshold: u8,
    /// The number of copies with which it repeats.
    pub period: u8,
    /// For each state, what one more period of its copies adds.
    pub gains: Vec<i16>,
    /// The bound for each position with counts under `threshold + period`, in lexicographic order.
    pub bounds: Vec<i16>,
}

impl CountTable {
    /// The place of a position in `bounds`, and what its whole periods add.
    pub fn locate(&self, counts: &[usize]) -> (usize, i64) {
        let (threshold, period) = (usize::from(self.threshold), usize::from(self.period));
        counts.iter().zip(&self.gains).fold((0, 0), |(index, added), (&count, &gain)| {
            let periods = count.saturating_sub(threshold) / period;
            (index * (threshold + period) + count - periods * period, added + periods as i64 * i64::from(gain))
        })
    }

    /// The bound that the table claims for a position.
    pub fn at(&self, counts: &[usize]) -> i64 {
        let (index, added) = self.locate(counts);
        i64::from(self.bounds[index]) + added
    }

    /// Checks that one round keeps every claim, and returns the claim for m whole copies.
    pub(super) fn check(&self, game: &CountGame) -> Result<Option<Formula>, Rejection> {
        let (threshold, period) = (usize::from(self.threshold), usize::from(self.period));
        require(threshold <= 16 && (1..=16).contains(&period), "threshold must be 0 to 16, and period 1 to 16")?;
        let is_full =
            self.gains.len() == game.states && self.bounds.len() == game.positions(threshold + period).count();
        require(is_full, "counts need a gain for each state, and a bound for each position under threshold + period")?;
        // From this count on, a period more changes no move, and adds its gain to the claims before and after each.
        let regular = threshold + game.order;
        for counts in game.positions(regular + period) {
            let holds = match game.round(&counts, |left| self.at(left)) {
                Some(rounds) => self.side.implies(rounds, self.at(&counts)),
                // A finished game gains nothing from more periods, so neither may its claim.
                None => {
                    let lags = |(&count, &gain): (&usize, &i16)| count < regular || self.side.implies(0, gain.into());
                    self.side.implies(0, self.at(&counts)) && counts.iter().zip(&self.gains).all(lags)
                }
            };
            if !holds {
                return Err(Rejection::CountsNotProved(counts));
            }
        }
        Ok(Formula::from_fn(1, threshold, period, |m| self.at(&game.member(m))))
    }
}

/// One game on a clique of cells. A position is the number of copies in each of the states 1, 2, ….
pub struct CountGame {
    /// The number of states. The last is a whole copy.
    pub states: usize,
    /// The order of the pattern, and so the most copies that one round meets.
    pub order: usize,
    initiator: Initiator,
    /// For each position with no count over `order`, each opening's replies, as changes to the counts.
    moves: HashMap<Vec<usize>, BTreeSet<BTreeSet<Vec<isize>>>>,
}

impl CountGame {
    /// Lists the moves, on the graphs themselves.
    pub fn new(family: &Construction, game: &str, initiator: Initiator) -> Result<Self, Rejection> {
        require(family.layout == Layout::Clique, "counts are for cliques of cells")?;
        let pattern = Pattern::read(game)?;
        let (states, order, width) = ((1 << family.links.len()) - 1, pattern.order(), family.cell.order());
        require(states * order <= 15, "on this family, counts are for patterns of up to 5 vertices")?;
        let mut game = Self { states, order, initiator, moves: HashMap::default() };
        let graph = family.build(states * order);
        for counts in game.positions(order + 1) {
            let copies = (1..).zip(&counts).flat_map(|(state, &count)| std::iter::repeat_n(state, count));
            let copies: Vec<usize> = copies.collect();
            let remains = |state: usize, vertex| vertex >= family.links.len() || state >> vertex & 1 == 1;
            let position: Bits<1> =
                (0..copies.len() * width).filter(|v| remains(copies[v / width], v % width)).collect();
            let change = |reply: Bits<1>| {
                let mut change = vec![0; states + 1];
                for (copy, &state) in copies.iter().enumerate() {
                    change[state] -= 1;
                    change[state & !(reply.0[0] >> (copy * width)) as usize] += 1;
                }
                change.split_off(1)
            };
            let replies = |opening| pattern.replies(&graph, position, opening).into_iter().map(change).collect();
            // Copies in one state are alike, so the first of them shows every opening.
            let openings = position.iter().filter(|v| !copies[..v / width].contains(&copies[v / width]));
            game.moves
                .insert(counts, openings.map(replies).filter(|replies: &BTreeSet<_>| !replies.is_empty()).collect());
        }
        Ok(game)
    }

    /// The position with m whole copies.
    pub fn member(&self, m: usize) -> Vec<usize> {
        (1..=self.states).map(|state| if state == self.states { m } else { 0 }).collect()
    }

    /// The positions with every count under `end`, in lexicographic order.
    pub fn positions(&self, end: usize) -> impl Iterator<Item = Vec<usize>> + use<> {
        let states = self.states as u32;
        (0..end.pow(states)).map(move |index| (0..states).rev().map(|place| index / end.pow(place) % end).collect())
    }

    /// One round of best play, with what it leaves scored by `rest`; `None` if there is no opening.
    pub fn round(&self, counts: &[usize], mut rest: impl FnMut(&[usize]) -> i64) -> Option<i64> {
        let sign = if self.initiator == Initiator::Max { 1 } else { -1 };
        let mut after = |change: &Vec<isize>| {
            let left: Vec<_> = counts.iter().zip(change).map(|(count, &by)| count.strict_add_signed(by)).collect();
            sign * (1 + rest(&left))
        };
        let openings = &self.moves[&counts.iter().map(|&count| count.min(self.order)).collect::<Vec<_>>()];
        openings.iter().filter_map(|replies| replies.iter().map(&mut after).min()).max().map(|best| sign * best)
    }
}
