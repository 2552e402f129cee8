//! Plays out 64 positions of a dense graph at a time.
//!
//! A dense graph never falls apart and has no small cut, so a proof runs through a good share of all its subsets.
//! A *bundle* is the positions that differ only in which of six *inner* vertices remain, each as one bit of a word:
//!
//! ```text
//! position = | outer vertices: which bundle | inner vertices: which bit |
//! ```
//!
//! The initiator reaches a target just if the game ends with at most so many vertices left over, or at least so many where
//! Minimizer initiates. That *leftover* stays the same from round to round, so a position needs one bit, won or lost, and a
//! reply is a shift and a mask. Moves are tried in one fixed order, which makes lines of play run together, except that a
//! thread puts off those that another has [claimed](super::pass).

mod store;
mod turns;

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;

pub(super) use turns::{Bundles, Usage};

use super::score::Score;
use super::toolkit::fired;
use super::{Halted, OrHalted, Worker};
use crate::Technique;
use crate::cpu::accelerated;
use store::Store;

const INNER: usize = 6;

/// For each set of inner vertices, the positions that hold it; and for each number, those with that many.
const HOLDING: [u64; 64] = POSITIONS.0;
const WITH_LEN: [u64; INNER + 1] = POSITIONS.1;
const POSITIONS: ([u64; 64], [u64; INNER + 1]) = {
    let (mut holding, mut with_len, mut pair) = ([0; 64], [0; INNER + 1], 0_usize);
    while pair < 64 * 64 {
        let (position, set) = (pair / 64, pair % 64);
        holding[set] |= ((position & set == set) as u64) << position;
        with_len[position.count_ones() as usize] |= 1 << position;
        pair += 1;
    }
    (holding, with_len)
};

/// A bundle, part way through being searched.
#[derive(Clone, Copy)]
struct Bundle {
    outer: u64,
    leftover: usize,
    /// The positions that the initiator wins, those that may yet be won, and those in which a move has been seen.
    wins: u64,
    open: u64,
    playable: u64,
}

impl<const W: usize> Worker<'_, W> {
    /// Whether `piece` reaches `target`, if its bundle is known or it is the turn of bundles.
    #[inline(always)]
    pub(super) fn test_bundle(&mut self, piece: Bits<W>, target: Score) -> OrHalted<Option<bool>> {
        let board = self.board;
        let store = self.tools.bundles.as_ref().and_then(|bundles| bundles.store.as_deref());
        let Some(store) = store.filter(|_| W == 1 && self.is_plain(piece)) else { return Ok(None) };
        let position = store.position(piece);
        let leftover = piece.len() - board.copy_len * board.rounds(target);
        let mut wins = store.recall(position >> INNER, leftover);
        if wins.is_none() && self.pass.is_for_bundles {
            fired(Technique::Bundles);
            wins = Some(self.search_bundle(store, position >> INNER, leftover)?);
        }
        Ok(wins.map(|wins| wins >> (position % 64) & 1 == 1))
    }

    /// The positions that the initiator wins, of those whose lengths differ from `leftover` by whole rounds.
    fn search_bundle(&mut self, store: &Store, outer: u64, leftover: usize) -> OrHalted<u64> {
        accelerated(
            #[inline(always)]
            || {
                let (board, outer_len) = (self.board, outer.count_ones() as usize);
                let shortest = (leftover + 64 * board.copy_len - outer_len) % board.copy_len;
                let inner_lens = (shortest..INNER + 1).step_by(board.copy_len);
                let mut bundle = Bundle { outer, leftover, wins: 0, open: 0, playable: 0 };
                for inner_len in inner_lens.clone() {
                    match (board.max_initiates(), outer_len + inner_len) {
                        (true, len) if len <= leftover => bundle.wins |= WITH_LEN[inner_len],
                        (false, len) if len < leftover => {}
                        _ => bundle.open |= WITH_LEN[inner_len],
                    }
                }
                self.try_outer_openings(store, &mut bundle)?;
                // A copy of inner vertices leads to a shorter position of this same bundle, so those go first.
                for inner_len in inner_lens {
                    for opening in (0..INNER).rev() {
                        self.try_opening(store, &mut bundle, opening, WITH_LEN[inner_len] & HOLDING[1 << opening])?;
                    }
                    if !board.max_initiates() {
                        bundle.wins |= bundle.open & WITH_LEN[inner_len] & !bundle.playable;
                    }
                }
                store.remember(outer, leftover, bundle.wins);
                self.own.bundles.searched += 1;
                Ok(bundle.wins)
            },
        )
    }

    #[inline(always)]
    fn try_outer_openings(&mut self, store: &Store, bundle: &mut Bundle) -> OrHalted<()> {
        let all = Bits([bundle.outer << INNER]);
        let (mut untried, mut put_off) = (all, Bits::<1>::EMPTY);
        while bundle.open != 0
            && let Some(opening) = untried.last().or(put_off.last())
        {
            let may_wait = untried != all && !untried.is_empty();
            untried.remove(opening);
            put_off.insert(opening);
            if let Some(_claim) = self.pass.claim(all, opening as u64, all.len(), may_wait) {
                put_off.remove(opening);
                self.try_opening(store, bundle, opening, u64::MAX)?;
            }
        }
        Ok(())
    }

    /// Marks as won the open positions `among` some in which `opening` is legal and every reply leads to a win.
    #[inline(always)]
    fn try_opening(&mut self, store: &Store, bundle: &mut Bundle, opening: usize, among: u64) -> OrHalted<()> {
        let (board, Bundle { outer, leftover, wins, .. }) = (self.board, *bundle);
        let (mut hopeful, mut legal) = (bundle.open & among, 0);
        for may_wait in [true, false] {
            let mut put_off = false;
            if hopeful == 0 {
                break;
            }
            self.step()?;
            let flow = store.for_each_copy(
                &board.shape,
                outer << INNER | 63,
                opening,
                #[inline(always)]
                |copy| {
                    let (rest, holding) = (outer & !(copy >> INNER), HOLDING[copy as usize % 64]);
                    let after = match store.recall(rest, leftover) {
                        Some(after) => after,
                        // The reply stays in this bundle, or is in no position that still matters.
                        None if rest == outer || hopeful & holding == 0 => wins,
                        None => {
                            let len = rest.count_ones() as usize;
                            let Some(_claim) = self.pass.claim(Bits([rest]), 0, len, may_wait && legal != 0) else {
                                put_off = true;
                                return Continue(());
                            };
                            self.search_bundle(store, rest, leftover).map_or(Break(None), Continue)?
                        }
                    };
                    legal |= holding;
                    hopeful &= after << (copy % 64) | !holding;
                    if hopeful == 0 { Break(Some(())) } else { Continue(()) }
                },
            );
            if flow == Break(None) {
                return Err(Halted);
            }
            if !put_off {
                break;
            }
        }
        bundle.playable |= legal;
        bundle.wins |= hopeful & legal;
        bundle.open &= !bundle.wins;
        Ok(())
    }
}
