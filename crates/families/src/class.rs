//! One family at one size, and the chunks that its members come in.

use std::{fmt, iter};

use matcher_graph::{Graph, MAX_ORDER};

use crate::enumerate::{Stream, connected, forests, mops, trees};
use crate::{Family, FamilyError, Size, Sizing, build};

/// The members of one family at one size. It prints as `tree:12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    family: Family,
    size: Size,
    forests: bool,
}

impl Class {
    /// Checks that the family can be generated at this size. A forest family is empty unless 3 divides the order.
    pub fn new(family: Family, size: Size) -> Result<Self, FamilyError> {
        let (least, most) = match (family.sizing(), size) {
            (Sizing::M, Size::M(size)) | (Sizing::Order, Size::Order(size)) => (size, size),
            (Sizing::Sides, Size::Sides(rows, columns)) => (rows.min(columns), rows.max(columns)),
            _ => return Err(FamilyError::Syntax { family, typed: size.to_string() }),
        };
        let class = Self { family, size, forests: false };
        if least < *family.size_range().start() {
            Err(FamilyError::TooSmall(family, size))
        } else if most > *family.size_range().end() || class.order() > MAX_ORDER {
            Err(FamilyError::TooLarge(family, size))
        } else {
            Ok(class)
        }
    }

    /// Adds the disconnected members of a forest family, after its trees. Other families have none.
    #[must_use]
    pub fn with_forests(self) -> Self {
        Self { forests: self.family.forest().is_some(), ..self }
    }

    /// The family.
    pub fn family(self) -> Family {
        self.family
    }

    /// The size.
    pub fn size(self) -> Size {
        self.size
    }

    /// The number of vertices of each member.
    pub fn order(self) -> usize {
        match self.size {
            Size::M(size) | Size::Order(size) => size * self.family.order_per_size(),
            Size::Sides(rows, columns) => rows * columns,
        }
    }

    /// The number of members, by formula. The forest families have none, and must be listed.
    pub fn count(self) -> Option<u64> {
        match self.family {
            Family::ForestD | Family::ForestE | Family::ForestF => None,
            Family::Mop => Some(mops::count(self.order())),
            Family::Tree => Some(trees::count(self.order())),
            Family::Connected => Some(connected::count(self.order())),
            _ => Some(1),
        }
    }

    /// Every member, once up to isomorphism, in a fixed order.
    pub fn members(self) -> impl Iterator<Item = Graph> + Send + 'static {
        self.chunks().flatten()
    }

    /// The [members](Self::members), cut into runs at fixed places. Skipping a chunk costs next to nothing.
    pub fn chunks(self) -> impl Iterator<Item = Chunk> + Send + 'static {
        let (order, m) = (self.order(), self.order() / self.family.order_per_size());
        let only = |graph| -> Stream<Part> { Box::new(iter::once(Part::Only(graph))) };
        let parts: Stream<Part> = match (self.family, self.size) {
            (_, Size::Sides(rows, columns)) => only(build::grid(rows, columns)),
            (Family::Grid2 | Family::Grid3 | Family::Grid, _) => only(build::grid(order / m, m)),
            (Family::Rook, _) => only(build::rook(m)),
            (Family::DoubleCorona, _) => only(build::double_corona(&build::complete(m))),
            (Family::Caterpillar, _) => only(build::caterpillar(m)),
            (Family::Comb, _) => only(build::comb(m)),
            (Family::Path, _) => only(build::path(order)),
            (Family::Cycle, _) => only(build::cycle(order)),
            (Family::Mop, _) => Box::new(mops::runs(order).map(Part::Mops)),
            (Family::Tree, _) => Box::new(trees::runs(order, CHUNK_LENGTH).map(Part::Trees)),
            (Family::Connected, _) => Box::new(connected::runs(order).map(Part::Connected)),
            (Family::ForestD | Family::ForestE | Family::ForestF, _) => {
                let forest = self.family.forest().expect("these are the forest families");
                Box::new(forests::runs(forest, order, self.forests).map(Part::Forests))
            }
        };
        parts.map(move |part| Chunk { class: self, part })
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}:{}", self.family, self.size))
    }
}

/// The number of members that enumerators aim to put in a chunk.
pub(crate) const CHUNK_LENGTH: u64 = 2048;

/// A run of consecutive members of a [`Class`], possibly empty, which are generated only when it is iterated.
#[derive(Clone, Debug)]
pub struct Chunk {
    class: Class,
    part: Part,
}

#[derive(Clone, Debug)]
enum Part {
    Only(Graph),
    Mops(mops::Run),
    Trees(trees::Run),
    Connected(connected::Run),
    Forests(forests::Run),
}

impl Chunk {
    /// The class that its graphs belong to.
    pub fn class(&self) -> Class {
        self.class
    }
}

impl IntoIterator for Chunk {
    type Item = Graph;
    type IntoIter = Box<dyn Iterator<Item = Graph> + Send>;

    fn into_iter(self) -> Self::IntoIter {
        match self.part {
            Part::Only(graph) => Box::new(iter::once(graph)),
            Part::Mops(run) => Box::new(run.graphs()),
            Part::Trees(run) => Box::new(run.graphs()),
            Part::Connected(run) => Box::new(run.graphs()),
            Part::Forests(run) => Box::new(run.graphs()),
        }
    }
}
