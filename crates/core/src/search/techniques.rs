//! The shortcuts that tests switch off, one at a time and all together.

/// A way of saving work. None changes a value, and [`Solver::without`](crate::Solver::without) switches each off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// Renumber the vertices from one end of the graph to the other.
    Renumbering,
    /// Try the likeliest moves first.
    Ordering,
    /// Share results between isomorphic pieces.
    Isomorphism,
    /// Try only one of several moves that differ by swapping twins.
    Twins,
    /// Drop the leaves that no copy could need.
    SurplusLeaves,
    /// Settle the last few rounds on a bitset of copies.
    Endgame,
    /// Shrink the trees that hang from a piece.
    Gadgets,
    /// Bound a piece with few cycles or a few hubs by a set of vertices that meets every copy.
    Cover,
    /// Bound stripe/min by disjoint triangles and paths of four vertices.
    Reserves,
    /// Bound a piece by the sum of two regions.
    Regions,
    /// Play out 64 positions of a dense graph at a time.
    Bundles,
    /// Solve a graph of up to 11 vertices in one word, with a table of all those of up to 7.
    SmallGraphs,
    /// Reuse the values of short pieces from the graphs that this thread solved last. It goes off with any other
    /// technique, which may have found those values.
    RecentPieces,
}

impl Technique {
    /// Every technique.
    pub const ALL: [Self; 13] = [
        Self::Renumbering,
        Self::Ordering,
        Self::Isomorphism,
        Self::Twins,
        Self::SurplusLeaves,
        Self::Endgame,
        Self::Gadgets,
        Self::Cover,
        Self::Reserves,
        Self::Regions,
        Self::Bundles,
        Self::SmallGraphs,
        Self::RecentPieces,
    ];
}

/// The techniques in use; by default, all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Techniques {
    off: u64,
}

impl Techniques {
    /// These techniques, less one. [`Technique::RecentPieces`] goes with it.
    #[must_use]
    pub const fn without(self, technique: Technique) -> Self {
        Self { off: self.off | 1 << technique as u64 | 1 << Technique::RecentPieces as u64 }
    }

    /// Whether `technique` is in use.
    #[inline(always)]
    pub const fn has(self, technique: Technique) -> bool {
        self.off & 1 << technique as u64 == 0
    }
}
