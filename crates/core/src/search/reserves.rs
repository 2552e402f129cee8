//! A lower bound for stripe with Minimizer initiating, from disjoint *reserves*: triangles and paths of four vertices.
//!
//! Every vertex of a reserve is the end of a P3 within it, so Maximizer can make each round spoil at most one reserve:
//!
//! | the opening is         | the reply is                                                   |
//! |------------------------|----------------------------------------------------------------|
//! | in an intact reserve   | within that reserve                                            |
//! | next to one            | the opening and an edge of that reserve                        |
//! | further from them all  | any, since only its far end can lie in a reserve               |
//!
//! The game goes on while a reserve is intact, so `k` of them guarantee `k` rounds.

use matcher_graph::Bits;

use super::board::Board;
use crate::cpu::accelerated;

/// The search for reserves gives up after this many tries beyond one for each.
const PATIENCE: usize = 48;

impl<const W: usize> Board<W> {
    /// Whether `piece` holds `count` disjoint reserves. `false` proves nothing.
    #[inline(always)]
    pub(super) fn has_reserves(&self, piece: Bits<W>, count: usize) -> bool {
        // In a wide graph the search can take milliseconds.
        let in_time = || W <= 2 || !self.budget.is_spent();
        self.has_room(piece, count) && in_time() && self.find_reserves(piece, count, &mut (count + PATIENCE))
    }

    #[inline(always)]
    fn has_room(&self, left: Bits<W>, count: usize) -> bool {
        left.len() + (left & self.in_triangles).len() / 3 >= 4 * count
    }

    /// Puts the vertex of least degree into a reserve in each way, and then does without it.
    fn find_reserves(&self, mut left: Bits<W>, count: usize, tries: &mut usize) -> bool {
        accelerated(
            #[inline(always)]
            || {
                while count > 0 && *tries > 0 && self.has_room(left, count) {
                    *tries -= 1;
                    let first = self.loneliest(left, left);
                    left.remove(first);
                    let near = self.neighbours(first) & left;
                    for second in near {
                        for third in self.neighbours(second) & left {
                            let left = left - Bits::single(second) - Bits::single(third);
                            // A triangle is complete already, and a path may go on at either end.
                            let mut lasts = if near.contains(third) {
                                Bits::single(third)
                            } else {
                                (self.neighbours(third) | near) & left
                            };
                            while !lasts.is_empty() {
                                let last = Bits::single(self.loneliest(lasts, left));
                                lasts -= last;
                                let found = count == 1 || self.find_reserves(left - last, count - 1, tries);
                                if found || *tries == 0 {
                                    return found;
                                }
                            }
                        }
                    }
                }
                count == 0
            },
        )
    }
}
