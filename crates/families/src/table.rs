//! Every family. Adding one with a single member of each size takes one row here.

use matcher_graph::Graph;

use crate::build::*;
use crate::enumerate::{connected, mops, trees};

/// Which sizes a family takes, and what it has at each.
pub(crate) enum Rule {
    /// The least m, the order at each m, and the member.
    M(usize, fn(usize) -> usize, fn(usize) -> Graph),
    /// The least order, and the one member of each order.
    Order(usize, fn(usize) -> Graph),
    /// What the two numbers are, which pairs have a member, its order, and the member.
    Sides(&'static str, fn(usize, usize) -> bool, fn(usize, usize) -> usize, fn(usize, usize) -> Graph),
    /// The least and the greatest order at which an enumerator lists the members.
    Listed(usize, usize),
}

macro_rules! families {
    ($($variant:ident $name:literal $description:literal => $rule:expr,)*) => {
        /// A named family of graphs. docs/families.md gives the numbering of their vertices.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Family {
            $(#[doc = concat!("`", $name, "`: ", $description, ".")] $variant,)*
        }

        impl Family {
            /// Every family.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// The name that commands take.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The members, in a phrase.
            pub fn description(self) -> &'static str {
                [$($description),*][self as usize]
            }

            pub(crate) fn rule(self) -> Rule {
                use Rule::*;
                match self {
                    $(Self::$variant => $rule,)*
                }
            }
        }
    };
}

// `verify` sweeps families in this order, so stored sweeps need new rows to go last.
families! {
    Grid2 "grid2" "the grid with 2 rows and m columns"
        => M(1, |m| 2 * m, |m| grid(2, m)),
    Grid3 "grid3" "the grid with 3 rows and m columns"
        => M(1, |m| 3 * m, |m| grid(3, m)),
    Grid "grid" "the grid with r rows and m columns"
        => Sides("rows and columns, as in grid:4x5 or grid:4x4..8", |r, m| r >= 1 && m >= 1, |r, m| r * m, grid),
    Rook "rook" "two m-cliques with a perfect matching between them"
        => M(1, |m| 2 * m, rook),
    DoubleCorona "double-corona" "an m-clique whose vertices each bear two leaves"
        => M(1, |m| 3 * m, |m| double_corona(&complete(m))),
    Caterpillar "caterpillar" "a path of m vertices that each bear two leaves"
        => M(1, |m| 3 * m, caterpillar),
    Comb "comb" "a path of m vertices that each bear a tail of two"
        => M(1, |m| 3 * m, comb),
    ForestD "forest-d" "forests of P3s that are linked centre to centre"
        => Listed(1, trees::MAX_ORDER),
    ForestE "forest-e" "forests grown by attaching P3s at their ends"
        => Listed(1, trees::MAX_ORDER),
    ForestF "forest-f" "forests grown by attaching P3s at one end each"
        => Listed(1, trees::MAX_ORDER),
    Mop "mop" "maximal outerplanar graphs, or triangulated polygons"
        => Listed(3, mops::MAX_ORDER),
    Tree "tree" "trees"
        => Listed(1, trees::MAX_ORDER),
    Connected "connected" "connected graphs"
        => Listed(1, connected::MAX_ORDER),
    Path "path" "the path"
        => Order(1, path),
    Cycle "cycle" "the cycle"
        => Order(3, cycle),
    Complete "complete" "the complete graph"
        => Order(1, complete),
    CompleteBipartite "complete-bipartite" "the complete bipartite graph with sides of a and b vertices"
        => Sides("two sides of 1 or more, as in complete-bipartite:3x4", |a, b| a >= 1 && b >= 1, |a, b| a + b,
            complete_bipartite),
    Wheel "wheel" "a cycle of m vertices, all joined to a hub"
        => M(3, |m| m + 1, |m| cone(&cycle(m))),
    Fan "fan" "a path of m vertices, all joined to a hub"
        => M(1, |m| m + 1, |m| cone(&path(m))),
    Friendship "friendship" "m triangles that share one vertex"
        => M(1, |m| 2 * m + 1, friendship),
    Prism "prism" "the prism with m rungs"
        => M(3, |m| 2 * m, |m| cartesian_product(&path(2), &cycle(m))),
    Moebius "moebius" "the Möbius ladder with m rungs"
        => M(2, |m| 2 * m, moebius),
    PathPower "path-power" "the path of n vertices, with edges between those up to k apart"
        => Sides("an order and a power of 1 or more, as in path-power:9x2", |n, k| n >= 1 && k >= 1, |n, _| n,
            path_power),
    CyclePower "cycle-power" "the cycle of n vertices, with edges between those up to k apart"
        => Sides("an order of 3 or more and a power of 1 or more, as in cycle-power:9x2", |n, k| n >= 3 && k >= 1,
            |n, _| n, cycle_power),
    Hypercube "hypercube" "the cube in m dimensions"
        => M(0, |m| 2usize.saturating_pow(m as u32), hypercube),
    Cylinder "cylinder" "the grid with r rows, each closed into a cycle of m"
        => Sides("rows, and 3 or more columns, as in cylinder:2x5", |r, m| r >= 1 && m >= 3, |r, m| r * m,
            |r, m| cartesian_product(&path(r), &cycle(m))),
    Torus "torus" "the grid with r rows and m columns, all closed into cycles"
        => Sides("3 or more rows and columns, as in torus:3x5", |r, m| r >= 3 && m >= 3, |r, m| r * m,
            |r, m| cartesian_product(&cycle(r), &cycle(m))),
    Petersen "petersen" "the generalized Petersen graph with n spokes and an inner step of k"
        => Sides("n and k with 1 ≤ k < n/2, as in petersen:5x2, the Petersen graph", |n, k| k >= 1 && 2 * k < n,
            |n, _| 2 * n, petersen),
    BinaryTree "binary-tree" "the complete binary tree of height m"
        => M(0, |m| 2usize.saturating_pow(m as u32 + 1) - 1, binary_tree),
}
