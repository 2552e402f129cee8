//! What the techniques know about one graph, which all the threads share.
//!
//! A technique's `new` states its precondition, the games for which it is sound, and gives `None` for any other.
//! The constants in its file are thresholds, which say only where it pays.

use matcher_policy::Network;

use super::automorphisms::Automorphisms;
use super::board::Board;
use super::bundles::Bundles;
use super::catalogue::Catalogue;
use super::cover::Covers;
use super::gadgets::Gadgets;
use super::halves::Halves;
use super::openings::policy;
use super::ordering::Ordering;
use super::recent::Recent;
use super::regions::Regions;
use super::reserves::Reserves;
use super::twins::Twins;
use crate::small::Small;
use crate::tables::TreeTable;
use crate::{Budget, Game, Technique, Techniques};

pub(super) struct Toolkit<const W: usize> {
    techniques: Techniques,
    pub small: Option<Small>,
    pub trees: Option<TreeTable>,
    pub recent: Option<Recent>,
    pub twins: Twins<W>,
    pub ordering: Option<Ordering>,
    pub covers: Option<Covers>,
    pub reserves: Option<Reserves<W>>,
    pub halves: Option<Halves<W>>,
    pub regions: Option<Regions<W>>,
    pub gadgets: Option<Gadgets<W>>,
    pub bundles: Option<Bundles>,
    /// The rest take too long to make for an easy question.
    is_prepared: bool,
    pub policy: Option<&'static Network>,
    pub automorphisms: Option<Automorphisms<W>>,
    pub catalogue: Option<Catalogue<W>>,
}

impl<const W: usize> Toolkit<W> {
    pub(super) fn new(board: &Board<W>, game: &Game, techniques: Techniques) -> Self {
        let on = |technique| techniques.has(technique);
        Self {
            techniques,
            small: Small::new(game).filter(|_| on(Technique::SmallGraphs)),
            trees: TreeTable::of(game).filter(|_| on(Technique::TreeTables)),
            recent: Recent::new(game, techniques).filter(|_| on(Technique::RecentPieces)),
            twins: Twins::among(|vertex| board.neighbours(vertex), board.order, techniques),
            ordering: on(Technique::Ordering).then(|| Ordering::new(board)),
            covers: Covers::new(board).filter(|_| on(Technique::Cover)),
            reserves: Reserves::new(board).filter(|_| on(Technique::Reserves)),
            halves: Halves::new(board).filter(|_| on(Technique::Halves)),
            regions: Regions::new(board).filter(|_| on(Technique::Regions)),
            gadgets: Gadgets::new(board).filter(|_| on(Technique::Gadgets)),
            bundles: Bundles::new(board).filter(|_| on(Technique::Bundles)),
            is_prepared: false,
            policy: None,
            automorphisms: None,
            catalogue: None,
        }
    }

    /// Makes what only a hard question repays.
    pub(super) fn prepare(&mut self, board: &Board<W>, budget: &Budget) {
        if !self.is_prepared {
            if self.uses(Technique::Automorphisms) && self.automorphisms.is_none() {
                self.automorphisms = Automorphisms::find(board, budget);
            }
            if self.uses(Technique::Catalogue) && board.is_general() {
                self.catalogue = Catalogue::list(board, budget);
            }
            self.policy = policy(board).filter(|_| self.uses(Technique::Policy));
            self.is_prepared = !budget.is_spent();
        }
    }

    #[inline(always)]
    pub(super) fn sparse_catalogue(&self) -> Option<&Catalogue<W>> {
        self.catalogue.as_ref().filter(|catalogue| catalogue.is_sparse)
    }

    /// For the techniques that share nothing between threads.
    #[inline(always)]
    pub(super) fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }
}

/// The least size or effort at which something pays. The unit tests make it 0, to reach everything on small graphs.
pub(super) const fn threshold(least: usize) -> usize {
    if cfg!(test) { 0 } else { least }
}

/// Tells the unit tests that a technique has just saved some work.
#[inline(always)]
pub(super) fn fired(_technique: Technique) {
    #[cfg(test)]
    super::tests::FIRED.with(|fired| fired.set(fired.get() | 1 << _technique as u64));
}
