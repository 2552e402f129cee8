//! What a thread has learnt from the graphs before this one.
//!
//! Neighbours in a sweep differ in a few edges, so they break into the same pieces, with their vertices in the same order.
//! The key is the game and every edge of the piece, so it is exact.

use std::cell::Cell;

use matcher_graph::Bits;

use super::Worker;
use super::score::Range;
use super::table::Key;
use super::toolkit::fired;
use crate::small::edge_bits;
use crate::{Game, Technique, Techniques};

/// Shorter pieces are in the table of small graphs, and the edges of longer ones do not fit in a key.
const LENS: std::ops::RangeInclusive<usize> = 8..=16;
const EDGE_BITS: usize = 120;
/// A longer search is not typical of a sweep, and has its own table.
const MOST_STEPS: usize = 2048;
const SLOTS: usize = 1 << 13;

type Slot = Cell<Option<(Entry, Range)>>;

thread_local! {
    static RECENT: Box<[Slot]> = vec![Cell::new(None); SLOTS].into();
}

pub(super) struct Recent {
    game: usize,
    techniques: Techniques,
}

impl Recent {
    /// Only the games on K2 and P3 have a number to put in the key.
    pub(super) fn new(game: &Game, techniques: Techniques) -> Option<Self> {
        Some(Self { game: game.built_in()?, techniques })
    }
}

/// A piece and a game, with the techniques in use, so that one that is switched off has no part in a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry(Key, Techniques);

impl Entry {
    #[inline(always)]
    pub(super) fn recall(self) -> Option<Range> {
        let (_, range) = RECENT.with(|slots| slots[self.slot()].get()).filter(|&(held, _)| held == self)?;
        fired(Technique::RecentPieces);
        Some(range)
    }

    #[inline(always)]
    pub(super) fn remember(self, range: Range) {
        RECENT.with(|slots| slots[self.slot()].set(Some((self, range))));
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.0.scatter() >> 32) as usize % SLOTS
    }
}

impl<const W: usize> Worker<'_, W> {
    /// The entry for `piece`, if other graphs are likely to have it too.
    #[inline(always)]
    pub(super) fn recent_entry(&self, piece: Bits<W>) -> Option<Entry> {
        let (board, len) = (self.board, piece.len());
        let pays = self.own.effort.steps < MOST_STEPS && LENS.contains(&len) && len < board.order;
        let recent = self.tools.recent.as_ref().filter(|_| pays && self.is_plain(piece))?;
        let edges = edge_bits(|vertex| board.neighbours(vertex), piece);
        Some(Entry(Key::of_bits(edges | (recent.game as u128) << EDGE_BITS), recent.techniques))
    }
}
