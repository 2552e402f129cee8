//! Buckets for any key. One fills a cache line:
//!
//! ```text
//! | key | key | key | note | note | note | version |      key: 128 bits
//!                                                         note: 8 bits of worth, 24 of payload
//! ```

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::Key;
use super::shelf::Bucket;

const SLOTS: usize = 3;
const PAYLOAD_BITS: u32 = 24;

/// A sequence lock: `version` is odd during a write, and a read that overlaps a write is a miss.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Long {
    keys: [[AtomicU64; 2]; SLOTS],
    notes: [AtomicU32; SLOTS],
    version: AtomicU32,
}

impl Long {
    #[inline(always)]
    fn key(&self, slot: usize) -> Key {
        Key([self.keys[slot][0].load(Relaxed), self.keys[slot][1].load(Relaxed)])
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<u32> {
        let version = self.version.load(Acquire);
        let mut note = 0;
        for slot in 0..SLOTS {
            let Key([low, high]) = self.key(slot);
            let matches = (low ^ key.0[0]) | (high ^ key.0[1]) == 0;
            note = std::hint::select_unpredictable(matches, self.notes[slot].load(Relaxed), note);
        }
        fence(Acquire);
        (note != 0 && self.version.load(Relaxed) == version && version.is_multiple_of(2))
            .then_some(note % (1 << PAYLOAD_BITS))
    }

    /// Stores `payload`, unless another thread is writing here.
    #[inline(always)]
    pub(super) fn put(&self, key: Key, payload: u32, worth: usize) {
        debug_assert!(payload < 1 << PAYLOAD_BITS);
        let version = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            self.write((key, (worth.clamp(1, 255) as u32) << PAYLOAD_BITS | payload));
            self.version.store(version.wrapping_add(2), Release);
        }
    }
}

impl Bucket for Long {
    /// A key and its note.
    type Entry = (Key, u32);
    const SLOTS: usize = SLOTS;

    fn entries(&self, _least_hash: u64) -> impl Iterator<Item = (u64, Self::Entry)> {
        let entries = (0..SLOTS).map(|slot| (self.key(slot), self.notes[slot].load(Relaxed)));
        entries.filter(|&(_, note)| note != 0).map(|entry| (entry.0.scatter(), entry))
    }

    #[inline(always)]
    fn write(&self, (key, note): Self::Entry) {
        // The key's own slot, or else the one of least worth.
        let worth = |slot: usize| self.notes[slot].load(Relaxed) >> PAYLOAD_BITS;
        let slot = (0..SLOTS).min_by_key(|&slot| if self.key(slot) == key { 0 } else { 1 + worth(slot) });
        let slot = slot.expect("a bucket has slots");
        self.keys[slot][0].store(key.0[0], Relaxed);
        self.keys[slot][1].store(key.0[1], Relaxed);
        self.notes[slot].store(note, Relaxed);
    }
}
