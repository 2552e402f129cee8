//! The properties of graphs and of vertices that claims are written in.
//!
//! Those that a proof can speak of are data, so that the sweep and the proof read one and the same statement.

use std::fmt;

use matcher_core::Unfinished;
use matcher_families::{Forest, triangle_partition};
use matcher_graph::{Graph, VertexSet};

use super::residue::all_residues;
use crate::Case;

/// Something that a graph may or may not satisfy. It prints as words.
#[derive(Clone, Copy)]
pub enum Property {
    /// m is one of these sizes.
    M(&'static str, Progression),
    /// The order is one of these.
    Order(&'static str, Progression),
    /// The order is not this.
    OrderIsNot(usize),
    /// It is one of the forests of a family.
    In(Forest),
    /// It is a MOP whose vertices split into triangles.
    SplitsIntoTriangles,
    /// μ = m.
    MuIsM,
    /// Every maximal P3-packing leaves nothing, or two of the first m vertices and one of the rest, or the reverse.
    LeavesTwoAndOne,
    /// Any other property.
    Of(&'static str, fn(&mut Case) -> Result<bool, Unfinished>),
}

impl Property {
    /// Whether a graph has it.
    pub fn holds(&self, case: &mut Case) -> Result<bool, Unfinished> {
        Ok(match *self {
            Self::M(_, sizes) => sizes.contains(case.m),
            Self::Order(_, orders) => orders.contains(case.graph.order()),
            Self::OrderIsNot(order) => case.graph.order() != order,
            Self::In(forests) => forests.contains(case.graph),
            Self::SplitsIntoTriangles => triangle_partition(case.graph).is_some(),
            Self::MuIsM => case.mu()? == case.m,
            Self::LeavesTwoAndOne => all_residues(case, &|left| left.is_empty() || is_two_and_one(left, case.m))?,
            Self::Of(_, holds) => holds(case)?,
        })
    }
}

pub(crate) fn is_two_and_one(vertices: VertexSet, m: usize) -> bool {
    let top = VertexSet::below(m);
    matches!(((vertices & top).len(), (vertices - top).len()), (2, 1) | (1, 2))
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::M(name, _) | Self::Order(name, _) | Self::Of(name, _) => f.write_str(name),
            Self::OrderIsNot(order) => write!(f, "n ≠ {order}"),
            Self::In(forests) => write!(f, "it is in {forests:?}"),
            Self::SplitsIntoTriangles => f.write_str("it splits into triangles"),
            Self::MuIsM => f.write_str("μ = m"),
            Self::LeavesTwoAndOne => f.write_str("0 or 2 + 1 vertices are left"),
        }
    }
}

/// The numbers `first`, `first + step`, and so on, up to `last` if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progression {
    pub(crate) first: usize,
    pub(crate) step: usize,
    pub(crate) last: Option<usize>,
}

impl Progression {
    /// Every `step`th number from `first` on.
    pub const fn new(first: usize, step: usize) -> Self {
        Self { first, step, last: None }
    }

    /// One number.
    pub const fn only(number: usize) -> Self {
        Self::new(number, 1).up_to(number)
    }

    /// The same, as far as `last`.
    pub const fn up_to(self, last: usize) -> Self {
        Self { last: Some(last), ..self }
    }

    pub(crate) fn contains(self, number: usize) -> bool {
        (self.first..=self.last.unwrap_or(number)).contains(&number) && (number - self.first).is_multiple_of(self.step)
    }
}

/// A kind of vertex. It prints as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vertex {
    /// Of degree 2.
    OfDegreeTwo,
    /// A leaf next to a vertex of degree 2.
    EndOfATail,
}

impl Vertex {
    pub(crate) fn describes(self, graph: &Graph, vertex: usize) -> bool {
        match self {
            Self::OfDegreeTwo => graph.degree(vertex) == 2,
            Self::EndOfATail => {
                graph.degree(vertex) == 1 && graph.neighbours(vertex).all(|next| graph.degree(next) == 2)
            }
        }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OfDegreeTwo => "of degree 2",
            Self::EndOfATail => "a leaf next to a vertex of degree 2",
        })
    }
}

/// A side condition of a claim.
#[derive(Clone, Copy)]
pub struct Condition {
    /// What the graph must satisfy.
    pub property: Property,
    /// Why the other graphs are outside the claim, where that needs saying.
    pub reason: Option<&'static str>,
}

impl Condition {
    /// A condition that needs no reason.
    pub const fn has(property: Property) -> Self {
        Self { property, reason: None }
    }

    pub(crate) fn why_outside(&self) -> String {
        let property = self.property;
        self.reason.map_or_else(|| format!("only when {property}"), |why| format!("only for {property}: {why}"))
    }
}

pub(crate) const HAS_A_P3: Condition = Condition {
    property: Property::M("m ≥ 2", Progression::new(2, 1)),
    reason: Some("the 2×1 grid is a single edge, which holds no P3, so its value is 0 and not ⌈1/2⌉ = 1"),
};
pub(crate) const THREE_DIVIDES_M: Condition = Condition::has(Property::M("3 divides m", Progression::new(3, 3)));
pub(crate) const OVER_THREE_VERTICES: Condition = Condition::has(Property::Order("n > 3", Progression::new(4, 1)));
pub(crate) const EVEN_SIDES: Condition =
    Condition::has(Property::Of(
        "r and m are even",
        |case| Ok(case.m % 2 == 0 && case.graph.order() / case.m % 2 == 0),
    ));

/// Three claws, and a thirteenth vertex joined to one leaf of each.
pub(crate) const THREE_CLAWS: &str = "Ls?GOO??G@?CPC";
