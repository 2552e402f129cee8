//! Cartesian products, and several families at once.

use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, iter};

use itertools::Itertools;
use matcher_graph::{Graph, MAX_ORDER};

use crate::enumerate::Stream;
use crate::family::TIMES;
use crate::{Chunk, FamilyError, Selection, Series, cartesian_product};

/// What `--family` names: selections or Cartesian products of them, as in `prism:3..9, cycle:3..9 x path:2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FamilyList {
    /// The factors of each product. Nothing here is empty.
    products: Vec<Vec<Selection>>,
}

/// Consecutive members that have one name, which are generated only when it is iterated.
#[derive(Clone, Debug)]
pub struct NamedChunk {
    /// The family and size, such as `prism:7` or `cycle:5 x path:2`.
    pub name: Arc<str>,
    /// The product of the factors before the last.
    left: Option<Arc<Graph>>,
    last: Chunk,
}

impl FamilyList {
    /// The members of each list in turn, unless there are no lists.
    pub fn join(lists: &[Self]) -> Option<Self> {
        let products = lists.iter().flat_map(|list| list.products.clone()).collect();
        (!lists.is_empty()).then_some(Self { products })
    }

    /// Adds the disconnected members of the forest families, of which there must be one.
    pub fn with_forests(mut self) -> Result<Self, FamilyError> {
        if self.products.iter().flatten().all(|selection| selection.family().forest().is_none()) {
            return Err(FamilyError::NoForests(self.products[0][0].family()));
        }
        for selection in self.products.iter_mut().flatten().filter(|selection| selection.family().forest().is_some()) {
            *selection = selection.clone().with_forests()?;
        }
        Ok(self)
    }

    /// The number of members, where a formula gives it.
    pub fn count(&self) -> Option<u64> {
        let count = |factors: &[Selection]| factors.iter().try_fold(1, |count, next| next.count()?.checked_mul(count));
        self.products.iter().try_fold(0, |total, factors| count(factors)?.checked_add(total))
    }

    /// The [members](Self::members), cut into runs at fixed places.
    pub fn chunks(&self) -> impl Iterator<Item = NamedChunk> + Send + use<> {
        self.products.clone().into_iter().flat_map(|factors| chunks(&factors))
    }

    /// Every member with its name. In a product, the last factor varies fastest.
    pub fn members(&self) -> impl Iterator<Item = (Arc<str>, Graph)> + Send + use<> {
        self.chunks().flat_map(NamedChunk::named)
    }

    /// If just one size varies and has one member at each value: the series, and the m of each member in turn.
    pub fn series(&self) -> Option<(Series, Vec<usize>)> {
        let [factors] = &self.products[..] else { return None };
        let varying = factors.iter().flat_map(|factor| &factor.ranges).filter(|range| range.start() < range.end());
        let range = varying.exactly_one().ok()?.clone();
        let series: Series =
            self.to_string().replace(&format!("{}..{}", range.start(), range.end()), "m").parse().ok()?;
        let sizes = range.filter(|&m| series.order(m).is_ok()).collect();
        Some((series, sizes))
    }
}

fn chunks(factors: &[Selection]) -> Stream<NamedChunk> {
    let (last, others) = factors.split_last().expect("a product has a factor");
    let lefts: Stream<_> = match others {
        [] => Box::new(iter::once((String::new(), None))),
        _ => Box::new(
            chunks(others).flat_map(NamedChunk::named).map(|(name, left)| (format!("{name} x "), Some(Arc::new(left)))),
        ),
    };
    let last = last.clone();
    Box::new(lefts.flat_map(move |(prefix, left)| {
        last.chunks().map(move |last| NamedChunk {
            name: format!("{prefix}{}", last.class()).into(),
            left: left.clone(),
            last,
        })
    }))
}

impl NamedChunk {
    /// Each member with its name.
    pub fn named(self) -> impl Iterator<Item = (Arc<str>, Graph)> + Send {
        iter::repeat(self.name.clone()).zip(self)
    }
}

impl IntoIterator for NamedChunk {
    type Item = Graph;
    type IntoIter = Box<dyn Iterator<Item = Graph> + Send>;

    fn into_iter(self) -> Self::IntoIter {
        match self.left {
            None => self.last.into_iter(),
            Some(left) => Box::new(self.last.into_iter().map(move |right| cartesian_product(&left, &right))),
        }
    }
}

impl From<Selection> for FamilyList {
    fn from(selection: Selection) -> Self {
        Self { products: vec![vec![selection]] }
    }
}

impl FromStr for FamilyList {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let product = |text: &str| {
            let factors: Vec<Selection> = split_factors(text).into_iter().map(str::parse).try_collect()?;
            let largest = |factor: &Selection| factor.classes().iter().map(|class| class.order()).max();
            match factors.iter().flat_map(largest).fold(1, usize::saturating_mul) {
                ..=MAX_ORDER => Ok(factors),
                _ => Err(FamilyError::ProductTooLarge(factors.iter().join(" x "))),
            }
        };
        let products = split_before_name(text, &[',']).into_iter().map(product).try_collect()?;
        Ok(Self { products })
    }
}

/// The factors of a product. The `x` in `grid:4x5` or `cylinder:3xm` parts nothing.
pub(crate) fn split_factors(text: &str) -> Vec<&str> {
    split_before_name(text, &TIMES)
}

/// Splits at each separator that follows a size or a space, and comes before a word.
fn split_before_name<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, separator) in text.match_indices(separators) {
        let (before, after) = (&text[start..at], &text[at + separator.len()..]);
        let is_word =
            after.trim_start().chars().take(3).filter(|c| c.is_alphabetic() && !TIMES.contains(c)).count() == 3;
        if is_word && (before.contains(':') || before.ends_with(' ')) {
            parts.push(before.trim());
            start = at + separator.len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// Prints the notation that reads back as the same list.
impl fmt::Display for FamilyList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.products.iter().map(|factors| factors.iter().join(" x ")).join(", "))
    }
}
