//! The one account of all that grows.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::limits;

static RESERVED: AtomicUsize = AtomicUsize::new(0);

/// Small jobs stay below this, and so never pay for reading the system's limits.
const ALWAYS_AVAILABLE: usize = 4 << 20;

/// Something that had to grow could not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of memory: this needs more than the {:.1} MiB allowed", *allowed as f64 / f64::from(1 << 20))]
pub struct OutOfMemory {
    /// The cap, in bytes.
    pub allowed: usize,
}

impl From<OutOfMemory> for io::Error {
    fn from(error: OutOfMemory) -> Self {
        Self::new(io::ErrorKind::OutOfMemory, error)
    }
}

/// Bytes that count against a budget's memory until this is dropped. Keep one beside whatever grows.
///
/// ```
/// use matcher_core::Budget;
///
/// let mut memory = Budget::new(1, Some(1 << 20)).reservation();
/// assert!(memory.grow(1000).is_ok());
/// assert!(memory.grow(1 << 20).is_err());
/// assert_eq!(memory.bytes(), 1000);
/// ```
#[derive(Debug, Default)]
pub struct Reservation {
    bytes: usize,
    cap: Option<usize>,
}

impl Reservation {
    pub(super) fn empty(cap: Option<usize>) -> Self {
        Self { bytes: 0, cap }
    }

    /// Between `least` and `most` bytes for something that can do without. It leaves room for what cannot.
    pub(super) fn for_cache(least: usize, most: usize, cap: Option<usize>) -> Option<Self> {
        Some(Self { bytes: take(least, most, cap, |cap| cap - cap / 8)?, cap })
    }

    /// Counts `bytes` more. Call it before allocating them.
    pub fn grow(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.bytes +=
            take(bytes, bytes, self.cap, |cap| cap).ok_or_else(|| OutOfMemory { allowed: allowed(self.cap) })?;
        Ok(())
    }

    /// Counts `bytes` in all, which may be fewer than before. It is nearly free when the number is unchanged.
    #[inline]
    pub fn resize(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.bytes {
            return self.grow(bytes - self.bytes);
        }
        self.shrink_to(bytes);
        Ok(())
    }

    /// The bytes that are counted.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            RESERVED.fetch_sub(self.bytes - bytes, Relaxed);
            self.bytes = bytes;
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// By default, half of the limit. The rest is for stacks, the allocator, the program itself and the machine.
pub(super) fn allowed(cap: Option<usize>) -> usize {
    cap.unwrap_or_else(|| *limits::MEMORY / 2)
}

fn take(least: usize, most: usize, cap: Option<usize>, share: impl Fn(usize) -> usize) -> Option<usize> {
    let mut bytes = 0;
    let add = |reserved: usize| {
        let is_small = cap.is_none() && reserved.saturating_add(most) <= ALWAYS_AVAILABLE;
        bytes = if is_small { most } else { most.min(share(allowed(cap)).saturating_sub(reserved)) };
        (bytes >= least).then_some(reserved + bytes)
    };
    RESERVED.try_update(Relaxed, Relaxed, add).ok().map(|_| bytes)
}
