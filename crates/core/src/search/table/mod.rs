//! The table in which all the threads of a search remember what they have proven.
//!
//! A full bucket forgets its entry of least worth. Forgetting costs time, and never changes an answer.
//! A hard search waits mostly for memory, so once it is under way, its short keys move to a shelf of their own.

mod key;
mod long;
mod shelf;
mod short;
#[cfg(test)]
mod tests;

pub(super) use key::{Key, Subject};

use super::score::Range;
use super::toolkit::threshold;
use crate::budget::Reservation;
use crate::{Budget, cpu};
use long::Long;
use shelf::{Bucket, Shelf};
use short::Short;

pub(super) struct Table {
    long: Shelf<Long>,
    short: Option<Shelf<Short>>,
}

impl Table {
    /// Too small to count against the budget, so that every search has a table.
    const FIRST_BUCKETS: usize = 64;
    const MOST_BYTES_ON_ONE_SHELF: usize = threshold(256 << 10);

    pub(super) fn new() -> Self {
        Self { long: Shelf::new(Self::FIRST_BUCKETS, Reservation::default()), short: None }
    }

    #[inline(always)]
    fn short_bucket(&self, key: Key) -> Option<&Short> {
        self.short.as_ref().filter(|_| key.is_short()).map(|shelf| shelf.bucket(key.scatter()))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        match self.short_bucket(key) {
            Some(bucket) => cpu::prefetch(bucket),
            None => cpu::prefetch(self.long.bucket(key.scatter())),
        }
    }

    /// For a key that it lacks, a range that holds every score.
    #[inline(always)]
    pub(super) fn recall(&self, key: Key) -> Range {
        match self.short_bucket(key) {
            Some(bucket) => bucket.get(key.scatter()),
            None => self.get(key).map_or(Range::ANY, Range::from_payload),
        }
    }

    #[inline(always)]
    pub(super) fn remember(&self, key: Key, range: Range, worth: usize) {
        match self.short_bucket(key) {
            Some(bucket) => bucket.put(key.scatter(), range),
            None => self.put(key, range.to_payload(), worth),
        }
    }

    /// The 24 bits under a hashed key.
    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<u32> {
        self.long.bucket(key.scatter()).get(key)
    }

    #[inline(always)]
    pub(super) fn put(&self, key: Key, payload: u32, worth: usize) {
        self.long.bucket(key.scatter()).put(key, payload, worth);
    }

    pub(super) fn should_grow(&self) -> bool {
        self.long.should_grow() || self.short.as_ref().is_some_and(Shelf::should_grow)
    }

    /// Makes room where it is wanted, if there is the memory and the time.
    pub(super) fn grow(&mut self, budget: &Budget, helpers: usize) {
        let bytes = short::LEAST_BUCKETS * size_of::<Short>();
        if self.short.is_none()
            && self.long.bytes() >= Self::MOST_BYTES_ON_ONE_SHELF
            && self.long.should_grow()
            && let Some(memory) = budget.reserve(bytes, bytes)
        {
            let short = self.short.insert(Shelf::new(short::LEAST_BUCKETS, memory));
            for (hash, (key, note)) in self.long.take_buckets().iter().flat_map(|bucket| bucket.entries(0)) {
                if key.is_short() {
                    short.bucket(hash).put(hash, Range::from_payload(note));
                } else {
                    self.long.bucket(hash).write((key, note));
                }
            }
        }
        self.long.grow_if_crowded(budget, helpers);
        self.short.iter_mut().for_each(|short| short.grow_if_crowded(budget, helpers));
    }
}
