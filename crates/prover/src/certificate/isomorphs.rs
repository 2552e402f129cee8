//! Finds the earlier piece that a new one is isomorphic to.

use std::hash::Hash;

use matcher_core::Budget;
use matcher_graph::{Bits, Graph};
use matcher_symmetry::Symmetry;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

/// After this many pieces in a row with no isomorphism, the search for one is made only now and then.
const PATIENCE: usize = 500;

#[derive(Default)]
pub(super) struct Isomorphs {
    /// The first piece met of each class, in canonical order, by a hash of the canonical form.
    firsts: FxHashMap<u128, Vec<u16>>,
    unrewarded: usize,
}

impl Isomorphs {
    /// A map to the first piece met of this piece's class, unless it is that piece or the budget is spent.
    pub fn map<const W: usize>(&mut self, graph: &Graph, piece: Bits<W>, budget: &Budget) -> Option<Vec<u16>> {
        self.unrewarded += 1;
        if self.unrewarded > PATIENCE && !self.unrewarded.is_multiple_of(64) {
            return None;
        }
        let vertices: Vec<_> = piece.iter().collect();
        let subgraph = graph.induced(&vertices);
        let order = Symmetry::unless_stopped(&subgraph, &[], &|| budget.is_spent())?.canonical_order;
        let mut hasher = Xxh3Default::new();
        subgraph.induced(&order).hash(&mut hasher);
        let entry = self.firsts.entry(hasher.digest128());
        let first = entry.or_insert_with(|| order.iter().map(|&index| vertices[index] as u16).collect());
        let mut images = vec![0; vertices.len()];
        order.iter().zip(first).for_each(|(&index, image)| images[index] = *image);
        let is_other = images.iter().any(|&image| !piece.contains(image.into()));
        self.unrewarded = if is_other { 0 } else { self.unrewarded };
        is_other.then_some(images)
    }
}
