//! The graph as bundles number it, and the bundles that have been searched.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use matcher_graph::Bits;

use super::INNER;
use crate::budget::Reservation;
use crate::rules::Shape;
use crate::search::board::Board;
use crate::search::slots::Slots;
use crate::search::toolkit::threshold;
use crate::{Budget, cpu};

/// The search is quick on smaller graphs, and the keys of larger ones would not fit in the index and an entry.
pub(super) const ORDERS: RangeInclusive<usize> = INNER + 1 + threshold(9)..=48;
const LEAST_INDEX_BITS: usize = 18;

/// The highest bits of a position are the vertices of least degree, which both players try first.
pub(super) struct Store {
    bits: Slots<usize, 1>,
    /// With the bits reversed, since copies are listed from the lowest bit.
    adjacent: Slots<Bits<1>, 1>,
    /// `| the part of the key that the index lacks: 32 | wins: 32 |`
    entries: Vec<AtomicU64>,
    _memory: Reservation,
}

impl Store {
    /// A larger store than the `old`, with all its bundles, if the number `expected` calls for one and there is the memory.
    pub(super) fn grown<const W: usize>(
        old: Option<&Self>,
        board: &Board<W>,
        budget: &Budget,
        expected: usize,
    ) -> Option<Self> {
        // An entry holds one bundle, and one that is lost is dear, so the store stays nearly empty.
        let index_bits = (expected.max(1).ilog2() as usize + 5).max(LEAST_INDEX_BITS).min(board.order - INNER);
        if old.is_some_and(|old| old.entries.len() >= 1 << index_bits) {
            return None;
        }
        // As much again must be free for the main table.
        let bytes = size_of::<AtomicU64>() << index_bits;
        drop(budget.reserve(2 * bytes, 2 * bytes)?);
        let memory = budget.reserve(bytes, bytes)?;
        let mut entries = bytemuck::try_zeroed_vec(1 << index_bits).ok()?;
        cpu::advise_huge_pages(&mut entries);

        let mut store = Self { bits: Slots::default(), adjacent: Slots::default(), entries, _memory: memory };
        for (outer, leftover, wins) in old.into_iter().flat_map(Self::bundles) {
            store.remember(outer, leftover, wins);
        }
        let mut left = board.vertices();
        while !left.is_empty() {
            let vertex = board.loneliest(left, left);
            left.remove(vertex);
            store.bits[vertex] = left.len();
        }
        for vertex in 0..board.order {
            let neighbours = store.position(board.neighbours(vertex));
            store.adjacent[63 - store.bits[vertex]] = Bits([neighbours.reverse_bits()]);
        }
        Some(store)
    }

    pub(super) fn position<const W: usize>(&self, vertices: Bits<W>) -> u64 {
        vertices.iter().map(|vertex| 1 << self.bits[vertex]).sum()
    }

    /// Calls `each` with the copies within `position`, highest first.
    #[inline(always)]
    pub(super) fn for_each_copy<B>(
        &self,
        shape: &Shape,
        position: u64,
        root: usize,
        mut each: impl FnMut(u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        shape.for_each_copy(
            |vertex| self.adjacent[vertex],
            Bits([position.reverse_bits()]),
            63 - root,
            #[inline(always)]
            |Bits([copy])| each(copy.reverse_bits()),
        )
    }

    /// Bits 32 apart are positions whose lengths differ by one. At most one of the two can arise, so they share a bit.
    #[inline(always)]
    pub(super) fn recall(&self, outer: u64, leftover: usize) -> Option<u64> {
        let (entry, tag) = self.place(outer, leftover);
        let entry = entry.load(Relaxed);
        (entry >> 32 == tag).then_some(entry << 32 | entry & 0xFFFF_FFFF)
    }

    #[inline(always)]
    pub(super) fn remember(&self, outer: u64, leftover: usize, wins: u64) {
        let (entry, tag) = self.place(outer, leftover);
        entry.store(tag << 32 | (wins | wins >> 32) & 0xFFFF_FFFF, Relaxed);
    }

    /// A bundle's entry, and a tag that with the entry's index gives back the whole key.
    #[inline(always)]
    fn place(&self, outer: u64, leftover: usize) -> (&AtomicU64, u64) {
        let tag = outer >> self.entries.len().trailing_zeros() << 6 | (leftover as u64 + 1);
        (&self.entries[self.scramble(outer, tag) as usize], tag)
    }

    /// Turns the low bits of a key into an index, or back. Bundles that differ little lie close, and share cache lines.
    #[inline(always)]
    fn scramble(&self, bits: u64, tag: u64) -> u64 {
        (bits ^ tag.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) & (self.entries.len() as u64 - 1)
    }

    fn bundles(&self) -> impl Iterator<Item = (u64, usize, u64)> {
        let entries = self.entries.iter().map(|entry| entry.load(Relaxed)).zip(0..).filter(|&(entry, _)| entry != 0);
        entries.map(|(entry, index)| {
            let tag = entry >> 32;
            let outer = tag >> 6 << self.entries.len().trailing_zeros() | self.scramble(index, tag);
            (outer, tag as usize % 64 - 1, entry & 0xFFFF_FFFF)
        })
    }
}

#[test]
fn growing_keeps_bundles_under_their_keys() {
    let (graph, budget) = (matcher_graph::Graph::edgeless(*ORDERS.end()), Budget::default());
    let game = crate::Game::new(crate::Pattern::star(), crate::Player::Max);
    let board = Board::<1>::new(&graph, &game);
    let (small, mut rng) = (Store::grown(None, &board, &budget, 0).unwrap(), fastrand::Rng::with_seed(1));
    let keys: Vec<_> = (0..1000).map(|_| (rng.u64(..1 << (graph.order() - INNER)), rng.usize(ORDERS))).collect();
    keys.iter().for_each(|&(outer, leftover)| small.remember(outer, leftover, outer));
    let recalled =
        |store: &Store| keys.iter().map(|&(outer, leftover)| store.recall(outer, leftover)).collect::<Vec<_>>();
    let before = recalled(&small);
    let after = recalled(&Store::grown(Some(&small), &board, &budget, 1 << 16).unwrap());
    assert!(before.iter().zip(&after).all(|(before, after)| after.is_none() || after == before));
    assert!(after.iter().flatten().count() > 990);
}
