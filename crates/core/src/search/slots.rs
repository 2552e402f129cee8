//! Arrays with an item for every member of a bitset.

use std::ops::{Index, IndexMut};

/// `64 * W` items. Indices wrap, so that the inner loops carry no bounds checks.
pub(super) struct Slots<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> Slots<T, W> {
    #[inline(always)]
    pub(super) fn filled(item: T) -> Self {
        Self([[item; 64]; W])
    }
}

impl<T: Copy + Default, const W: usize> Default for Slots<T, W> {
    #[inline(always)]
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T, const W: usize> Index<usize> for Slots<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.0[index / 64 % W][index % 64]
    }
}

impl<T, const W: usize> IndexMut<usize> for Slots<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index / 64 % W][index % 64]
    }
}
