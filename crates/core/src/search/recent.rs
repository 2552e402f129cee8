//! What a thread has learnt from the graphs before this one.
//!
//! Neighbours in a sweep differ in a few edges, so they break into the same pieces, with their vertices in the same order.
//! The key is the game and every edge of the piece, so it is exact.

use std::cell::Cell;

use matcher_graph::Bits;

use super::score::Range;
use super::table::Key;
use super::{Search, Technique};
use crate::small::edge_bits;

/// Shorter pieces are in the table of small graphs, and the edges of longer ones do not fit in a key.
const LENS: std::ops::RangeInclusive<usize> = 8..=16;
const EDGE_BITS: usize = 120;
/// A longer search is not typical of a sweep, and has its own table.
const MOST_STEPS: u64 = 256;
const SLOTS: usize = 1 << 13;

type Slot = Cell<Option<(Key, Range)>>;

thread_local! {
    static RECENT: Box<[Slot]> = vec![Cell::new(None); SLOTS].into();
}

impl<const W: usize> Search<'_, W> {
    /// The key of `piece`, if other graphs are likely to have it too.
    #[inline(always)]
    pub(super) fn recent_key(&self, piece: Bits<W>) -> Option<Key> {
        let board = self.board;
        let wanted = board.uses(Technique::RecentPieces)
            && self.own.steps < MOST_STEPS
            && LENS.contains(&piece.len())
            && piece.len() < board.order
            && !piece.intersects(self.exposed);
        let game = board.built_in.filter(|_| wanted)?;
        Some(Key::of_bits(edge_bits(|vertex| board.neighbours(vertex), piece) | (game as u128) << EDGE_BITS))
    }
}

#[inline(always)]
pub(super) fn recall(key: Key) -> Option<Range> {
    RECENT.with(|slots| slots[slot(key)].get()).filter(|&(held, _)| held == key).map(|(_, range)| range)
}

#[inline(always)]
pub(super) fn remember(key: Key, range: Range) {
    RECENT.with(|slots| slots[slot(key)].set(Some((key, range))));
}

#[inline(always)]
fn slot(key: Key) -> usize {
    (key.scatter() >> 32) as usize % SLOTS
}
