//! Families with one size left as the variable.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use matcher_graph::{Graph, MAX_ORDER};

use crate::list::split_factors;
use crate::table::Rule;
use crate::{Class, Family, FamilyError, cartesian_product};

/// One graph for each m, as in `prism`, `path-power:mx2`, `cylinder:3xm` or `cycle x path:2`.
///
/// ```
/// let series: matcher_families::Series = "cylinder:3xm".parse()?;
/// assert_eq!((series.least(), series.at(5)?.order(), series.name(5)), (3, 15, "cylinder:3x5".to_owned()));
/// # Ok::<(), matcher_families::FamilyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    factors: Vec<Factor>,
    least: usize,
}

/// One family in a [`Series`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Factor {
    /// The family.
    pub family: Family,
    /// The one or two numbers of its size. `None` is the variable.
    pub size: Vec<Option<usize>>,
}

impl Series {
    /// The factors of the Cartesian product; most series have just one.
    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    /// The least m that has a member.
    pub fn least(&self) -> usize {
        self.least
    }

    /// The member at `m`, numbered as `--family` numbers it.
    pub fn at(&self, m: usize) -> Result<Graph, FamilyError> {
        let members = self.classes(m)?.into_iter().flat_map(Class::only_member);
        Ok(members.reduce(|left, right| cartesian_product(&left, &right)).expect("a series has a factor"))
    }

    /// The number of vertices of the member at `m`.
    pub fn order(&self, m: usize) -> Result<usize, FamilyError> {
        Ok(self.classes(m)?.into_iter().map(Class::order).product())
    }

    /// The name of the member at `m`, such as `prism:7`.
    pub fn name(&self, m: usize) -> String {
        self.factors
            .iter()
            .map(|factor| format!("{}:{}", factor.family, factor.numbers(m).iter().join("x")))
            .join(" x ")
    }

    fn classes(&self, m: usize) -> Result<Vec<Class>, FamilyError> {
        let class = |factor: &Factor| factor.family.with_numbers(&factor.numbers(m));
        let classes: Vec<_> = self.factors.iter().map(class).try_collect()?;
        match classes.iter().map(|class| class.order()).fold(1, usize::saturating_mul) {
            ..=MAX_ORDER => Ok(classes),
            _ => Err(FamilyError::ProductTooLarge(self.name(m))),
        }
    }
}

impl Factor {
    fn numbers(&self, m: usize) -> Vec<usize> {
        self.size.iter().map(|number| number.unwrap_or(m)).collect()
    }
}

impl FromStr for Factor {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let (name, size) = text.split_once(':').unwrap_or((text, "m"));
        let family: Family = name.parse()?;
        if let Rule::Listed(..) = family.rule() {
            return Err(FamilyError::ManyMembers(family));
        }
        let read = |number: &str| match number {
            "" | "m" | "M" | "n" | "N" => Some(None),
            _ => number.parse().ok().map(Some),
        };
        let size = family.read_size(size, read).map_err(|_| FamilyError::SeriesSyntax(family, text.to_owned()))?;
        Ok(Self { family, size })
    }
}

impl FromStr for Series {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let series = Self { factors: split_factors(text).into_iter().map(str::parse).try_collect()?, least: 0 };
        if series.factors.iter().all(|factor| !factor.size.contains(&None)) {
            return Err(FamilyError::NoVariable(series.to_string()));
        }
        match (0..=MAX_ORDER).find(|&m| series.order(m).is_ok()) {
            Some(least) => Ok(Self { least, ..series }),
            // Every family allows a size of 3, so this error is about the other sizes.
            None => Err(series.order(3).expect_err("no m has a member")),
        }
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let write = |number: &Option<usize>| number.map_or("m".to_owned(), |number| number.to_string());
        match self.size[..] {
            [None] => self.family.fmt(f),
            _ => write!(f, "{}:{}", self.family, self.size.iter().map(write).join("x")),
        }
    }
}

/// Prints the notation that reads back as the same series.
impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.factors.iter().join(" x "))
    }
}
