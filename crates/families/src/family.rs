//! The families' names and sizes.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use matcher_graph::MAX_ORDER;

use crate::enumerate::{connected, mops, trees};
use crate::{Class, FamilyError, Forest};

/// A named family of graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    /// The 2×m [`grid`](crate::grid).
    Grid2,
    /// The 3×m [`grid`](crate::grid).
    Grid3,
    /// The r×m [`grid`](crate::grid).
    Grid,
    /// The [`rook`](crate::rook) graphs with two rows.
    Rook,
    /// The [`double_corona`](crate::double_corona)s of complete graphs.
    DoubleCorona,
    /// The [`caterpillar`](crate::caterpillar)s with two leaves on each vertex of the spine.
    Caterpillar,
    /// The [`comb`](crate::comb)s whose teeth are P3s.
    Comb,
    /// [`Forest::D`], numbered as double coronas.
    ForestD,
    /// [`Forest::E`], numbered as trees.
    ForestE,
    /// [`Forest::F`], numbered as trees.
    ForestF,
    /// Maximal outerplanar graphs, numbered round the outer cycle.
    Mop,
    /// Trees, numbered in preorder from a centroid.
    Tree,
    /// Connected graphs.
    Connected,
    /// The [`path`](crate::path)s.
    Path,
    /// The [`cycle`](crate::cycle)s.
    Cycle,
}

/// Which kind of [`Size`] a family takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sizing {
    /// One member for each m.
    M,
    /// One member for each number of rows and of columns.
    Sides,
    /// All the members with a number of vertices.
    Order,
}

/// A size within a family. It prints as `12` or `4x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// The parameter m.
    M(usize),
    /// Rows, then columns.
    Sides(usize, usize),
    /// The number of vertices.
    Order(usize),
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 15] = [
        Self::Grid2,
        Self::Grid3,
        Self::Grid,
        Self::Rook,
        Self::DoubleCorona,
        Self::Caterpillar,
        Self::Comb,
        Self::ForestD,
        Self::ForestE,
        Self::ForestF,
        Self::Mop,
        Self::Tree,
        Self::Connected,
        Self::Path,
        Self::Cycle,
    ];

    /// The name that commands take.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The members, in a phrase.
    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Grid2 => ("grid2", "the grid with 2 rows and m columns"),
            Self::Grid3 => ("grid3", "the grid with 3 rows and m columns"),
            Self::Grid => ("grid", "the grid with r rows and m columns"),
            Self::Rook => ("rook", "two m-cliques with a perfect matching between them"),
            Self::DoubleCorona => ("double-corona", "an m-clique whose vertices each bear two leaves"),
            Self::Caterpillar => ("caterpillar", "a path of m vertices that each bear two leaves"),
            Self::Comb => ("comb", "a path of m vertices that each bear a tail of two"),
            Self::ForestD => ("forest-d", "forests of P3s that are linked centre to centre"),
            Self::ForestE => ("forest-e", "forests grown by attaching P3s at their ends"),
            Self::ForestF => ("forest-f", "forests grown by attaching P3s at one end each"),
            Self::Mop => ("mop", "maximal outerplanar graphs, or triangulated polygons"),
            Self::Tree => ("tree", "trees"),
            Self::Connected => ("connected", "connected graphs"),
            Self::Path => ("path", "the path"),
            Self::Cycle => ("cycle", "the cycle"),
        }
    }

    /// Which kind of size this family takes.
    pub fn sizing(self) -> Sizing {
        match self {
            Self::Grid => Sizing::Sides,
            _ if self.order_per_size() > 1 => Sizing::M,
            _ => Sizing::Order,
        }
    }

    /// The values of m, of one side, or of the order at which members can be generated.
    pub fn size_range(self) -> RangeInclusive<usize> {
        match self {
            Self::Tree | Self::ForestD | Self::ForestE | Self::ForestF => 1..=trees::MAX_ORDER,
            Self::Mop => 3..=mops::MAX_ORDER,
            Self::Connected => 1..=connected::MAX_ORDER,
            Self::Cycle => 3..=MAX_ORDER,
            _ => 1..=MAX_ORDER / self.order_per_size(),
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

    pub(crate) fn order_per_size(self) -> usize {
        match self {
            Self::Grid2 | Self::Rook => 2,
            Self::Grid3 | Self::DoubleCorona | Self::Caterpillar | Self::Comb => 3,
            _ => 1,
        }
    }
}

impl FromStr for Family {
    type Err = FamilyError;

    fn from_str(typed: &str) -> Result<Self, FamilyError> {
        let name = typed.trim().to_lowercase().replace(['_', ' '], "-");
        Self::ALL.into_iter().find(|family| family.name() == name).ok_or_else(|| {
            let likeness = |family: &Self| strsim::jaro_winkler(family.name(), &name);
            let nearest = Self::ALL.into_iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            FamilyError::UnknownName { typed: typed.to_owned(), nearest: nearest.filter(|near| likeness(near) > 0.7) }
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
