//! Properties of trees and MOPs that a small automaton decides, with no game played.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Case, Family, JOIN, START};

/// A property that says which members of a family are perfect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    /// The tree splits into P3s, and every other edge joins two centres.
    D,
    /// The tree splits into P3s, and no other edge joins two centres.
    E,
    /// The tree splits into P3s, in each of which one end can be marked so that every other edge has a marked end.
    F,
    /// There are three vertices.
    OrderThree,
    /// The MOP splits into triangles, or has six vertices.
    TrianglesOrOrderSix,
}

/// What is known of a part: its order without its terminals, up to 7, and the ways to split it, as a bit set.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    order: usize,
    splits: u32,
}

impl Property {
    pub(super) fn applies_to(self, family: Family) -> bool {
        self == Self::OrderThree || (self == Self::TrianglesOrOrderSix) == (family == Family::Mop)
    }

    /// The state of the part that `case` builds.
    pub(super) fn step(self, family: Family, case: &Case, [first, second]: [State; 2]) -> State {
        let order = 7.min(first.order + second.order + family.grammar().inner(case).count());
        let pairs = members(first.splits).flat_map(|a| members(second.splits).map(move |b| (a, b)));
        let splits = match (self, case.rule) {
            (Self::OrderThree, _) => 0,
            (Self::TrianglesOrOrderSix, START) => 1,
            (Self::TrianglesOrOrderSix, _) => set(pairs.filter_map(|(a, b)| join_tilings(a, b))),
            (_, START) => set([Role::Centre, Role::End, Role::MarkedEnd].map(|role| Root::lone(role).number())),
            (_, JOIN) => {
                set(pairs.filter_map(|(a, b)| self.hang(Root::numbered(a), Root::numbered(b))).map(Root::number))
            }
            _ => first.splits,
        };
        State { order, splits }
    }

    /// Whether a whole graph in this state has the property.
    pub(super) fn holds(self, State { order, splits }: State) -> bool {
        match self {
            Self::OrderThree => order == 3,
            Self::TrianglesOrOrderSix => order == 6 || members(splits).any(|ends| ends == X | Y),
            _ => members(splits).any(|number| Root::numbered(number).size == 3),
        }
    }

    /// Hangs `child` from `root`. The edge links two P3s if the child's is complete, and otherwise lies within one.
    fn hang(self, root: Root, child: Root) -> Option<Root> {
        let count = |role| usize::from(root.role == role) + usize::from(child.role == role);
        if child.size == 3 {
            let may_link = match self {
                Self::D => count(Role::Centre) == 2,
                Self::E => count(Role::Centre) < 2,
                _ => count(Role::MarkedEnd) > 0,
            };
            return may_link.then_some(root);
        }
        let (size, marks) = (root.size + child.size, root.marks + child.marks);
        let is_path = if root.role == Role::Centre { child.size == 1 } else { child.size == 2 };
        (count(Role::Centre) == 1 && is_path && size <= 3 && marks <= 1).then_some(Root { size, marks, ..root })
    }
}

fn members(set: u32) -> impl Iterator<Item = usize> + Clone {
    (0..32).filter(move |member| set >> member & 1 == 1)
}

fn set(members: impl IntoIterator<Item = usize>) -> u32 {
    members.into_iter().fold(0, |set, member| set | 1 << member)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Centre,
    End,
    MarkedEnd,
}

/// The root's role in its P3, and how many vertices and marks that has so far. Every other P3 is complete.
#[derive(Clone, Copy)]
struct Root {
    role: Role,
    size: usize,
    marks: usize,
}

impl Root {
    fn lone(role: Role) -> Self {
        Self { role, size: 1, marks: usize::from(role == Role::MarkedEnd) }
    }

    fn number(self) -> usize {
        8 * self.role as usize + 2 * self.size + self.marks
    }

    fn numbered(number: usize) -> Self {
        Self { role: [Role::Centre, Role::End, Role::MarkedEnd][number / 8], size: number / 2 % 4, marks: number % 2 }
    }
}

/// The ends of a cap's edge, as bits. A *tiling* covers the cap with disjoint triangles, and is known by the ends it uses.
const X: usize = 1;
const Y: usize = 2;

/// Joins tilings of the caps on xz and zy. One of them covers z, or else the triangle xyz does.
fn join_tilings(first: usize, second: usize) -> Option<usize> {
    match (first & Y != 0, second & X != 0) {
        (true, true) => None,
        (false, false) => (first | second == 0).then_some(X | Y),
        _ => Some(first & X | second & Y),
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::D => "is in D",
            Self::E => "is in E",
            Self::F => "is in F",
            Self::OrderThree => "has 3 vertices",
            Self::TrianglesOrOrderSix => "splits into triangles or has 6 vertices",
        })
    }
}
