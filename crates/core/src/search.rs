//! The search: a sum over connected components, each solved once.

use matcher_graph::{Bits, Graph};
use rustc_hash::FxHashMap;

use crate::{Budget, Game, Player};

pub(crate) struct Search<'a, const W: usize> {
    pub graph: &'a Graph,
    pub game: &'a Game,
    pub budget: &'a Budget,
    pub known: FxHashMap<Bits<W>, usize>,
}

impl<const W: usize> Search<'_, W> {
    pub fn value(&mut self, remaining: Bits<W>) -> Option<usize> {
        self.graph.components(remaining).map(|piece| self.piece_value(piece)).sum()
    }

    fn piece_value(&mut self, piece: Bits<W>) -> Option<usize> {
        let pattern = &self.game.pattern;
        if piece.len() < pattern.order() {
            return Some(0);
        }
        if let Some(&value) = self.known.get(&piece) {
            return Some(value);
        }
        if self.known.len() % 1024 == 1023 && self.budget.is_spent() {
            return None;
        }
        let sign = if self.game.initiator == Player::Max { 1 } else { -1 };
        let mut best = None;
        for opening in pattern.openings(self.graph, piece) {
            let mut worst = isize::MAX;
            for copy in pattern.replies(self.graph, piece, opening) {
                worst = worst.min(sign * (1 + self.value(piece - copy)? as isize));
                if Some(worst) <= best {
                    break;
                }
            }
            best = best.max(Some(worst));
            if best == Some((piece.len() / pattern.order()) as isize) {
                break;
            }
        }
        let value = best.map_or(0, isize::unsigned_abs);
        self.known.insert(piece, value);
        Some(value)
    }
}
