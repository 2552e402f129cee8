//! The limits on a check's time and memory. They are counts, so a file gets the same verdict on every machine.

use std::cell::Cell;

use super::Flaw;

const MOST_STEPS: u64 = 1 << 30;
const MOST_BYTES: u64 = 1 << 29;
const STEPS_BETWEEN_POLLS: u64 = 1 << 18;

/// The work that a check has done.
#[derive(Default)]
pub struct Effort<'a> {
    steps: Cell<u64>,
    bytes: Cell<u64>,
    must_stop: Option<&'a dyn Fn(usize) -> bool>,
}

impl<'a> Effort<'a> {
    /// A check that ends early once `must_stop` says so. It is told roughly how many bytes are held.
    pub fn until(must_stop: &'a dyn Fn(usize) -> bool) -> Self {
        Self { must_stop: Some(must_stop), ..Self::default() }
    }

    pub(super) fn steps(&self) -> i64 {
        self.steps.get() as i64
    }

    pub(super) fn spend(&self, steps: usize) -> Result<(), Flaw> {
        let before = self.steps.replace(self.steps.get() + steps as u64);
        let is_due = before / STEPS_BETWEEN_POLLS != self.steps.get() / STEPS_BETWEEN_POLLS;
        if self.steps.get() > MOST_STEPS || self.bytes.get() > MOST_BYTES {
            Err(Flaw::TooHard)
        } else if is_due && self.must_stop.is_some_and(|must_stop| must_stop(self.bytes.get() as usize)) {
            Err(Flaw::Stopped)
        } else {
            Ok(())
        }
    }

    pub(crate) fn store(&self, bytes: usize) -> Result<(), Flaw> {
        self.bytes.set(self.bytes.get() + bytes as u64);
        self.spend(bytes / 8)
    }
}
