//! The families' names and sizes.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use matcher_graph::MAX_ORDER;

use crate::table::Rule;
use crate::{Class, Family, FamilyError, Forest, nearest_name};

/// The ways to write the sign in `4x5`, and between the factors of a product.
pub(crate) const TIMES: [char; 4] = ['x', 'X', '×', '□'];

/// Which kind of [`Size`] a family takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sizing {
    /// One member for each m.
    M,
    /// One member for each pair of numbers, such as rows and columns.
    Sides,
    /// All the members with a number of vertices.
    Order,
}

/// A size within a family. It prints as `12` or `4x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// The parameter m.
    M(usize),
    /// Two numbers, such as rows and then columns.
    Sides(usize, usize),
    /// The number of vertices.
    Order(usize),
}

impl Family {
    /// Which kind of size this family takes.
    pub fn sizing(self) -> Sizing {
        match self.rule() {
            Rule::M(..) => Sizing::M,
            Rule::Sides(..) => Sizing::Sides,
            Rule::Order(..) | Rule::Listed(..) => Sizing::Order,
        }
    }

    /// The values of m, of one side, or of the order at which members can be generated.
    pub fn size_range(self) -> RangeInclusive<usize> {
        match self.rule() {
            Rule::M(least, order, _) => least..=(least..).take_while(|&m| order(m) <= MAX_ORDER).last().unwrap_or(0),
            Rule::Order(least, _) => least..=MAX_ORDER,
            Rule::Listed(least, most) => least..=most,
            Rule::Sides(..) => 1..=MAX_ORDER,
        }
    }

    /// The members with this m or this order, whichever the family is sized by.
    pub fn at(self, size: usize) -> Result<Class, FamilyError> {
        Class::new(self, if self.sizing() == Sizing::M { Size::M(size) } else { Size::Order(size) })
    }

    /// The recogniser of a forest family.
    pub fn forest(self) -> Option<Forest> {
        match self {
            Self::ForestD => Some(Forest::D),
            Self::ForestE => Some(Forest::E),
            Self::ForestF => Some(Forest::F),
            _ => None,
        }
    }

    /// The class whose size is written with these numbers, one or two as the family takes.
    pub(crate) fn with_numbers(self, numbers: &[usize]) -> Result<Class, FamilyError> {
        match *numbers {
            [a, b] => Class::new(self, Size::Sides(a, b)),
            _ => self.at(numbers[0]),
        }
    }

    /// The one or two numbers in a size, as `read` takes each.
    pub(crate) fn read_size<T>(self, text: &str, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, FamilyError> {
        let count = if self.sizing() == Sizing::Sides { 2 } else { 1 };
        let numbers: Option<Vec<T>> = text.split(TIMES).map(|number| read(number.trim())).collect();
        let syntax = || FamilyError::Syntax { family: self, typed: text.to_owned() };
        numbers.filter(|numbers| numbers.len() == count).ok_or_else(syntax)
    }
}

impl FromStr for Family {
    type Err = FamilyError;

    fn from_str(typed: &str) -> Result<Self, FamilyError> {
        let name = typed.trim().to_lowercase().replace(['_', ' '], "-");
        let named = |name: &str| Self::ALL.into_iter().find(|family| family.name() == name);
        named(&name).ok_or_else(|| FamilyError::UnknownName {
            typed: typed.to_owned(),
            nearest: nearest_name(&name, Self::ALL.map(Self::name)).and_then(named),
        })
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::M(size) | Self::Order(size) => size.fmt(f),
            Self::Sides(rows, columns) => f.pad(&format!("{rows}x{columns}")),
        }
    }
}
