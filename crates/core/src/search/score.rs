//! Scores: rounds as the initiator counts them, in points fine enough for two regions to share a round.

use std::ops::Add;

/// The points won if Maximizer initiates, and their negative if Minimizer does. The initiator wants it high.
pub(super) type Score = i32;

/// What is proven about a score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    /// The initiator can get at least this.
    pub low: Score,
    /// The responder can hold the initiator to this.
    pub high: Score,
}

impl Range {
    /// Nothing is known.
    pub(super) const ANY: Self = Self { low: -2047, high: 2047 };

    #[inline(always)]
    pub(super) fn exactly(score: Score) -> Self {
        Self { low: score, high: score }
    }

    #[inline(always)]
    pub(super) fn width(self) -> Score {
        self.high - self.low
    }

    /// Whether the score is at least `target`, if that is known.
    #[inline(always)]
    pub(super) fn reaches(self, target: Score) -> Option<bool> {
        (self.low >= target || self.high < target).then_some(self.low >= target)
    }

    /// Adds the knowledge that the score does, or does not, reach `target`. Both are multiples of `grain`.
    #[inline(always)]
    pub(super) fn learn(self, target: Score, grain: Score, reached: bool) -> Self {
        if reached { Self { low: target, ..self } } else { Self { high: target - grain, ..self } }
    }

    #[inline(always)]
    pub(super) fn intersect(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Two signed fields of 12 bits.
    #[inline(always)]
    pub(super) fn to_payload(self) -> u32 {
        ((self.low & 0xFFF) << 12 | self.high & 0xFFF) as u32
    }

    #[inline(always)]
    pub(super) fn from_payload(payload: u32) -> Self {
        Self { low: (payload << 8) as i32 >> 20, high: (payload << 20) as i32 >> 20 }
    }
}

impl Add for Range {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }
}
