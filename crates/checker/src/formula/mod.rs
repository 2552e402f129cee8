//! Functions of m that are linear in each residue class, from some m on.

mod words;

use num_integer::lcm;

use crate::Side;

/// A whole number for every m from some first one on: a few values, the last of which repeat with a fixed gain.
///
/// Equal functions are equal formulas. One prints in floors, ceilings and residues, and then its exceptions:
///
/// ```
/// use matcher_checker::Formula;
///
/// let formula = Formula::new(1, vec![0, 1, 2], 2, 1).unwrap();
/// assert_eq!(formula.to_string(), "⌈m/2⌉ for every m ≥ 2, and 0 for m = 1");
/// assert_eq!(formula.at(1_000_001), Some(500_001));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    from: usize,
    values: Vec<i64>,
    period: usize,
    gain: i64,
}

impl Formula {
    /// Every formula has shown its whole period before this m.
    pub const HORIZON: usize = 4096;
    /// With numbers no larger, nothing overflows up to the horizon.
    const LARGEST: u64 = 1 << 32;

    /// The function that takes `values` at m = `from`, `from + 1`, …, and after them is `gain` more than it was
    /// `period` earlier. `None` if there is not a whole period of values, or they pass the horizon or 2³².
    pub fn new(from: usize, mut values: Vec<i64>, period: usize, gain: i64) -> Option<Self> {
        let is_small = values.iter().chain([&gain]).all(|value| value.unsigned_abs() <= Self::LARGEST);
        if !is_small || !(1..=values.len()).contains(&period) || from.saturating_add(values.len()) > Self::HORIZON {
            return None;
        }
        let tail = &values[values.len() - period..];
        let share = |part: usize| gain * part as i64 / period as i64;
        let repeats = |part: usize| {
            let divides = period.is_multiple_of(part) && share(part) * (period / part) as i64 == gain;
            divides && (part..period).all(|i| tail[i] - tail[i - part] == share(part))
        };
        let (period, gain) = (1..=period).find(|&part| repeats(part)).map(|part| (part, share(part)))?;
        while values.len() > period && values[values.len() - 1] - values[values.len() - 1 - period] == gain {
            values.pop();
        }
        Some(Self { from, values, period, gain })
    }

    /// The function `at`, which the caller knows to gain a fixed amount in each `period` from `regular_from` on.
    pub fn from_fn(from: usize, regular_from: usize, period: usize, at: impl Fn(usize) -> i64) -> Option<Self> {
        let start = regular_from.max(from);
        let end = start.checked_add(period).filter(|&end| end <= Self::HORIZON)?;
        Self::new(from, (from..end).map(&at).collect(), period, at(end).checked_sub(at(start))?)
    }

    /// The value at `m`; `None` before the first m.
    pub fn at(&self, m: u64) -> Option<i128> {
        let index = m.checked_sub(self.from as u64)?;
        let periods = index.saturating_sub((self.values.len() - self.period) as u64) / self.period as u64;
        let value = self.values[(index - periods * self.period as u64) as usize];
        Some(i128::from(value) + i128::from(periods) * i128::from(self.gain))
    }

    /// The first m.
    pub fn first(&self) -> usize {
        self.from
    }

    /// The least m from which every period gains the same.
    pub fn regular_from(&self) -> usize {
        self.from + self.values.len() - self.period
    }

    /// The shortest period.
    pub fn period(&self) -> usize {
        self.period
    }

    /// What one period adds.
    pub fn gain(&self) -> i64 {
        self.gain
    }

    /// The value at an m that is known to lie between the first m and a few horizons.
    pub(crate) fn near(&self, m: usize) -> i64 {
        self.at(m as u64).expect("m is not before the first") as i64
    }

    /// The same function with another value at one m, which is not before the first.
    pub(crate) fn except(&self, m: usize, value: i64) -> Option<Self> {
        let at = |other| if other == m { value } else { self.near(other) };
        Self::from_fn(self.from, self.regular_from().max(m + 1), self.period, at)
    }

    /// At each m, the stronger of two bounds on `side`; `self` alone where `other` has not begun.
    pub(crate) fn stronger(&self, side: Side, other: &Self) -> Option<Self> {
        let period = Some(lcm(self.period, other.period)).filter(|&period| period <= Self::HORIZON)?;
        let gain = |formula: &Self| formula.gain * (period / formula.period) as i64;
        let (steeper, flatter) = if side.implies(gain(self), gain(other)) { (self, other) } else { (other, self) };
        // With equal slopes both repeat together. Otherwise the steeper stays ahead once it leads for a whole period.
        let mut start = self.regular_from().max(other.regular_from());
        let leads = |m| gain(self) == gain(other) || side.implies(steeper.near(m), flatter.near(m));
        while start < Self::HORIZON && !(start..start + period).all(leads) {
            start += period;
        }
        let is_stronger = |m| m >= other.from && side.implies(other.near(m), self.near(m));
        Self::from_fn(self.from, start, period, |m| if is_stronger(m) { other.near(m) } else { self.near(m) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stronger_of_two_bounds_is_taken_at_every_m() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = |from| {
            let period = random.usize(1..5);
            let values = (0..period + random.usize(..4)).map(|_| random.i64(-9..9)).collect();
            Formula::new(from, values, period, random.i64(-2..4)).unwrap()
        };
        for trial in 0..2000 {
            let (ours, theirs) = (any(2), any(trial % 6));
            let (most, least) = (ours.stronger(Side::AtLeast, &theirs), ours.stronger(Side::AtMost, &theirs));
            for m in (2..60).chain(100_000..100_012) {
                let both = || ours.at(m).into_iter().chain(theirs.at(m));
                assert_eq!(most.as_ref().unwrap().at(m), both().max(), "{ours:?} {theirs:?} {m}");
                assert_eq!(least.as_ref().unwrap().at(m), both().min(), "{ours:?} {theirs:?} {m}");
            }
        }
    }

    #[test]
    fn bounds_that_cross_past_the_horizon_have_no_formula() {
        let (level, rising) = (Formula::new(1, vec![5000], 1, 0).unwrap(), Formula::new(1, vec![0], 1, 1).unwrap());
        assert_eq!(level.stronger(Side::AtLeast, &rising), None);
    }
}
