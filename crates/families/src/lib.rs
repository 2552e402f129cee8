//! Generators and recognisers of graph families.
//!
//! A [`Family`] at one [`Size`] is a [`Class`], and `NAME:SIZE` names a [`Selection`] of classes. Members come in a
//! fixed order, one for each isomorphism class, as a stream or in [`Chunk`]s that threads and shards can share out.
//! A [`FamilyList`] adds Cartesian products and several families at once, and a [`Series`] has one graph for each m.
//!
//! ```
//! use matcher_families::{Family, Forest, Selection};
//!
//! let trees = Family::Tree.at(9)?;
//! assert_eq!(trees.count(), Some(47));
//! assert_eq!(trees.members().filter(|tree| Forest::E.contains(tree)).count(), 9);
//! assert_eq!("mop:3..6".parse::<Selection>()?.members().count(), 6);
//! # Ok::<(), matcher_families::FamilyError>(())
//! ```

mod build;
mod class;
mod enumerate;
mod error;
mod family;
mod list;
mod names;
mod recognise;
mod selection;
mod series;
mod table;

pub use build::{
    binary_tree, cartesian_product, caterpillar, comb, complete, complete_bipartite, cone, cycle, cycle_power,
    double_corona, friendship, grid, hypercube, moebius, path, path_power, petersen, rook,
};
pub use class::{Chunk, Class};
pub use error::FamilyError;
pub use family::{Size, Sizing};
pub use list::{FamilyList, NamedChunk};
pub use names::nearest_name;
pub use recognise::{Forest, outer_cycle, triangle_partition};
pub use selection::Selection;
pub use series::{Factor, Series};
pub use table::Family;

/// Changes whenever the members' labels, their order or the bounds of the chunks do.
/// Store it with anything that refers to members by position.
pub const NUMBERING_VERSION: u32 = 1;
