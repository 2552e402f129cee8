//! The table in which all the threads of a search remember what they have proven.
//!
//! A bucket fills one cache line:
//!
//! ```text
//! | key | key | key | note | note | note | version |      key: 128 bits
//!                                                         note: 8 bits of worth, 24 of payload
//! ```
//!
//! A full bucket forgets its entry of least worth. Forgetting costs time, and never changes an answer.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};
use std::thread;

use itertools::Itertools;
use matcher_graph::Bits;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::budget::Reservation;
use crate::{Budget, cpu, threads};

/// An exact description of something, or a 128-bit hash of one. Zero marks an empty slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u64; 2]);

/// What a hashed key describes.
pub(super) enum Subject {
    Piece,
    Class,
    Gadget,
    Simulation,
    Failure,
}

impl Key {
    #[inline(always)]
    pub(super) fn of_piece<const W: usize>(piece: Bits<W>, exposed: Bits<W>) -> Self {
        match (W, exposed & piece) {
            (1, exposed) => Self([piece.0[0], exposed.0[0]]),
            (2, exposed) if exposed.is_empty() => Self(piece.resize().0),
            (_, exposed) => Self::hashed(Subject::Piece, &[piece.0, exposed.0]),
        }
    }

    #[inline(always)]
    pub(super) fn of_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline(always)]
    pub(super) fn hashed<const W: usize>(subject: Subject, description: &[[u64; W]]) -> Self {
        Self::of_bits(xxh3_128_with_seed(bytemuck::cast_slice(description), subject as u64))
    }

    /// The key for what [widening](super::widening) has failed to reach on this key's piece.
    #[inline(always)]
    pub(super) fn at_width(self, width: usize) -> Self {
        Self::hashed(Subject::Failure, &[self.0, [width as u64, 0]])
    }

    /// Well-mixed bits, for choosing a slot.
    #[inline(always)]
    pub(super) fn scatter(self) -> u64 {
        let product = u128::from(self.0[0] ^ 0x243F_6A88_85A3_08D3) * u128::from(self.0[1] ^ 0x9E37_79B9_7F4A_7C15);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}

const SLOTS: usize = 3;
const PAYLOAD_BITS: u32 = 24;

/// A sequence lock: `version` is odd during a write, and a read that overlaps a write is a miss.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    keys: [[AtomicU64; 2]; SLOTS],
    notes: [AtomicU32; SLOTS],
    version: AtomicU32,
}

impl Bucket {
    #[inline(always)]
    fn key(&self, slot: usize) -> Key {
        Key([self.keys[slot][0].load(Relaxed), self.keys[slot][1].load(Relaxed)])
    }

    #[inline(always)]
    fn worth(&self, slot: usize) -> u32 {
        self.notes[slot].load(Relaxed) >> PAYLOAD_BITS
    }

    /// The caller must be the only writer.
    #[inline(always)]
    fn write(&self, key: Key, note: u32) {
        // The key's own slot, or else the one of least worth.
        let slot = (0..SLOTS).min_by_key(|&slot| if self.key(slot) == key { 0 } else { 1 + self.worth(slot) });
        let slot = slot.expect("a bucket has slots");
        self.keys[slot][0].store(key.0[0], Relaxed);
        self.keys[slot][1].store(key.0[1], Relaxed);
        self.notes[slot].store(note, Relaxed);
    }
}

pub(super) struct Table {
    buckets: Vec<Bucket>,
    _memory: Reservation,
}

impl Table {
    /// Too small to count against the budget, so that every search has a table.
    const FIRST_BUCKETS: usize = 64;

    pub(super) fn new() -> Self {
        Self { buckets: empty_buckets(Self::FIRST_BUCKETS), _memory: Reservation::default() }
    }

    /// How many writes make the table worth growing.
    pub(super) fn capacity(&self) -> usize {
        self.buckets.len() * 2
    }

    #[inline(always)]
    pub(super) fn outgrows_the_cache(&self) -> bool {
        size_of_val(self.buckets.as_slice()) > 16 << 20
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<u32> {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let mut note = 0;
        for slot in 0..SLOTS {
            let Key([low, high]) = bucket.key(slot);
            let matches = (low ^ key.0[0]) | (high ^ key.0[1]) == 0;
            note = std::hint::select_unpredictable(matches, bucket.notes[slot].load(Relaxed), note);
        }
        fence(Acquire);
        (note != 0 && bucket.version.load(Relaxed) == version && version.is_multiple_of(2))
            .then_some(note % (1 << PAYLOAD_BITS))
    }

    /// Stores `payload`, unless another thread is writing to the same bucket.
    #[inline(always)]
    pub(super) fn put(&self, key: Key, payload: u32, worth: usize) {
        debug_assert!(payload < 1 << PAYLOAD_BITS);
        let bucket = self.bucket(key);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            bucket.write(key, (worth.clamp(1, 255) as u32) << PAYLOAD_BITS | payload);
            bucket.version.store(version.wrapping_add(2), Release);
        }
    }

    /// Moves to a larger table if there is the memory and the time, and says whether it did.
    pub(super) fn grow(&mut self, budget: &Budget, helpers: usize) -> bool {
        /// Few enough buckets to stay in the cache while they fill.
        const STRETCH: usize = 1 << 12;
        /// Each thread takes at least a huge page at a time, so that two seldom wait for the same one.
        const SHARE: usize = 1 << 16;
        let bytes = size_of_val(self.buckets.as_slice());
        let factor = if bytes < 4 << 20 { 4 } else { 2 };
        let Some(memory) = budget.reserve(bytes + bytes / 4, factor * bytes) else { return false };
        let count = memory.bytes() / size_of::<Bucket>();
        let mut buckets = Vec::new();
        if buckets.try_reserve_exact(count).is_err() {
            return false;
        }
        let space = &mut buckets.spare_capacity_mut()[..count];
        cpu::advise_huge_pages(space);
        let shares = Mutex::new(space.chunks_mut(SHARE).zip((0..count).step_by(SHARE)));
        let next_share = || shares.lock().expect("taking a share cannot panic").next();
        let work = || {
            while !budget.is_spent()
                && let Some((share, first)) = next_share()
            {
                for (stretch, first) in share.chunks_mut(STRETCH).zip((first..).step_by(STRETCH)) {
                    let filled = self.rehashed(first..first + stretch.len(), count);
                    stretch.iter_mut().zip_eq(filled).for_each(|(place, bucket)| _ = place.write(bucket));
                }
            }
        };
        thread::scope(|scope| {
            // A helper that cannot start leaves its shares to the others.
            (0..helpers.min(count / SHARE / 2)).for_each(|_| drop(threads::spawn_scoped(scope, work)));
            work();
        });
        if next_share().is_some() {
            return false;
        }
        // SAFETY: the shares cover `count` buckets, all have been taken, and each that is taken is written in full.
        unsafe { buckets.set_len(count) };
        *self = Self { buckets, _memory: memory };
        true
    }

    /// The buckets at `places` in a table of `count`. Entries keep their order, so they come from one stretch of this one.
    fn rehashed(&self, places: Range<usize>, count: usize) -> Vec<Bucket> {
        let buckets = empty_buckets(places.len());
        let scaled = |place: usize| (place as u128 * self.buckets.len() as u128 / count as u128) as usize;
        for old in &self.buckets[scaled(places.start)..self.buckets.len().min(scaled(places.end) + 1)] {
            for slot in 0..SLOTS {
                let (key, note) = (old.key(slot), old.notes[slot].load(Relaxed));
                if note != 0
                    && let Some(bucket) = buckets.get(index(key, count).wrapping_sub(places.start))
                {
                    bucket.write(key, note);
                }
            }
        }
        buckets
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[index(key, self.buckets.len())]
    }
}

#[inline(always)]
fn index(key: Key, buckets: usize) -> usize {
    ((u128::from(key.scatter()) * buckets as u128) >> 64) as usize
}

fn empty_buckets(count: usize) -> Vec<Bucket> {
    std::iter::repeat_with(Bucket::default).take(count).collect()
}

#[test]
fn growing_forgets_nothing() {
    let (mut table, budget) = (Table::new(), Budget::new(2, Some(usize::MAX)));
    let key = |number: u32| Key::of_bits(u128::from(number) + 1);
    while table.capacity() < 1 << 19 {
        let numbers = 0..table.capacity() as u32;
        numbers.clone().for_each(|number| table.put(key(number), number, 1));
        let held = numbers.clone().filter(|&number| table.get(key(number)).is_some()).collect_vec();
        assert!(table.grow(&budget, 1) && 2 * held.len() > numbers.len());
        assert!(held.into_iter().all(|number| table.get(key(number)) == Some(number)));
    }
}

#[test]
fn writers_that_share_buckets_never_show_one_key_the_payload_of_another() {
    let table = Table::new();
    let key = |number: u32| Key([u64::from(number) + 1, !u64::from(number)]);
    let race = |seed| {
        let (mut rng, mut hits) = (fastrand::Rng::with_seed(seed), 0);
        for _ in 0..300_000 {
            let (written, read) = (rng.u32(..600), rng.u32(..600));
            table.put(key(written), written, rng.usize(..3));
            hits += table.get(key(read)).inspect(|&payload| assert_eq!(payload, read)).iter().count();
        }
        assert!(hits > 30_000);
    };
    thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || race(seed)))));
}
