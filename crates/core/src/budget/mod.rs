//! The time, threads and memory that the work may use.

mod limits;
mod memory;
pub mod threads;

use std::ops::Add;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

pub use memory::{OutOfMemory, Reservation};

/// What is proven about a number that is not yet known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The number is at least this.
    pub lower: usize,
    /// The number is at most this.
    pub upper: usize,
}

impl Bounds {
    /// The bounds on a number that is known.
    pub const fn exactly(number: usize) -> Self {
        Self { lower: number, upper: number }
    }

    /// From 0 to `upper`.
    pub const fn at_most(upper: usize) -> Self {
        Self { lower: 0, upper }
    }

    /// The number, if the bounds meet.
    pub fn exact(self) -> Option<usize> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether the number is at least `target`, if the bounds say.
    pub fn reaches(self, target: usize) -> Option<bool> {
        (target <= self.lower || self.upper < target).then_some(target <= self.lower)
    }

    /// What both bounds on one number say together.
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }
}

/// The bounds on a sum.
impl Add for Bounds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { lower: self.lower + other.lower, upper: self.upper + other.upper }
    }
}

/// What an answer proves, finished or not.
impl From<Result<usize, Unfinished>> for Bounds {
    fn from(answer: Result<usize, Unfinished>) -> Self {
        answer.map_or_else(|Unfinished(bounds)| bounds, Self::exactly)
    }
}

/// A search ran out of time or was stopped. It carries the best bounds proven on the number it was after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unfinished: between {} and {}", .0.lower, .0.upper)]
pub struct Unfinished(pub Bounds);

/// Limits on searches. Clones draw on the same threads and memory, so make one for a whole sweep.
#[derive(Clone)]
pub struct Budget {
    threads: usize,
    /// How many threads are at work on hard searches.
    occupied: Arc<AtomicUsize>,
    memory: Option<usize>,
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
    observer: Option<Arc<dyn Fn(Bounds) + Send + Sync>>,
}

impl Budget {
    /// A budget with no deadline. A search that turns out hard takes up those of the `threads` that no other hard
    /// search is using. `memory` caps the bytes in all of the process's [reservations](Reservation); `None` is half of
    /// the tightest limit that it runs under.
    pub fn new(threads: usize, memory: Option<usize>) -> Self {
        let threads = threads::affordable(threads);
        Self { threads, occupied: Arc::default(), memory, deadline: None, stop: None, observer: None }
    }

    /// The threads that were asked for, or as many as are [affordable](threads::affordable).
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The cap on memory, in bytes.
    pub fn memory(&self) -> usize {
        memory::allowed(self.memory)
    }

    /// An empty reservation, to grow with something that must fit in the memory.
    pub fn reservation(&self) -> Reservation {
        Reservation::empty(self.memory)
    }

    /// Ends searches `timeout` from now, whatever the deadline was.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Ends searches once `stop` is set.
    #[must_use]
    pub fn with_stop_flag(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Tells `observer` the bounds on a game's value as a long search narrows them.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(Bounds) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Whether searches must end now. It reads the clock, so poll it every few thousand steps.
    pub fn is_spent(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A budget for `time` of extra work, which may run up to `overtime` past the deadline.
    pub(crate) fn extra(&self, time: Duration, overtime: Duration) -> Self {
        let ends =
            [Instant::now().checked_add(time), self.deadline.and_then(|deadline| deadline.checked_add(overtime))];
        Self { deadline: ends.into_iter().flatten().min(), ..self.clone() }
    }

    /// Counts the calling thread as occupied, with as many helpers as there are threads to spare.
    pub(crate) fn hire(&self) -> Crew<'_> {
        let spare = |occupied: usize| self.threads.saturating_sub(occupied).max(1);
        let before = self.occupied.update(Ordering::Relaxed, Ordering::Relaxed, |occupied| occupied + spare(occupied));
        Crew { budget: self, size: spare(before) }
    }

    /// Sets aside between `least` and `most` bytes for a cache, if the cap allows.
    pub(crate) fn reserve(&self, least: usize, most: usize) -> Option<Reservation> {
        Reservation::for_cache(least, most, self.memory)
    }

    /// Whether anyone will see the bounds of an unfinished search.
    pub(crate) fn wants_bounds(&self) -> bool {
        self.deadline.is_some() || self.observer.is_some()
    }

    pub(crate) fn report(&self, bounds: Bounds) {
        if let Some(observer) = &self.observer {
            observer(bounds);
        }
    }
}

/// One thread, the default share of memory, and no deadline.
impl Default for Budget {
    fn default() -> Self {
        Self::new(1, None)
    }
}

/// The threads of one hard search.
pub(crate) struct Crew<'a> {
    budget: &'a Budget,
    pub size: usize,
}

impl Crew<'_> {
    /// Whether hiring afresh would change the size, because another hard search has started or ended.
    pub(crate) fn is_stale(&self) -> bool {
        let occupied = self.budget.occupied.load(Ordering::Relaxed);
        occupied < self.budget.threads || (occupied > self.budget.threads && self.size > 1)
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.budget.occupied.fetch_sub(self.size, Ordering::Relaxed);
    }
}
