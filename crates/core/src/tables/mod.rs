//! Tables of classes, which give the value of any forest, and whether any MOP is perfect, in linear time.
//!
//! `docs/class-proofs.md` says how a table is laid out and how it is proved. `scripts/regenerate.sh` finds these ones
//! from the search alone, and the prover's tests put them through the checker.

mod mop;
mod tree;

pub use mop::{Mop, MopTable};
pub use tree::{Branches, TreeTable};

use crate::{Game, Named};

/// A table, as a class proof holds it.
#[derive(Debug)]
pub struct Table {
    /// The game.
    pub game: Named,
    /// The number of classes of each kind of part.
    pub classes: &'static [u16],
    /// For each case, a class and a gain for each choice of its parts' classes.
    pub steps: &'static [&'static [(u16, i8)]],
}

// Both are in the order of `Named::ALL`.
static TREES: &[Table] = &include!("../../tables/trees.in");
static MOPS: &[Table] = &include!("../../tables/mops.in");

#[inline]
fn find(tables: &'static [Table], game: &Game) -> Option<&'static Table> {
    // This goes by the pattern's shape and not its name, so that a pattern that is spelled out has its table too.
    let shape = game.built_in()? / 2;
    let first = [Named::EdgeMax, Named::StarMax, Named::StripeMax, Named::UnrootedMax][shape];
    tables.get(first as usize + game.initiator as usize)
}
