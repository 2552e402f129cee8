//! The graph as bundles number it, and the bundles that have been searched.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use matcher_graph::Bits;

use super::INNER;
use crate::budget::Reservation;
use crate::cpu;
use crate::rules::Shape;
use crate::search::board::Board;
use crate::search::slots::Slots;

/// The search is quick on smaller graphs, and the keys of larger ones would not fit in the index and an entry.
pub(super) const ORDERS: RangeInclusive<usize> = 16..=48;
const LEAST_INDEX_BITS: usize = 18;
const MOST_INDEX_BITS: usize = 25;

/// The highest bits of a position are the vertices of least degree, which both players try first.
pub(in crate::search) struct Store {
    bits: Slots<usize, 1>,
    /// With the bits reversed, since copies are listed from the lowest bit.
    adjacent: Slots<Bits<1>, 1>,
    /// `| the part of the key that the index lacks: 32 | wins: 32 |`
    entries: Vec<AtomicU64>,
    _memory: Reservation,
}

impl Store {
    /// `None` if there is not the memory.
    pub(in crate::search) fn new<const W: usize>(board: &Board<W>) -> Option<Self> {
        let bytes = |index_bits: usize| size_of::<AtomicU64>() << index_bits.min(board.order - INNER);
        // Most of the memory is left for the main table, and pages that are never used cost nothing.
        let share = board.budget.reserve(4 * bytes(LEAST_INDEX_BITS), 4 * bytes(MOST_INDEX_BITS))?.bytes() / 4;
        let memory = board.budget.reserve(1 << share.ilog2(), 1 << share.ilog2())?;
        let mut entries = bytemuck::try_zeroed_vec(memory.bytes() / size_of::<AtomicU64>()).ok()?;
        cpu::advise_huge_pages(&mut entries);

        let mut store = Self { bits: Slots::default(), adjacent: Slots::default(), entries, _memory: memory };
        let mut left = Bits::below(board.order);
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

    /// Visits the copies within `position`, highest first.
    #[inline(always)]
    pub(super) fn for_each_copy<B>(
        &self,
        shape: &Shape,
        position: u64,
        root: usize,
        mut visit: impl FnMut(u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        shape.for_each_copy(
            |vertex| self.adjacent[vertex],
            Bits([position.reverse_bits()]),
            63 - root,
            #[inline(always)]
            |Bits([copy])| visit(copy.reverse_bits()),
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
    /// Bundles that differ only in low bits lie close, and so share cache lines.
    #[inline(always)]
    fn place(&self, outer: u64, leftover: usize) -> (&AtomicU64, u64) {
        let tag = outer >> self.entries.len().trailing_zeros() << 6 | (leftover as u64 + 1);
        let index = outer ^ tag.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (&self.entries[index as usize & (self.entries.len() - 1)], tag)
    }
}
