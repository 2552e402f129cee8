//! Shares the time between bundles and the search, which take turns at the same question. Any share is sound.
//!
//! Bundles know nothing of components, symmetry or bounds, so they may be a hundred times as fast as the search or as slow.
//! Taking turns costs a small multiple of whichever is faster.

use super::store::ORDERS;
use crate::search::Workspace;
use crate::search::board::Board;

/// From these densities on, bundles tend to beat the search at the initiator's proofs, and at Maximizer's as responder.
const DENSE: usize = 25;
const VERY_DENSE: usize = 40;

/// The percentage of pairs of vertices that are edges, or 0 if the graph is too sparse for bundles or does not fit them.
pub(in crate::search) fn density(order: usize, size: usize) -> usize {
    let density = if ORDERS.contains(&order) { 200 * size / (order * (order - 1)) } else { 0 };
    if density >= DENSE { density } else { 0 }
}

/// The tests that the initiator has won and lost in one turn of the search.
#[derive(Default)]
pub(in crate::search) struct Tally {
    pub won: usize,
    pub lost: usize,
}

/// The steps that bundles get after the search has had `steps`.
pub(in crate::search) fn turn<const W: usize>(board: &Board<W>, own: &Workspace<W>, steps: usize) -> usize {
    if board.density == 0 {
        return 0;
    }
    // Symmetry ends a search soon or not at all.
    if !own.classifier.is_in_debt() && own.steps < 8 << (board.order / 2) {
        return 0;
    }
    let initiator_leads = own.tally.won >= 3 * own.tally.lost;
    // With K2, a responder who keeps to the same copies meets few positions anyway.
    let responder_gains = board.sign < 0 && board.is_p3() && board.density >= VERY_DENSE;
    if initiator_leads || responder_gains { steps * board.density.pow(2) / DENSE.pow(2) } else { steps / 16 }
}
