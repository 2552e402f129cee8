//! Shares the time between bundles and the search, which take turns at the same question. Any share is sound.
//!
//! Bundles know nothing of components, symmetry or bounds, so they may be a hundred times as fast as the search or as slow.
//! Taking turns costs a small multiple of whichever is faster.

use super::store::{ORDERS, Store};
use crate::Budget;
use crate::search::Workspace;
use crate::search::board::Board;
use crate::search::toolkit::threshold;

/// From these percentages of all edges on, bundles tend to beat the search at the initiator's proofs, and at Maximizer's
/// as responder.
const DENSE: usize = 25;
const VERY_DENSE: usize = 40;

pub(in crate::search) struct Bundles {
    /// The percentage of pairs of vertices that are edges.
    density: usize,
    /// Made when bundles first get a turn.
    pub(super) store: Option<Box<Store>>,
}

/// What one thread has seen that bears on the turns.
#[derive(Default)]
pub(in crate::search) struct Usage {
    pub(super) searched: usize,
    /// The tests that the initiator has won and lost since the last turn.
    won: usize,
    lost: usize,
}

impl Usage {
    #[inline(always)]
    pub(in crate::search) fn count_test(&mut self, reached: bool) {
        *if reached { &mut self.won } else { &mut self.lost } += 1;
    }
}

impl Bundles {
    /// A bundle's key must fit the store, and listing the copies must not need the clock, as a general pattern may.
    pub(in crate::search) fn new<const W: usize>(board: &Board<W>) -> Option<Self> {
        let fits = ORDERS.contains(&board.order) && !board.is_general();
        let density = fits.then(|| 200 * board.size / (board.order * (board.order - 1)))?;
        (density >= DENSE).then_some(Self { density, store: None })
    }

    /// Makes room for a turn on so many `threads`, and says how many steps it gets after the search has had `steps`.
    pub(in crate::search) fn next_turn<const W: usize>(
        &mut self,
        board: &Board<W>,
        own: &mut Workspace<W>,
        budget: &Budget,
        threads: usize,
        steps: usize,
    ) -> usize {
        let Usage { searched, won, lost } = own.bundles;
        own.bundles = Usage { searched, won: 0, lost: 0 };
        // While most pieces are isomorphic to earlier ones, the search has far fewer to visit than bundles would.
        let repeats = own.classifier.mostly_repeats();
        if !own.classifier.is_in_debt() && own.effort.steps < threshold(8) << (board.order / 2) {
            return 0;
        }
        if let Some(store) = Store::grown(self.store.as_deref(), board, budget, searched * threads) {
            self.store = Some(Box::new(store));
        }
        // With K2, a responder who keeps to the same copies meets few positions anyway.
        let responder_gains = !board.max_initiates() && board.is_p3() && self.density >= VERY_DENSE;
        match self.store {
            None => 0,
            Some(_) if !repeats && (won >= 3 * lost || responder_gains) => steps * self.density.pow(2) / DENSE.pow(2),
            Some(_) => steps / 16,
        }
    }
}
