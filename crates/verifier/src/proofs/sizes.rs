//! From bounds for every m to a claim about a family sized by m.

use itertools::{Itertools, chain};
use matcher_checker::{FamilyBounds, Formula, Side, Statement};
use matcher_core::{Budget, Named};
use matcher_families::Family;
use matcher_prover::{ProveError, prove_formula};
use num_integer::lcm;

use super::Lemma;
use crate::{Check, Progression, Property, Term, Test};

/// The checker's name for a family, or for the parts of it that are within reach.
fn constructions(family: Family) -> Vec<&'static str> {
    match family {
        Family::Grid => vec!["grid:2xm", "grid:4xm"],
        Family::Grid2 => vec!["grid:2xm"],
        Family::Grid3 => vec!["grid:3xm"],
        Family::Rook | Family::DoubleCorona | Family::Caterpillar | Family::Comb => vec![family.name()],
        _ => Vec::new(),
    }
}

pub(super) fn lemma(check: &Check, family: Family) -> Option<Lemma> {
    (!constructions(family).is_empty()).then_some(Lemma::Bounds(family, check.game()?))
}

pub(super) fn prove(family: Family, game: Named, budget: &Budget) -> Result<Vec<Statement>, ProveError> {
    let prove = |name: &str| {
        let construction = name.parse().expect("the checker knows the paper's families");
        Ok(Statement::Family(prove_formula(&construction, game.game(), budget)?.statement))
    };
    constructions(family).into_iter().map(prove).collect()
}

/// Whether bounds on a family imply every test of a check, for every m that it speaks of.
///
/// Past a common start, each bound and each number in the check is linear along every residue class of a common period.
/// So a bound that is good enough at m, and loses no ground between m and m + period, is good enough in all m's class.
pub(super) fn implies(FamilyBounds { lower, upper, .. }: &FamilyBounds, check: &Check, family: Family) -> bool {
    // `grid` has two sides, so no bounds in m cover it.
    let (Some(game), Ok(first)) = (check.game(), family.at(1)) else { return false };
    let (per_m, per_round) = (first.order(), game.game().pattern.order());
    let sizes = match check.when.map(|when| when.property) {
        Some(Property::M(_, sizes)) => sizes,
        _ => Progression::new(1, 1),
    };
    let of_bounds = [lower, upper].map(|bound| Rhythm { start: bound.regular_from(), period: bound.period() });
    let rhythms = chain!(of_bounds, [sizes.rhythm()], check.tests.iter().flat_map(rhythms));
    let Rhythm { start, period } = rhythms.fold(Rhythm { start: 1, period: per_round }, Rhythm::with);

    // How far each bound is on the right side of what a test demands of it.
    let margins = |test: &Test, m: usize| -> Option<Vec<i128>> {
        let margin = |(side, number)| match side {
            Side::AtLeast => Some(lower.at(m as u64)? - number),
            Side::AtMost => Some(number - upper.at(m as u64)?),
        };
        demands(test, family, m, (per_m * m).div_ceil(per_round) as i128)?.into_iter().map(margin).collect()
    };
    let passes = |(m, test): (usize, &Test)| match *test {
        Test::Slope(rounds, columns) => rounds < columns && has_slope_at_most(upper, rounds, columns),
        _ => margins(test, m)
            .zip(margins(test, if m < start { m } else { m + period }))
            .is_some_and(|(now, later)| now.into_iter().zip(later).all(|(now, later)| 0 <= now && now <= later)),
    };
    (1..start + period).filter(|&m| sizes.contains(m)).cartesian_product(check.tests).all(passes)
}

fn has_slope_at_most(bound: &Formula, rounds: usize, columns: usize) -> bool {
    bound.gain() * columns as i64 <= (rounds * bound.period()) as i64
}

/// From `start` on, a function of m gains an amount over each `period` that depends only on m modulo the period.
#[derive(Clone, Copy)]
struct Rhythm {
    start: usize,
    period: usize,
}

/// The bounds that would imply a test at m, where a perfect game has `all` rounds; `None` if no bounds would.
fn demands(test: &Test, family: Family, m: usize, all: i128) -> Option<Vec<(Side, i128)>> {
    let number = |term| if let Term::InM(_, formula) = term { Some(formula.at(m) as i128) } else { None };
    let between = |least, most| vec![(Side::AtLeast, least), (Side::AtMost, most)];
    let perfect = |is_perfect| vec![if is_perfect { (Side::AtLeast, all) } else { (Side::AtMost, all - 1) }];
    match *test {
        Test::Is(term) => Some(between(number(term)?, number(term)?)),
        Test::Either(more, less) if number(more)? == number(less)? + 1 => Some(between(number(less)?, number(more)?)),
        Test::AtLeast(term) => Some(vec![(Side::AtLeast, number(term)?)]),
        Test::AtMost(term) => Some(vec![(Side::AtMost, number(term)?)]),
        Test::Perfect => Some(perfect(true)),
        Test::Imperfect => Some(perfect(false)),
        Test::PerfectIff(Property::M(_, sizes)) => Some(perfect(sizes.contains(m))),
        // These are defined as m disjoint P3s with some edges between them.
        Test::Has(Property::MuIsM) if matches!(family, Family::Comb | Family::Caterpillar | Family::DoubleCorona) => {
            Some(Vec::new())
        }
        // What is proved is the corrected claim, which the other tests state.
        Test::Misprint { .. } => Some(Vec::new()),
        _ => None,
    }
}

/// The rhythms of all that [`demands`] reads from a test.
fn rhythms(test: &Test) -> Vec<Rhythm> {
    let of = |term| match term {
        Term::InM(_, formula) => vec![Rhythm { start: formula.regular_from(), period: formula.period() }],
        _ => Vec::new(),
    };
    match *test {
        Test::Is(term) | Test::AtLeast(term) | Test::AtMost(term) => of(term),
        Test::Either(one, other) => [of(one), of(other)].concat(),
        Test::PerfectIff(Property::M(_, sizes)) => vec![sizes.rhythm()],
        _ => Vec::new(),
    }
}

impl Rhythm {
    fn with(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), period: lcm(self.period, other.period) }
    }
}

impl Progression {
    fn rhythm(self) -> Rhythm {
        Rhythm { start: self.last.map_or(self.first, |last| last + 1), period: self.step }
    }
}
