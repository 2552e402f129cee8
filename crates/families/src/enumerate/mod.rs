//! The families with many members of one order. Each module cuts its family into runs that can be listed apart.

pub(crate) mod connected;
pub(crate) mod forests;
pub(crate) mod mops;
mod rooted;
pub(crate) mod trees;

use std::ops::Range;

pub(crate) type Stream<T> = Box<dyn Iterator<Item = T> + Send>;

/// Cuts `0..total` into ranges of `length`.
fn ranges(total: u64, length: u64) -> impl Iterator<Item = Range<u64>> {
    (0..total.div_ceil(length)).map(move |index| index * length..total.min((index + 1) * length))
}
