//! A row of buckets in the order of their hashes, which grows within the budget.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use itertools::Itertools;

use crate::budget::Reservation;
use crate::{Budget, cpu, threads};

const CACHE_BYTES: usize = 4 << 20;

pub(super) trait Bucket: Default + Send + Sync {
    type Entry;
    const SLOTS: usize;

    /// Each entry with its hash, given the least hash that belongs here.
    fn entries(&self, least_hash: u64) -> impl Iterator<Item = (u64, Self::Entry)>;
    /// Stores `entry`, and if there is no room forgets the one of least worth.
    fn write(&self, entry: Self::Entry);
}

pub(super) struct Shelf<B> {
    buckets: Vec<B>,
    /// Whether its last attempt to grow failed.
    is_stuck: bool,
    _memory: Reservation,
}

impl<B: Bucket> Shelf<B> {
    /// Hashes are even, so a few buckets show how full all are.
    const SAMPLE: usize = 32;

    pub(super) fn new(count: usize, memory: Reservation) -> Self {
        Self { buckets: empty_buckets(count), is_stuck: false, _memory: memory }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.buckets.as_slice())
    }

    #[inline(always)]
    pub(super) fn bucket(&self, hash: u64) -> &B {
        &self.buckets[index(hash, self.buckets.len())]
    }

    fn is_crowded(&self) -> bool {
        let taken: usize = self.buckets[..Self::SAMPLE].iter().map(|bucket| bucket.entries(0).count()).sum();
        // Beyond the cache, forgetting some of the cheapest entries costs less than a larger shelf would.
        8 * taken >= if self.bytes() < CACHE_BYTES { 5 } else { 7 } * B::SLOTS * Self::SAMPLE
    }

    pub(super) fn should_grow(&self) -> bool {
        !self.is_stuck && self.is_crowded()
    }

    pub(super) fn grow_if_crowded(&mut self, budget: &Budget, helpers: usize) {
        if self.is_crowded() {
            match self.grown(budget, helpers) {
                Some(grown) => *self = grown,
                None => self.is_stuck = true,
            }
        }
    }

    /// A larger shelf with the same entries, if there is the memory and the time.
    pub(super) fn grown(&self, budget: &Budget, helpers: usize) -> Option<Self> {
        /// Few enough buckets to stay in the cache while they fill.
        const STRETCH: usize = 1 << 12;
        /// Each thread takes at least a huge page at a time, so that two seldom wait for the same one.
        const SHARE: usize = 1 << 16;
        let bytes = self.bytes();
        let factor = if bytes < CACHE_BYTES { 4 } else { 2 };
        let memory = budget.reserve(bytes + bytes / 4, factor * bytes)?;
        let count = memory.bytes() / size_of::<B>();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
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
            return None;
        }
        // SAFETY: the shares cover `count` buckets, all have been taken, and each that is taken is written in full.
        unsafe { buckets.set_len(count) };
        Some(Self { buckets, is_stuck: false, _memory: memory })
    }

    /// The buckets at `places` in a shelf of `count`. Entries keep their order, so they come from one stretch of this one.
    fn rehashed(&self, places: Range<usize>, count: usize) -> Vec<B> {
        let (buckets, len) = (empty_buckets::<B>(places.len()), self.buckets.len());
        let scaled = |place: usize| (place as u128 * len as u128 / count as u128) as usize;
        let sources = scaled(places.start)..len.min(scaled(places.end) + 1);
        for (source, place) in self.buckets[sources.clone()].iter().zip(sources) {
            let least_hash = ((place as u128) << 64).div_ceil(len as u128) as u64;
            for (hash, entry) in source.entries(least_hash) {
                if let Some(bucket) = buckets.get(index(hash, count).wrapping_sub(places.start)) {
                    bucket.write(entry);
                }
            }
        }
        buckets
    }

    pub(super) fn take_buckets(&mut self) -> Vec<B> {
        let empty = empty_buckets(self.buckets.len());
        std::mem::replace(&mut self.buckets, empty)
    }
}

#[inline(always)]
fn index(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

fn empty_buckets<B: Default>(count: usize) -> Vec<B> {
    std::iter::repeat_with(B::default).take(count).collect()
}
