//! The grammars of trees and of maximal outerplanar graphs.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Grammar, Part, Rule};

/// A family that a class proof can be about. Each has the three rules [`START`], [`JOIN`] and [`FINISH`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    /// Trees. A part is a rooted tree, whose terminal is its root.
    Tree,
    /// Maximal outerplanar graphs of three or more vertices. A part is a *cap*: all that lies on one side of an edge,
    /// whose ends are its terminals.
    Mop,
}

/// The rule that builds a lone root, or an empty cap.
pub const START: usize = 0;
/// The rule that hangs its second tree from the root of its first, or sets caps on xz and zy to make a cap on xy.
pub const JOIN: usize = 1;
/// The rule that makes a whole graph of a rooted tree, or of caps on two sides of a triangle.
pub const FINISH: usize = 2;

impl Family {
    /// The rules that build it.
    pub fn grammar(self) -> &'static Grammar {
        fn rule(sort: usize, order: usize, edges: &[(usize, usize)], parts: &[&[usize]]) -> Rule {
            let parts = parts.iter().map(|at| Part { sort: 1, at: at.to_vec() }).collect();
            Rule { sort, order, edges: edges.to_vec(), parts }
        }
        static TREE: LazyLock<Grammar> = LazyLock::new(|| {
            let rules = vec![rule(1, 1, &[], &[]), rule(1, 2, &[(0, 1)], &[&[0], &[1]]), rule(0, 1, &[], &[&[0]])];
            Grammar::new(vec![0, 1], rules).expect("these rules are within the limits")
        });
        static MOP: LazyLock<Grammar> = LazyLock::new(|| {
            let caps: &[&[usize]] = &[&[0, 2], &[2, 1]];
            let triangle = [(0, 2), (2, 1), (0, 1)];
            let rules = vec![rule(1, 2, &[], &[]), rule(1, 3, &triangle[..2], caps), rule(0, 3, &triangle, caps)];
            Grammar::new(vec![0, 2], rules).expect("these rules are within the limits")
        });
        if self == Self::Tree { &TREE } else { &MOP }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Tree { "tree" } else { "MOP" })
    }
}
