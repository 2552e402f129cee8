//! What lets one solver either borrow its inputs or own them.

use std::ops::Deref;
use std::sync::Arc;

/// Unlike a `Cow`, it is always cheap to clone.
#[derive(Clone)]
pub(crate) enum Held<'a, T> {
    Borrowed(&'a T),
    Owned(Arc<T>),
}

impl<T> Held<'_, T> {
    pub(crate) fn owned(value: T) -> Self {
        Self::Owned(Arc::new(value))
    }
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Borrowed(value) => value,
            Self::Owned(value) => value,
        }
    }
}
