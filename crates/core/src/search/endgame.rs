//! The last few rounds, played on a bitset of moves.
//!
//! When Minimizer initiates, most of a proof is Maximizer showing that a few more rounds must come. Number the *moves*,
//! each an opening with a reply: a position is then the set of moves left, and playing one is a single AND.
//! The moves of one opening form a field of adjacent bits, so one addition finds the openings that have a move in a set.
//!
//! Two moves are *apart* if no move meets both. A round spoils at most one of any moves that are pairwise apart,
//! so `k` of them guarantee `k` rounds, whoever plays.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;

use super::Worker;
use super::board::Board;
use super::slots::Slots;
use super::toolkit::{fired, threshold};
use crate::cpu::accelerated;
use crate::{Budget, Technique};

const MOST_MOVES: usize = 128;
/// Maximizer's endgame reads no clock, so its copies must be few. They are if they fit in a catalogue.
const MOST_LEN_FOR_MAXIMIZER: usize = 24;
const MOST_LEN_WITH_CATALOGUE: usize = 64;
const MOST_PATTERN_FOR_MAXIMIZER: usize = 5;

impl<const W: usize> Worker<'_, W> {
    /// Whether the plain `piece` lasts at least `rounds` rounds with Minimizer initiating, if it suits the endgame.
    ///
    /// That has no table, so it must be short, and it finds moves apart only where there are vertices to spare.
    #[inline(always)]
    pub(super) fn lasts_in_endgame(&mut self, piece: Bits<W>, rounds: usize) -> Option<bool> {
        let pays = (2..=4).contains(&rounds) && 5 * piece.len() >= threshold(7) * rounds * self.board.copy_len;
        if !pays || !self.tools.uses(Technique::Endgame) {
            return None;
        }
        let lasts = self.own.endgame.get_or_insert_default().lasts(self.board, self.pass.budget, piece, rounds);
        self.own.effort.charge(piece.len() << rounds >> 4);
        lasts.inspect(|_| fired(Technique::Endgame))
    }

    /// The same with Maximizer initiating, for a pattern that has no table of small graphs, and up to two rounds.
    ///
    /// One copy shows that a second round follows every reply that misses it.
    #[inline(always)]
    pub(super) fn lasts_for_maximizer(&mut self, piece: Bits<W>, rounds: usize) -> Option<bool> {
        let board = self.board;
        let most_len = if self.tools.catalogue.is_some() { MOST_LEN_WITH_CATALOGUE } else { MOST_LEN_FOR_MAXIMIZER };
        let pays = board.is_general() && (1..=2).contains(&rounds) && piece.len() <= most_len;
        if !pays || board.copy_len > MOST_PATTERN_FOR_MAXIMIZER || !self.tools.uses(Technique::Endgame) {
            return None;
        }
        fired(Technique::Endgame);
        let Some(mut spare) = board.find_copy(piece).filter(|_| rounds == 2) else {
            return Some(rounds == 1 && board.find_copy(piece).is_some());
        };
        let mut untried = piece;
        while !untried.is_empty() {
            let (opening, mut is_legal) = (board.loneliest(untried, piece), false);
            untried.remove(opening);
            let last = board.shape.for_each_copy(
                |vertex| board.neighbours(vertex),
                piece,
                opening,
                #[inline(always)]
                |copy| {
                    is_legal = true;
                    if spare.intersects(copy) {
                        spare = board.find_copy(piece - copy).map_or(Break(copy), Continue)?;
                    }
                    Continue(())
                },
            );
            match last {
                Break(copy) => untried -= board.roots_of(copy),
                Continue(()) if is_legal => return Some(true),
                Continue(()) => {}
            }
        }
        Some(false)
    }
}

/// Space for the endgame's tables, kept between pieces so that it need not be cleared.
#[derive(Default)]
pub(super) struct Endgame<const W: usize> {
    copies: Slots<Bits<W>, 2>,
    narrow: Tables<1, W>,
    wide: Tables<2, W>,
}

/// Sets of moves are `Bits<M>`.
#[derive(Default)]
struct Tables<const M: usize, const W: usize> {
    /// For each vertex, the moves that take it, and the moves that meet one of those.
    taking: Slots<Bits<M>, W>,
    around: Slots<Bits<M>, W>,
    /// For each move, those that share a vertex with it, and those that are not apart from it.
    meeting: Slots<Bits<M>, M>,
    near: Slots<Bits<M>, M>,
    /// For the last move of each opening, all the moves of that opening.
    fields: Slots<Bits<M>, M>,
    /// The last move of each opening.
    ends: Bits<M>,
    /// The latest pairs of moves found apart, and the moves that spoil each pair.
    pairs: [Bits<M>; 8],
    pair_spoilers: [Bits<M>; 8],
    next_pair: usize,
}

impl<const W: usize> Endgame<W> {
    /// `None` if `piece` has too many moves.
    fn lasts(&mut self, board: &Board<W>, budget: &Budget, piece: Bits<W>, rounds: usize) -> Option<bool> {
        accelerated(
            #[inline(always)]
            || {
                let (mut count, mut ends) = (0, 0_u128);
                for opening in piece {
                    let listing = board.for_each_copy(
                        piece,
                        opening,
                        budget,
                        #[inline(always)]
                        |copy| {
                            self.copies[count] = copy;
                            count += 1;
                            if count <= MOST_MOVES { Continue(()) } else { Break(()) }
                        },
                    );
                    listing.continue_value()?;
                    ends |= u128::from(count > 0) << (count.wrapping_sub(1) % MOST_MOVES);
                }
                let ends = Bits([ends as u64, (ends >> 64) as u64]);
                Some(if count <= 64 {
                    self.narrow.solve(piece, &self.copies, ends.resize(), rounds)
                } else {
                    self.wide.solve(piece, &self.copies, ends, rounds)
                })
            },
        )
    }
}

impl<const M: usize, const W: usize> Tables<M, W> {
    #[inline(always)]
    fn solve(&mut self, piece: Bits<W>, copies: &Slots<Bits<W>, 2>, ends: Bits<M>, rounds: usize) -> bool {
        let count = ends.last().map_or(0, |last| last + 1);
        for vertex in piece {
            (self.taking[vertex], self.around[vertex]) = (Bits::EMPTY, Bits::EMPTY);
        }
        for index in 0..count {
            for vertex in copies[index] {
                self.taking[vertex].insert(index);
            }
        }
        for index in 0..count {
            self.meeting[index] = union(&self.taking, copies[index]);
            for vertex in copies[index] {
                self.around[vertex] |= self.meeting[index];
            }
        }
        for index in 0..count {
            self.near[index] = union(&self.around, copies[index]);
        }
        let mut earlier = Bits::EMPTY;
        for last in ends {
            self.fields[last] = Bits::below(last + 1) - earlier;
            earlier |= self.fields[last];
        }
        (self.ends, self.pair_spoilers) = (ends, [earlier; 8]);
        match rounds {
            ..=2 => self.lasts_two(earlier),
            3 => self.lasts_three(earlier),
            _ => self.lasts_four(earlier),
        }
    }

    /// The openings with a move in `moves`, each as the last bit of its field, into which any other bit carries.
    #[inline(always)]
    fn openings(&self, moves: Bits<M>) -> Bits<M> {
        let (mut sum, mut carry) = (moves - self.ends, false);
        for word in 0..M {
            (sum.0[word], carry) = sum.0[word].carrying_add(!self.ends.0[word], carry);
        }
        (sum | moves) & self.ends
    }

    /// Looks for `count` moves in `left` that are pairwise apart, and returns them with every move that meets one.
    #[inline(always)]
    fn apart(&self, mut left: Bits<M>, count: usize) -> Option<(Bits<M>, Bits<M>)> {
        let (mut moves, mut spoilers) = (Bits::EMPTY, Bits::EMPTY);
        for turn in 0..count {
            let chosen = if turn % 2 == 0 { left.first()? } else { left.last()? };
            moves.insert(chosen);
            spoilers |= self.meeting[chosen];
            left -= self.near[chosen];
        }
        Some((moves, spoilers))
    }

    /// Whether every opening has a move that is `good`, or after which `rounds - 1` more must come, as `then` decides.
    #[inline(always)]
    fn lasts(
        &mut self,
        left: Bits<M>,
        rounds: usize,
        good: Bits<M>,
        then: impl Fn(&mut Self, Bits<M>) -> bool,
    ) -> bool {
        let mut unanswered = self.openings(left) - self.openings(good & left);
        while let Some(opening) = unanswered.pop_first() {
            let mut untried = self.fields[opening] & left;
            loop {
                let mut best = 0;
                for index in untried {
                    best = best.max((left - self.meeting[index]).len() << 8 | index);
                }
                let (index, after) = (best % 256, left - self.meeting[best % 256]);
                // Moves that prove this one good do the same for every other that spares them.
                if let Some((moves, spoilers)) = self.apart(after, rounds - 1) {
                    unanswered -= self.openings(left - spoilers);
                    if rounds == 3 {
                        (self.pairs[self.next_pair % 8], self.pair_spoilers[self.next_pair % 8]) = (moves, spoilers);
                        self.next_pair += 1;
                    }
                    break;
                }
                if then(self, after) {
                    break;
                }
                untried.remove(index);
                if untried.is_empty() {
                    return false;
                }
            }
        }
        !left.is_empty()
    }

    #[inline(always)]
    fn lasts_two(&mut self, left: Bits<M>) -> bool {
        self.lasts(left, 2, Bits::EMPTY, |_, _| false)
    }

    #[inline(always)]
    fn lasts_three(&mut self, left: Bits<M>) -> bool {
        let mut good = Bits::EMPTY;
        for (&moves, &spoilers) in self.pairs.iter().zip(&self.pair_spoilers) {
            good |= std::hint::select_unpredictable(moves.is_subset(left), left - spoilers, Bits::EMPTY);
        }
        self.lasts(
            left,
            3,
            good,
            #[inline(always)]
            |game, after| game.lasts_two(after),
        )
    }

    #[inline(always)]
    fn lasts_four(&mut self, left: Bits<M>) -> bool {
        self.lasts(
            left,
            4,
            Bits::EMPTY,
            #[inline(always)]
            |game, after| game.lasts_three(after),
        )
    }
}

#[inline(always)]
fn union<const M: usize, const W: usize>(sets: &Slots<Bits<M>, W>, vertices: Bits<W>) -> Bits<M> {
    let mut union = Bits::EMPTY;
    for vertex in vertices {
        union |= sets[vertex];
    }
    union
}
