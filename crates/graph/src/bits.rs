//! Vertex sets that fit in a few machine words.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use crate::MAX_ORDER;

/// A set of vertices below `64 * W`. Vertex `v` is bit `v % 64` of word `v / 64`.
///
/// `a | b`, `a & b` and `a - b` are the union, intersection and difference. Iteration is in increasing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

/// A set of vertices of any [`Graph`](crate::Graph).
pub type VertexSet = Bits<{ MAX_ORDER / 64 }>;

impl<const W: usize> Bits<W> {
    /// The set with no vertices.
    pub const EMPTY: Self = Self([0; W]);

    /// The set that holds `vertex` alone.
    #[inline(always)]
    pub fn single(vertex: usize) -> Self {
        debug_assert!(vertex < 64 * W);
        Self::by_word(|word| u64::from(W == 1 || word == vertex / 64) << (vertex % 64))
    }

    /// The vertices `0..end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        Self::by_word(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32))
    }

    /// The set stored in the first `W` of `words`; missing words are empty.
    #[inline(always)]
    pub fn from_words(words: &[u64]) -> Self {
        Self::by_word(|word| words.get(word).copied().unwrap_or(0))
    }

    /// Unlike `array::from_fn`, this is inlined at every width.
    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; W];
        for (index, place) in words.iter_mut().enumerate() {
            *place = word(index);
        }
        Self(words)
    }

    /// The same set in `V` words, less any vertices that do not fit.
    #[inline(always)]
    pub fn resize<const V: usize>(self) -> Bits<V> {
        Bits::from_words(&self.0)
    }

    /// The number of vertices.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are no vertices.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether `vertex` is a member.
    #[inline(always)]
    pub fn contains(self, vertex: usize) -> bool {
        self.0.get(vertex / 64).is_some_and(|word| word >> (vertex % 64) & 1 == 1)
    }

    /// Whether the sets share a vertex.
    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every member is in `other`.
    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Adds `vertex`.
    #[inline(always)]
    pub fn insert(&mut self, vertex: usize) {
        *self |= Self::single(vertex);
    }

    /// Takes out `vertex`.
    #[inline(always)]
    pub fn remove(&mut self, vertex: usize) {
        *self -= Self::single(vertex);
    }

    /// The lowest vertex.
    #[inline(always)]
    pub fn first(mut self) -> Option<usize> {
        self.pop_first()
    }

    /// The set of the lowest vertex, if there is one.
    #[inline(always)]
    #[must_use]
    pub fn lowest(self) -> Self {
        let mut is_past = false;
        Self(self.0.map(|word| {
            let bit = if is_past { 0 } else { word.isolate_lowest_one() };
            is_past |= word != 0;
            bit
        }))
    }

    /// The highest vertex.
    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        (0..W).rfind(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].ilog2() as usize)
    }

    /// Takes out the lowest vertex and returns it.
    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }

    /// The vertices in increasing order.
    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members { rest: self, word: 0 }
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $Assign for Bits<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }

        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// The vertices of a [`Bits`], in increasing order.
#[derive(Clone, Debug)]
pub struct Members<const W: usize> {
    rest: Bits<W>,
    /// The words before this one are used up.
    word: usize,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if W <= 2 {
            return self.rest.pop_first();
        }
        while *self.rest.0.get(self.word)? == 0 {
            self.word += 1;
        }
        let bits = self.rest.0[self.word];
        self.rest.0[self.word] &= bits - 1;
        Some(64 * self.word + bits.trailing_zeros() as usize)
    }
}

impl<const W: usize> IntoIterator for Bits<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        self.iter()
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|vertex| set.0[vertex / 64] |= 1 << (vertex % 64));
        set
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> fmt::Debug for Bits<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Evaluates `$body` with the constant `$W` set to a number of words that holds `$order` vertices.
///
/// ```
/// use matcher_graph::{Bits, with_width};
/// assert_eq!(with_width!(100, W => Bits::<W>::below(100).len()), 100);
/// ```
#[macro_export]
macro_rules! with_width {
    (@$words:literal, $W:ident, $body:expr) => {{
        const $W: usize = $words;
        $body
    }};
    ($order:expr, $W:ident => $body:expr) => {
        match $order {
            0..=64 => $crate::with_width!(@1, $W, $body),
            65..=128 => $crate::with_width!(@2, $W, $body),
            129..=256 => $crate::with_width!(@4, $W, $body),
            257..=512 => $crate::with_width!(@8, $W, $body),
            _ => $crate::with_width!(@16, $W, $body),
        }
    };
}
