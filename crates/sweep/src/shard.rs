//! How a sweep is shared out.
//!
//! Units are dealt round the shards in stripes. A stripe starts as one unit and doubles every [`ROUNDS`] rounds, so the
//! shards stay within a stripe of each other however long the input turns out to be, and `n` units make only about
//! `log n` stripes for a merge to interleave.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const ROUNDS: u64 = 64;

/// One of `count` shares of a sweep, numbered from 0. It reads and prints as `R/K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// The runs of `units` that belong to this shard.
    pub(crate) fn stripes(self, units: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let mut next = units.start;
        std::iter::from_fn(move || {
            while next < units.end {
                let (start, (owner, end)) = (next, self.stripe_at(next));
                next = end.min(units.end);
                if owner == self.index {
                    return Some(start..next);
                }
            }
            None
        })
    }

    /// Whether a unit that holds many graphs is cut among all the shards. The first few are, which balances a small
    /// family at the price of every shard generating them.
    pub(crate) fn cuts(self, unit: u64) -> bool {
        self.count > 1 && unit < u64::from(self.count.min(16)) * 16
    }

    /// This shard's piece of a cut unit of `graphs` graphs.
    pub(crate) fn piece(self, unit: u64, graphs: usize) -> Range<usize> {
        let count = u64::from(self.count);
        let piece = (u64::from(self.index) + count - unit % count) % count;
        let bound = |piece: u64| (graphs as u64 * piece).div_ceil(count) as usize;
        bound(piece)..bound(piece + 1)
    }

    /// The owner and the end of the stripe that holds `unit`.
    fn stripe_at(self, unit: u64) -> (u32, u64) {
        if self.count == 1 {
            return (0, u64::MAX);
        }
        let stripes_per_level = ROUNDS * u64::from(self.count);
        let level = (unit / stripes_per_level + 1).ilog2();
        let level_start = stripes_per_level * ((1 << level) - 1);
        let stripe = (unit - level_start) >> level;
        ((stripe % u64::from(self.count)) as u32, level_start + ((stripe + 1) << level))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(r, k)| Some((r.trim().parse().ok()?, k.trim().parse().ok()?)));
        let shard = parsed.filter(|(index, count)| index < count).map(|(index, count)| Self { index, count });
        shard.ok_or("give R/K with R from 0 to K - 1, such as 0/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shards(count: u32) -> impl Iterator<Item = Shard> {
        (0..count).map(move |index| Shard { index, count })
    }

    #[test]
    fn stripes_cover_every_unit_once_and_evenly() {
        for (count, units) in [(1, 9), (2, 7), (3, 1_000), (7, 123_456), (100, 164_059_830_476)] {
            let mut stripes: Vec<_> = shards(count).flat_map(|shard| shard.stripes(0..units)).collect();
            stripes.sort_by_key(|stripe| stripe.start);
            assert_eq!(stripes.iter().try_fold(0, |end, next| (next.start == end).then_some(next.end)), Some(units));
            let fair = units / u64::from(count);
            for shard in shards(count) {
                let share: u64 = shard.stripes(0..units).map(|stripe| stripe.end - stripe.start).sum();
                assert!(share.abs_diff(fair) <= 1 + fair / 50, "{shard} has {share} of {units}");
            }
        }
    }

    #[test]
    fn single_graphs_go_round_the_shards_whether_cut_or_not() {
        for (unit, shard) in (0..20).flat_map(|unit| shards(3).map(move |shard| (unit, shard))) {
            assert_eq!(shard.piece(unit, 1).len(), shard.stripes(unit..unit + 1).count());
        }
    }
}
