//! Counts the perfect MOPs from a table, without listing them.

use std::collections::BTreeMap;

use itertools::iproduct;
use matcher_checker::classes::{FINISH, Family, JOIN, START};
use matcher_core::Game;

use super::shipped_table;

/// What the table of one game's perfection says about the caps that lack no vertex.
pub struct Census {
    empty: usize,
    /// The class of the cap that has these two under its apex.
    join: Vec<Vec<usize>>,
    /// Whether that cap and its edge are a perfect MOP.
    is_perfect: Vec<Vec<bool>>,
    /// For each class but the empty cap's, the two under the apex of one of its caps, which were found before it.
    parts: BTreeMap<usize, [usize; 2]>,
}

impl Census {
    /// The greatest order that can be counted in 128 bits.
    pub const MAX_ORDER: usize = 66;

    /// The census for `game`, if the solver has its table.
    pub fn of(game: &Game) -> Option<Self> {
        let (table, grammar) = (shipped_table(Family::Mop, game)?, Family::Mop.grammar());
        let step = |rule: usize, parts: &[usize]| table.step(grammar, rule, grammar.rules()[rule].all(), parts);
        let classes = || 0..usize::from(table.classes[grammar.kinds() - 1]);
        let join: Vec<Vec<_>> = classes().map(|a| classes().map(|b| step(JOIN, &[a, b]).0).collect()).collect();
        let is_perfect = classes().map(|a| classes().map(|b| step(FINISH, &[a, b]).1 == 1).collect()).collect();
        let (empty, mut parts) = (step(START, &[]).0, BTreeMap::new());
        loop {
            let found: Vec<_> = parts.keys().copied().chain([empty]).collect();
            for (&a, &b) in iproduct!(&found, &found).filter(|&(&a, &b)| join[a][b] != empty) {
                parts.entry(join[a][b]).or_insert([a, b]);
            }
            if parts.len() < found.len() {
                return Some(Self { empty, join, is_perfect, parts });
            }
        }
    }

    /// For each order from 3 to [`Census::MAX_ORDER`]: the order, the number of MOPs, and how many are perfect.
    /// Isomorphic graphs count once.
    pub fn counts(&self) -> Vec<(usize, u128, u128)> {
        // For each size, the number of caps by their class and that of their mirror image.
        let mut caps = vec![BTreeMap::from([((self.empty, self.empty), 1)])];
        while caps.len() < Self::MAX_ORDER - 2 {
            let mut next = BTreeMap::new();
            for ((a, mirror_a), (b, mirror_b), count) in pairs(&caps) {
                *next.entry((self.join[a][b], self.join[mirror_b][mirror_a])).or_default() += count;
            }
            caps.push(next);
        }
        let row = |order| (order, self.count(&caps, order, |_| true), self.count(&caps, order, |caps| self.wins(caps)));
        (3..=Self::MAX_ORDER).map(row).collect()
    }

    /// Counts the MOPs that are `wanted`, which is told the caps round one triangle. A MOP has one outer cycle, so by
    /// Burnside's lemma this is the mean number of triangulations that each symmetry of the polygon keeps.
    fn count(&self, caps: &[Caps], order: usize, wanted: impl Fn([usize; 3]) -> bool) -> u128 {
        let (n, join) = (order as u128, |a: usize, b: usize| self.join[a][b]);
        let when = |triangle, count: u128| if wanted(triangle) { count } else { 0 };
        let mut kept: u128 = pairs(&caps[..order - 2]).map(|(a, b, count)| when([a.0, b.0, self.empty], count)).sum();
        if order.is_multiple_of(3) {
            // A third of a turn keeps a central triangle.
            kept += 2 * n / 3 * caps[order / 3 - 1].iter().map(|(a, &count)| when([a.0; 3], count)).sum::<u128>();
        }
        if order.is_multiple_of(2) {
            // A half turn keeps a diameter. A mirror runs along one, or across the chord of a kite.
            for ((a, mirror_a), (b, mirror_b), count) in pairs(&caps[..order / 2 - 1]) {
                let triangles =
                    [[a, b, join(a, b)], [a, b, join(mirror_b, mirror_a)], [a, join(b, mirror_b), mirror_a]];
                kept += n / 2 * triangles.map(|triangle| when(triangle, count)).iter().sum::<u128>();
            }
        } else {
            // A mirror keeps the triangle on the edge that it crosses.
            kept += n * caps[order / 2 - 1].iter().map(|(a, &count)| when([a.0, a.1, self.empty], count)).sum::<u128>();
        }
        kept / (2 * n)
    }

    /// Whether a triangle with caps of these classes round it is perfect. It moves the triangle out to an outer edge.
    fn wins(&self, [a, b, c]: [usize; 3]) -> bool {
        self.parts.get(&c).map_or(self.is_perfect[a][b], |&[first, second]| self.wins([self.join[a][b], first, second]))
    }

    /// The factor by which the perfect MOPs grow with each vertex in the limit, to about six digits. All MOPs grow by 4.
    ///
    /// It is one over the radius of convergence of the series that count the caps that some perfect MOP has.
    pub fn growth(&self) -> f64 {
        let classes = || self.parts.keys().copied().chain([self.empty]);
        let is_used = |c| iproduct!(classes(), classes()).any(|(a, b)| self.wins([c, a, b]));
        let used: Vec<_> = classes().filter(|&c| is_used(c)).collect();
        let converges = |x: f64| {
            let mut sums = vec![0.0; self.join.len()];
            (0..5000).all(|_| {
                let mut next = vec![0.0; sums.len()];
                next[self.empty] = 1.0;
                iproduct!(&used, &used).for_each(|(&a, &b)| next[self.join[a][b]] += x * sums[a] * sums[b]);
                sums = next;
                used.iter().all(|&class| sums[class] < 1e6)
            })
        };
        let halve = |(low, high): (f64, f64), _| {
            let middle = low.midpoint(high);
            if converges(1.0 / middle) { (low, middle) } else { (middle, high) }
        };
        (0..22).fold((0.0, 4.0), halve).1
    }
}

type Caps = BTreeMap<(usize, usize), u128>;

/// The ways to choose two caps that together are as large as the last of `caps`, and how many each stands for.
fn pairs(caps: &[Caps]) -> impl Iterator<Item = ((usize, usize), (usize, usize), u128)> {
    let sizes = caps.iter().zip(caps.iter().rev());
    sizes.flat_map(|(first, second)| iproduct!(first, second)).map(|((&a, m), (&b, n))| (a, b, m * n))
}
