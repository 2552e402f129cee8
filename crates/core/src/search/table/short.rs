//! Buckets for the scores under short keys, at one word each, which needs no lock:
//!
//! ```text
//! | the low bits of the key's hash: 48 | high: 8 | low: 8 |
//! ```
//!
//! The hash is one-to-one. With at least [`LEAST_BUCKETS`], those that share a bucket lie within 2^48 of each other, so the
//! low bits tell them apart, and an entry is exact.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::shelf::Bucket;
use crate::search::score::{Range, Score};

const SLOTS: usize = 4;
const RANGE_BITS: u32 = 16;
/// The range from -128 to 127.
const WIDEST: u64 = 0x7F80;
pub(super) const LEAST_BUCKETS: usize = 1 << RANGE_BITS;

#[derive(Default)]
#[repr(align(32))]
pub(super) struct Short([AtomicU64; SLOTS]);

#[inline(always)]
fn range_in(entry: u64) -> Range {
    Range { low: Score::from(entry as i8), high: Score::from((entry >> 8) as i8) }
}

impl Short {
    #[inline(always)]
    pub(super) fn get(&self, hash: u64) -> Range {
        let mut found = 0;
        for slot in &self.0 {
            let entry = slot.load(Relaxed);
            found = select_unpredictable(entry ^ hash << RANGE_BITS < 1 << RANGE_BITS, entry, found);
        }
        range_in(select_unpredictable(found == 0, WIDEST, found))
    }

    /// No score on 64 vertices is more than 64 points.
    #[inline(always)]
    pub(super) fn put(&self, hash: u64, Range { low, high }: Range) {
        debug_assert!(low.abs().max(high.abs()) <= 64);
        self.write(hash << RANGE_BITS | u64::from(high as u8) << 8 | u64::from(low as u8));
    }
}

impl Bucket for Short {
    type Entry = u64;
    const SLOTS: usize = SLOTS;

    fn entries(&self, least_hash: u64) -> impl Iterator<Item = (u64, u64)> {
        let hash = move |entry| least_hash + (u64::wrapping_sub(entry, least_hash << RANGE_BITS) >> RANGE_BITS);
        self.0.iter().map(|slot| slot.load(Relaxed)).filter(|&entry| entry != 0).map(move |entry| (hash(entry), entry))
    }

    #[inline(always)]
    fn write(&self, entry: u64) {
        // The key's own slot, or else that of the shortest game.
        let mut least = u32::MAX;
        for (slot, held) in (0..).zip(&self.0) {
            let held = held.load(Relaxed);
            let Range { low, high } = range_in(held);
            let worth = if held ^ entry < 1 << RANGE_BITS { 0 } else { 1 + (low + high).unsigned_abs() };
            least = least.min(worth << 2 | slot);
        }
        self.0[least as usize % SLOTS].store(entry, Relaxed);
    }
}
