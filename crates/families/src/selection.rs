//! The `NAME:SIZE` notation.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use matcher_graph::Graph;

use crate::{Chunk, Class, Family, FamilyError, Size};

/// One family at one or more sizes, as in `grid2:12`, `grid:4x5`, `tree:3..15` or `grid:2..4x6`.
/// Ranges include both ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The one or two numbers of the size, as they were asked for.
    pub(crate) ranges: Vec<RangeInclusive<usize>>,
    /// Never empty.
    classes: Vec<Class>,
}

impl Selection {
    /// Adds the disconnected members of a forest family.
    pub fn with_forests(self) -> Result<Self, FamilyError> {
        self.family().forest().ok_or(FamilyError::NoForests(self.family()))?;
        Ok(Self { classes: self.classes.into_iter().map(Class::with_forests).collect(), ..self })
    }

    /// The family.
    pub fn family(&self) -> Family {
        self.classes[0].family()
    }

    /// The sizes in increasing order; grids by rows, then by columns.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The number of members, where [`Class::count`] knows it.
    pub fn count(&self) -> Option<u64> {
        self.classes.iter().map(|class| class.count()).sum()
    }

    /// The chunks of each class in turn.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk> + Send + use<> {
        self.classes.clone().into_iter().flat_map(Class::chunks)
    }

    /// The members of each class in turn.
    pub fn members(&self) -> impl Iterator<Item = Graph> + Send + use<> {
        self.chunks().flatten()
    }
}

impl From<Class> for Selection {
    fn from(class: Class) -> Self {
        let sizes = match class.size() {
            Size::M(size) | Size::Order(size) => vec![size],
            Size::Sides(a, b) => vec![a, b],
        };
        Self { ranges: sizes.into_iter().map(|size| size..=size).collect(), classes: vec![class] }
    }
}

impl FromStr for Selection {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let (name, sizes) = text.split_once(':').unwrap_or((text, ""));
        let family: Family = name.parse()?;
        let ranges = family.read_size(sizes, parse_range)?;
        if let Some(range) = ranges.iter().find(|range| range.is_empty()) {
            return Err(FamilyError::EmptyRange(*range.start(), *range.end()));
        }
        // The corners go first, so that an error comes at once and names a size that was typed.
        let corner = |end: fn(&RangeInclusive<usize>) -> &usize| ranges.iter().map(end).copied().collect_vec();
        let (first, last) = (corner(RangeInclusive::start), corner(RangeInclusive::end));
        match family.with_numbers(&last) {
            // Which k a Petersen graph may have depends on its n, so its ranges skip the pairs that name no graph.
            Ok(_) | Err(FamilyError::TooSmall(..)) if family == Family::Petersen => {
                family.with_numbers(&[last[0], first[1]])?
            }
            largest => largest.and(family.with_numbers(&first))?,
        };
        let sizes = ranges.iter().cloned().multi_cartesian_product();
        let classes = sizes.flat_map(|numbers| family.with_numbers(&numbers)).collect_vec();
        if family.forest().is_some() && classes.iter().all(|class| class.order() % 3 != 0) {
            return Err(FamilyError::NoMembers(family));
        }
        Ok(Self { ranges, classes })
    }
}

fn parse_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
}

/// Prints the notation that reads back as the same sizes.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let write = |range: &RangeInclusive<usize>| [range.start(), range.end()].into_iter().dedup().join("..");
        let sizes = self.ranges.iter().map(write).join("x");
        f.pad(&format!("{}:{sizes}", self.family()))
    }
}
