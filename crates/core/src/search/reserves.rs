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
use crate::rules::Shape;

/// The search for reserves gives up after this many tries beyond one for each.
const PATIENCE: usize = 48;

pub(super) struct Reserves<const W: usize> {
    in_triangles: Bits<W>,
}

impl<const W: usize> Reserves<W> {
    pub(super) fn new(board: &Board<W>) -> Option<Self> {
        let is_stripe_min = !board.max_initiates() && board.shape == Shape::Path { centre: false, end: true };
        let in_triangle = |&vertex: &usize| board.around(board.neighbours(vertex)).intersects(board.neighbours(vertex));
        is_stripe_min.then(|| Self { in_triangles: board.vertices().iter().filter(in_triangle).collect() })
    }

    /// Whether the reserves in `piece` guarantee so many `rounds`. `false` proves nothing.
    #[inline(always)]
    pub(super) fn last(&self, board: &Board<W>, piece: Bits<W>, rounds: usize) -> bool {
        self.has_room(piece, rounds) && self.find(board, piece, rounds, &mut (rounds + PATIENCE))
    }

    #[inline(always)]
    fn has_room(&self, left: Bits<W>, count: usize) -> bool {
        left.len() + (left & self.in_triangles).len() / 3 >= 4 * count
    }

    /// Puts the vertex of least degree into a reserve in each way, and then does without it.
    fn find(&self, board: &Board<W>, mut left: Bits<W>, count: usize, tries: &mut usize) -> bool {
        accelerated(
            #[inline(always)]
            || {
                while count > 0 && *tries > 0 && self.has_room(left, count) {
                    *tries -= 1;
                    let first = board.loneliest(left, left);
                    left.remove(first);
                    let near = board.neighbours(first) & left;
                    for second in near {
                        for third in board.neighbours(second) & left {
                            let left = left - Bits::single(second) - Bits::single(third);
                            // A triangle is complete already, and a path may go on at either end.
                            let mut lasts = if near.contains(third) {
                                Bits::single(third)
                            } else {
                                (board.neighbours(third) | near) & left
                            };
                            while !lasts.is_empty() {
                                let last = Bits::single(board.loneliest(lasts, left));
                                lasts -= last;
                                let found = count == 1 || self.find(board, left - last, count - 1, tries);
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
