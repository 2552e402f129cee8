//! The `NAME:SIZE` notation.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use matcher_graph::Graph;

use crate::{Chunk, Class, Family, FamilyError, Size, Sizing};

/// One family at one or more sizes, as in `grid2:12`, `grid:4x5`, `tree:3..15` or `grid:2..4x6`.
/// Ranges include both ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Never empty.
    classes: Vec<Class>,
}

impl Selection {
    /// Adds the disconnected members of a forest family.
    pub fn with_forests(self) -> Result<Self, FamilyError> {
        self.family().forest().ok_or(FamilyError::NoForests(self.family()))?;
        Ok(Self { classes: self.classes.into_iter().map(Class::with_forests).collect() })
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
        Self { classes: vec![class] }
    }
}

impl FromStr for Selection {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let (name, sizes) = text.split_once(':').unwrap_or((text, ""));
        let family: Family = name.parse()?;
        let syntax = || FamilyError::Syntax { family, typed: sizes.to_owned() };
        let range = |text| match parse_range(text).ok_or_else(syntax)? {
            range if range.is_empty() => Err(FamilyError::EmptyRange(*range.start(), *range.end())),
            range => Ok(range),
        };
        // The largest size goes first, so that an error names a size that was typed.
        let classes: Result<Vec<_>, _> = if family.sizing() == Sizing::Sides {
            let (rows, columns) = sizes.split_once(['x', 'X', '×']).ok_or_else(syntax)?;
            let (rows, columns) = (range(rows)?, range(columns)?);
            let sizes = rows.rev().flat_map(|r| columns.clone().rev().map(move |m| Size::Sides(r, m)));
            sizes.map(|size| Class::new(family, size)).collect()
        } else {
            range(sizes)?.rev().map(|size| family.at(size)).collect()
        };
        let mut classes = classes?;
        classes.reverse();
        if family.forest().is_some() && classes.iter().all(|class| class.order() % 3 != 0) {
            return Err(FamilyError::NoMembers(family));
        }
        Ok(Self { classes })
    }
}

fn parse_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
}

/// Prints the notation that reads back as the same sizes.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let range = |first: String, last: String| if first == last { first } else { format!("{first}..{last}") };
        let sizes = match (self.classes[0].size(), self.classes[self.classes.len() - 1].size()) {
            (Size::Sides(r, m), Size::Sides(last_r, last_m)) => {
                range(r.to_string(), last_r.to_string()) + "x" + &range(m.to_string(), last_m.to_string())
            }
            (first, last) => range(first.to_string(), last.to_string()),
        };
        f.pad(&format!("{}:{sizes}", self.family()))
    }
}
