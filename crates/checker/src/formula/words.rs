//! Writes a formula as a paper would.

use std::collections::BTreeMap;
use std::fmt;

use num_integer::gcd;

use super::Formula;

/// ⌊(slope·m + constant)/denominator⌋, with the slope in lowest terms.
#[derive(Clone, Copy)]
struct Floor {
    slope: i64,
    constant: i64,
    denominator: i64,
}

impl Floor {
    fn at(self, m: usize) -> i64 {
        (self.slope * m as i64 + self.constant).div_euclid(self.denominator)
    }

    /// The brackets, if any, in which it needs no constant.
    fn plain_brackets(self) -> Option<[char; 2]> {
        match self.constant.rem_euclid(self.denominator) {
            0 => Some(['⌊', '⌋']),
            rest => (rest == self.denominator - 1).then_some(['⌈', '⌉']),
        }
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { slope, constant, denominator } = *self;
        let term = match slope {
            0 => return f.write_str(&signed(constant)),
            1 => "m".to_owned(),
            _ => format!("{}m", signed(slope)),
        };
        match self.plain_brackets() {
            _ if denominator == 1 => write!(f, "{term}{}", plus(constant)),
            Some([open, close]) => write!(f, "{open}{term}/{denominator}{close}{}", plus(self.at(0))),
            None => write!(f, "⌊({term}{})/{denominator}⌋", plus(constant)),
        }
    }
}

impl Formula {
    /// What it is from [`Formula::regular_from`] on, such as `⌈m/2⌉` or `⌊m/3⌋ (plus 1 if m ≡ 4 mod 6)`.
    pub fn expression(&self) -> String {
        let sizes = self.regular_from()..self.regular_from() + self.period;
        let common = gcd(self.gain, self.period as i64);
        let (slope, denominator) = (self.gain / common, self.period as i64 / common);
        // For each m, the least constant that fits it, and the two that fit it in plain brackets.
        let constants = sizes.clone().flat_map(|m| {
            let least = denominator * self.near(m) - slope * m as i64;
            [least, least + (-least).rem_euclid(denominator), least + (-least - 1).rem_euclid(denominator)]
        });
        let floors = constants.map(|constant| Floor { slope, constant, denominator });
        let misses = |floor: Floor| sizes.clone().filter(move |&m| floor.at(m) != self.near(m));
        let cost = |&floor: &Floor| (misses(floor).count(), floor.plain_brackets().is_none(), floor.at(0).abs());
        let floor = floors.min_by_key(cost).expect("a period is not empty");

        let mut residues = BTreeMap::<i64, Vec<usize>>::new();
        misses(floor).for_each(|m| residues.entry(self.near(m) - floor.at(m)).or_default().push(m % self.period));
        let corrections = residues.into_iter().map(|(change, mut residues)| {
            residues.sort_unstable();
            let (word, residues) = (if change < 0 { "less" } else { "plus" }, joined(residues, " or "));
            format!("{word} {} if m ≡ {residues} mod {}", change.abs(), self.period)
        });
        match joined(corrections, "; ").as_str() {
            "" => floor.to_string(),
            corrections => format!("{floor} ({corrections})"),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let early = self.from..self.regular_from();
        write!(f, "{} for every m ≥ {}", self.expression(), early.end)?;
        let values = joined(early.clone().map(|m| signed(self.near(m))), ", ");
        match early.len() {
            0 => Ok(()),
            1..=3 => write!(f, ", and {values} for m = {}", joined(early, ", ")),
            _ => write!(f, ", and {values} for m = {} to {}", early.start, early.end - 1),
        }
    }
}

fn signed(number: i64) -> String {
    number.to_string().replace('-', "−")
}

fn plus(number: i64) -> String {
    match number {
        0 => String::new(),
        1.. => format!(" + {number}"),
        _ => format!(" − {}", -number),
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
