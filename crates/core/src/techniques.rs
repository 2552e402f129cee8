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
    /// Bound star/min and stripe/min by disjoint triangles and paths of four vertices.
    Reserves,
    /// Bound a piece by the sum of two regions.
    Regions,
    /// Play out 64 positions of a dense graph at a time.
    Bundles,
    /// Solve a graph of up to 11 vertices in one word, with a table of all those of up to 7.
    SmallGraphs,
    /// Reuse the values of short pieces from the graphs that this thread solved last.
    RecentPieces,
    /// Share results between pieces that the graph's automorphisms map onto each other.
    Automorphisms,
    /// List the copies of a general pattern once, and split a piece where no copy joins it.
    Catalogue,
    /// Look for the initiator's win among a few likely openings first.
    Widening,
    /// Bound a piece by the sum of many short regions.
    Blocks,
    /// Ask a small trained network which openings to try first.
    Policy,
    /// Cut the image of a piece, under the graph's automorphisms, that the cut crosses most thinly.
    Turns,
    /// No game outlasts the packing number.
    PackingBound,
    /// Some games last exactly the packing number: edge/min, unrooted/min, and edge/max on a bipartite graph.
    PackingGames,
    /// The paper's lower bounds, each a share of the packing number.
    LowerBounds,
    /// A game leaves over no more vertices than the largest set that holds no copy.
    Leftover,
    /// Bound star/min by disjoint copies, squares and paths, each worth half a round or a whole one.
    Halves,
    /// Read the value of a forest from proved tables.
    TreeTables,
    /// Read from a proved table whether a maximal outerplanar graph is perfect.
    MopTables,
}

impl Technique {
    /// Every technique.
    pub const ALL: [Self; 26] = [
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
        Self::Automorphisms,
        Self::Catalogue,
        Self::Widening,
        Self::Blocks,
        Self::Policy,
        Self::Turns,
        Self::PackingBound,
        Self::PackingGames,
        Self::LowerBounds,
        Self::Leftover,
        Self::Halves,
        Self::TreeTables,
        Self::MopTables,
    ];

    /// Those that rest on a theorem or a proved table, and so must be off while one is tested or proved.
    pub const THEOREMS: [Self; 7] = [
        Self::PackingBound,
        Self::PackingGames,
        Self::LowerBounds,
        Self::Leftover,
        Self::Halves,
        Self::TreeTables,
        Self::MopTables,
    ];
}

/// The techniques in use; by default, all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Techniques {
    off: u64,
}

impl Techniques {
    /// Every technique.
    pub const ALL: Self = Self { off: 0 };

    /// The search alone, with none of [`Technique::THEOREMS`].
    pub const NO_THEOREMS: Self = {
        let (mut techniques, mut index) = (Self::ALL, 0);
        while index < Technique::THEOREMS.len() {
            techniques = techniques.without(Technique::THEOREMS[index]);
            index += 1;
        }
        techniques
    };

    /// These techniques, less one.
    #[must_use]
    pub const fn without(self, technique: Technique) -> Self {
        Self { off: self.off | 1 << technique as u64 }
    }

    /// Whether `technique` is in use.
    #[inline(always)]
    pub const fn has(self, technique: Technique) -> bool {
        self.off & 1 << technique as u64 == 0
    }
}
