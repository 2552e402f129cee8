//! From bounds for every m to a claim about a family sized by m.

use itertools::{Itertools, chain};
use matcher_core::{Budget, Named};
use matcher_families::Family;
use matcher_prover::{ProveError, Side, StripBound, proved_bounds};
use num_integer::lcm;

use super::{Evidence, Lemma};
use crate::{Check, Progression, Property, Term, Test};

/// A checked bound on one side of a value.
pub(super) struct Bound {
    pub side: Side,
    /// The bound at each m that it speaks of.
    pub at: Box<dyn Fn(usize) -> Option<i64> + Send + Sync>,
    pub rhythm: Rhythm,
}

/// From `start` on, a function of m gains an amount over each `period` that depends only on m modulo the period.
#[derive(Clone, Copy)]
pub(super) struct Rhythm {
    pub start: usize,
    pub period: usize,
}

impl From<StripBound> for Bound {
    fn from(bound: StripBound) -> Self {
        let rhythm = Rhythm { start: bound.from, period: bound.denominator as usize };
        Self { side: bound.side, rhythm, at: Box::new(move |m| bound.at(m)) }
    }
}

pub(super) fn lemma(check: &Check, family: Family) -> Option<Lemma> {
    matches!(family, Family::Grid2 | Family::Grid3 | Family::Grid).then_some(Lemma::Bounds(family, check.game()?))
}

pub(super) fn prove(family: Family, game: Named, budget: &Budget) -> Result<Evidence, ProveError> {
    let rows: &[usize] = match family {
        Family::Grid2 => &[2],
        Family::Grid3 => &[3],
        _ => &[2, 4],
    };
    let bounds: Vec<StripBound> =
        rows.iter().map(|&rows| proved_bounds(rows, game.game(), budget)).flatten_ok().try_collect()?;
    let statements = bounds.iter().map(ToString::to_string).collect();
    Ok(Evidence { statements, bounds: bounds.into_iter().map(Bound::from).collect(), ..Evidence::default() })
}

/// Whether bounds on a family imply every test of a check, for every m that it speaks of.
///
/// Past a common start, each bound and each number in the check is linear along every residue class of a common period.
/// So a bound that is good enough at m, and loses no ground between m and m + period, is good enough in all m's class.
pub(super) fn implies(bounds: &[Bound], check: &Check, family: Family) -> bool {
    // `grid` has two sides, so no bounds in m cover it.
    let (Some(game), Ok(first)) = (check.game(), family.at(1)) else { return false };
    let (per_m, per_round) = (first.order(), game.game().pattern.order());
    let rhythm = Rhythm { start: 1, period: per_round };
    let by_counting = [
        Bound { side: Side::AtLeast, rhythm, at: Box::new(|_| Some(0)) },
        Bound { side: Side::AtMost, rhythm, at: Box::new(move |m| Some((per_m * m / per_round) as i64)) },
    ];
    let bounds = chain(bounds, &by_counting).collect_vec();
    let sizes = match check.when.map(|when| when.property) {
        Some(Property::M(_, sizes)) => sizes,
        _ => Progression::new(1, 1),
    };
    let rhythms =
        chain!(bounds.iter().map(|bound| bound.rhythm), [sizes.rhythm()], check.tests.iter().flat_map(rhythms));
    let Rhythm { start, period } = rhythms.fold(rhythm, Rhythm::with);

    let demands = |test: &Test, m| demands(test, family, m, (per_m * m).div_ceil(per_round) as i64);
    let meets = |m: usize, ((side, now), (_, later)): (Demand, Demand)| {
        bounds.iter().filter(|bound| bound.side == side).any(|bound| {
            let keeps_up = |here| (bound.at)(m + period).is_some_and(|next| side.implies(next - here, later - now));
            (bound.at)(m).is_some_and(|here| side.implies(here, now) && (m < start || keeps_up(here)))
        })
    };
    let has_slope = |m: usize, rounds: usize, columns: usize| {
        let gains = bounds.iter().filter(|bound| bound.side == Side::AtMost);
        let mut gains = gains.filter_map(|bound| Some((bound.at)(m + period)? - (bound.at)(m)?));
        rounds < columns && gains.any(|gain| gain * columns as i64 <= (rounds * period) as i64)
    };
    let passes = |(m, test): (usize, &Test)| match *test {
        Test::Slope(rounds, columns) => m < start || has_slope(m, rounds, columns),
        _ => match (demands(test, m), demands(test, if m < start { m } else { m + period })) {
            (Some(now), Some(later)) => now.into_iter().zip(later).all(|pair| meets(m, pair)),
            _ => false,
        },
    };
    (1..start + period).filter(|&m| sizes.contains(m)).cartesian_product(check.tests).all(passes)
}

type Demand = (Side, i64);

/// The bounds that would imply a test at m, where a perfect game has `all` rounds; `None` if no bounds would.
fn demands(test: &Test, family: Family, m: usize, all: i64) -> Option<Vec<Demand>> {
    let number = |term| if let Term::InM(_, formula) = term { Some(formula.at(m) as i64) } else { None };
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
