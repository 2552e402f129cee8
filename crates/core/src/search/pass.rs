//! A pass: a stretch of searching with one table and one set of threads.
//!
//! All the threads of a pass ask the same question, and the first to finish ends it. They divide the work by claiming
//! moves: one that another thread has claimed goes to the back of the list, and by its turn is usually in the table.
//! The first move of a list never waits, since it often makes the rest unnecessary. Claims affect only the order.
//! Threads that meet isomorphic pieces all search the first of them, or they would have no moves in common to divide.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard};

use matcher_graph::{Bits, VertexSet};

use super::table::Key;
use super::toolkit::threshold;
use super::{Halted, OrHalted, Worker};
use crate::Budget;
use crate::budget::Crew;

/// A search whose rounds take fewer vertices, its *span*, is over before a second thread could repeat it.
const LEAST_SPAN: usize = 16;

pub(super) struct Pass<'a> {
    pub budget: &'a Budget,
    /// `None` until the search has turned out hard.
    crew: Option<&'a Crew<'a>>,
    /// Whether whole pieces are left to [bundles](super::bundles).
    pub is_for_bundles: bool,
    claims: Vec<AtomicU64>,
    /// Classes that are being searched, each with the piece that stands for it.
    representatives: Vec<Mutex<Option<(Key, VertexSet)>>>,
    meters: Meters,
}

/// On a cache line of their own, since every thread writes to them.
#[repr(align(64))]
struct Meters {
    over: AtomicBool,
    steps_left: AtomicUsize,
}

/// One thread's work.
#[derive(Default)]
pub(super) struct Effort {
    /// The moves that it has weighed.
    pub steps: usize,
    /// The steps that the pass has not yet been told about.
    unreported_steps: usize,
}

impl Effort {
    #[inline(always)]
    pub(super) fn charge(&mut self, steps: usize) {
        self.steps += steps;
        self.unreported_steps += steps;
    }
}

/// A thread's mark on a move, which lasts until it is dropped.
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}

impl<'a> Pass<'a> {
    pub(super) fn new(budget: &'a Budget, is_for_bundles: bool, crew: Option<&'a Crew<'a>>, steps: usize) -> Self {
        let slots = crew.map_or(0, |crew| (crew.size - 1) * 4096);
        let claims = std::iter::repeat_with(AtomicU64::default).take(slots).collect();
        Self {
            budget,
            crew,
            is_for_bundles,
            claims,
            representatives: std::iter::repeat_with(Mutex::default).take(slots / 16).collect(),
            meters: Meters { over: false.into(), steps_left: steps.into() },
        }
    }

    #[inline(always)]
    pub(super) fn is_shared(&self) -> bool {
        !self.claims.is_empty()
    }

    pub(super) fn end(&self) {
        self.meters.over.store(true, Relaxed);
    }

    pub(super) fn steps_left(&self) -> usize {
        self.meters.steps_left.load(Relaxed)
    }

    /// The piece of `class` that another thread is searching. If there is none, `piece` is that until the class is retired.
    #[inline(always)]
    pub(super) fn representative<const W: usize>(&self, class: Key, piece: Bits<W>, span: usize) -> Option<Bits<W>> {
        let mut slot = self.slot_of_class(class, span)?;
        let (held, first) = slot.get_or_insert((class, piece.resize()));
        (*held == class).then(|| first.resize())
    }

    #[inline(always)]
    pub(super) fn retire(&self, class: Key, span: usize) {
        self.slot_of_class(class, span).and_then(|mut slot| slot.take_if(|(held, _)| *held == class));
    }

    #[inline(always)]
    fn slot_of_class(&self, class: Key, span: usize) -> Option<MutexGuard<'_, Option<(Key, VertexSet)>>> {
        let index = ((class.scatter() >> 32) as usize)
            .checked_rem(self.representatives.len())
            .filter(|_| span >= LEAST_SPAN)?;
        self.representatives[index].lock().ok()
    }

    /// Claims the move that `result` and `tag` name. `None` if another thread has it and this one `may_wait`.
    #[inline(always)]
    pub(super) fn claim<const W: usize>(
        &self,
        result: Bits<W>,
        tag: u64,
        span: usize,
        may_wait: bool,
    ) -> Option<Claim<'_>> {
        if !self.is_shared() || span < LEAST_SPAN {
            return Some(Claim(None));
        }
        let mark = Key::of_plain(result).scatter() ^ tag.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &self.claims[(mark >> 32) as usize % self.claims.len()];
        // Threads that leave one search together reach the next move within nanoseconds of each other.
        if slot.swap(mark, Relaxed) == mark {
            return (!may_wait).then_some(Claim(None));
        }
        Some(Claim(Some(slot)))
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Counts a unit of work, and now and then asks whether to go on. A step takes far longer in a wide graph.
    #[inline(always)]
    pub(super) fn step(&mut self) -> OrHalted<()> {
        self.steps(1)
    }

    #[inline(always)]
    pub(super) fn steps(&mut self, count: usize) -> OrHalted<()> {
        self.own.effort.charge(count);
        if self.own.effort.unreported_steps < threshold(256) / (W * W) { Ok(()) } else { self.report() }
    }

    /// For work that counts no steps, because it would start again from nothing in the next pass.
    pub(super) fn check_time(&self) -> OrHalted<()> {
        if W > 1 && self.pass.budget.is_spent() { Err(Halted) } else { Ok(()) }
    }

    /// Charges this thread's recent work to the pass, and halts if the pass is over.
    #[cold]
    fn report(&mut self) -> OrHalted<()> {
        let Pass { budget, crew, meters, .. } = self.pass;
        let used = std::mem::take(&mut self.own.effort.unreported_steps);
        let left = meters.steps_left.update(Relaxed, Relaxed, |left| left.saturating_sub(used));
        let no_steps = left <= used;
        // A larger table is slower to fill, so it is looked at less often.
        let steps = self.own.effort.steps;
        let no_room = steps % (steps / 64).clamp(1, 4096).next_power_of_two() < used && self.table.should_grow();
        if no_steps || no_room || meters.over.load(Relaxed) || crew.is_some_and(Crew::is_stale) || budget.is_spent() {
            self.pass.end();
            return Err(Halted);
        }
        Ok(())
    }
}
