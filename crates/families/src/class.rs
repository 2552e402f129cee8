//! One family at one size, and the chunks that its members come in.

use std::{fmt, iter};

use matcher_graph::{Graph, MAX_ORDER};

use crate::enumerate::{Stream, connected, forests, mops, trees};
use crate::table::Rule;
use crate::{Family, FamilyError, Size};

/// The members of one family at one size. It prints as `tree:12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    family: Family,
    size: Size,
    order: usize,
    forests: bool,
}

impl Class {
    /// Checks that the family can be generated at this size. A forest family is empty unless 3 divides the order.
    pub fn new(family: Family, size: Size) -> Result<Self, FamilyError> {
        let (is_small, order) = match (family.rule(), size) {
            (Rule::M(least, order, _), Size::M(m)) => (m < least, (m <= MAX_ORDER).then(|| order(m))),
            (Rule::Order(least, _), Size::Order(n)) => (n < least, Some(n)),
            (Rule::Listed(least, most), Size::Order(n)) => (n < least, (n <= most).then_some(n)),
            (Rule::Sides(_, exists, order, _), Size::Sides(a, b)) if a.max(b) <= MAX_ORDER => {
                (!exists(a, b), Some(order(a, b)))
            }
            (Rule::Sides(..), Size::Sides(..)) => (false, None),
            _ => return Err(FamilyError::Syntax { family, typed: size.to_string() }),
        };
        match order.filter(|&order| order <= MAX_ORDER) {
            None => Err(FamilyError::TooLarge(family, size)),
            Some(_) if is_small => Err(FamilyError::TooSmall(family, size)),
            Some(order) => Ok(Self { family, size, order, forests: false }),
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
        self.order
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

    /// The one member, unless the family lists many of each order.
    pub fn only_member(self) -> Option<Graph> {
        match (self.family.rule(), self.size) {
            (Rule::M(_, _, build), Size::M(size)) | (Rule::Order(_, build), Size::Order(size)) => Some(build(size)),
            (Rule::Sides(.., build), Size::Sides(a, b)) => Some(build(a, b)),
            _ => None,
        }
    }

    /// The [members](Self::members), cut into runs at fixed places. Skipping a chunk costs next to nothing.
    pub fn chunks(self) -> impl Iterator<Item = Chunk> + Send + 'static {
        let order = self.order;
        let parts: Stream<Part> = match (self.family, self.family.forest()) {
            (_, Some(forest)) => Box::new(forests::runs(forest, order, self.forests).map(Part::Forests)),
            (Family::Mop, _) => Box::new(mops::runs(order).map(Part::Mops)),
            (Family::Tree, _) => Box::new(trees::runs(order, CHUNK_LENGTH).map(Part::Trees)),
            (Family::Connected, _) => Box::new(connected::runs(order).map(Part::Connected)),
            _ => Box::new(iter::once(Part::Only)),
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
    Only,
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
            Part::Only => Box::new(self.class.only_member().into_iter()),
            Part::Mops(run) => Box::new(run.graphs()),
            Part::Trees(run) => Box::new(run.graphs()),
            Part::Connected(run) => Box::new(run.graphs()),
            Part::Forests(run) => Box::new(run.graphs()),
        }
    }
}
