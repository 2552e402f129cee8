//! Lower bounds against Minimizer, from disjoint *reserves* that Maximizer spends one a round.
//!
//! **In stripe,** a reserve is a triangle or a path of four vertices. Each of its vertices is the end of a P3 within it,
//! so Maximizer can make each round spoil at most one:
//!
//! | the opening is         | the reply is                                                   |
//! |------------------------|----------------------------------------------------------------|
//! | in an intact reserve   | within that reserve                                            |
//! | next to one            | the opening and an edge of that reserve                        |
//! | further from them all  | any, since only its far end can lie in a reserve               |
//!
//! The game goes on while a reserve is intact, so `k` of them guarantee `k` rounds.
//!
//! **In star,** divide the piece into `t` triangles, some edges and `s` single vertices. Maximizer replies within the
//! opening's triangle, and otherwise takes the opening's edge, if it has one. A reply that takes one vertex of another part turns a triangle into an
//! edge, or an edge into a single, and so lowers `t - s` by one. An opening in an edge takes one such vertex. A single takes
//! two, but is gone itself. So no round lowers `t - s` by more than one, and the game lasts at least that long.

use matcher_graph::Bits;

use super::board::Board;
use crate::cpu::accelerated;
use crate::rules::Shape;

/// The search for reserves gives up after this many tries beyond one for each.
const PATIENCE: usize = 128;

pub(super) struct Reserves<const W: usize> {
    is_star: bool,
    in_triangles: Bits<W>,
}

impl<const W: usize> Reserves<W> {
    pub(super) fn new(board: &Board<W>) -> Option<Self> {
        let Shape::Path { centre, end } = board.shape else { return None };
        let in_triangle = |&vertex: &usize| board.around(board.neighbours(vertex)).intersects(board.neighbours(vertex));
        (!board.max_initiates() && centre != end)
            .then(|| Self { is_star: centre, in_triangles: board.vertices().iter().filter(in_triangle).collect() })
    }

    /// Whether they come within about a round of the value in most graphs, and not only in dense ones.
    pub(super) fn are_tight(&self) -> bool {
        !self.is_star
    }

    /// Whether the reserves in `piece` guarantee so many `rounds`. `false` proves nothing.
    #[inline(always)]
    pub(super) fn last(&self, board: &Board<W>, piece: Bits<W>, rounds: usize) -> bool {
        let tries = &mut (rounds + PATIENCE);
        if self.is_star {
            self.has_triangles(piece, rounds) && self.divide(board, piece, rounds, tries)
        } else {
            self.has_room(piece, rounds) && self.find(board, piece, rounds, tries)
        }
    }

    #[inline(always)]
    fn has_triangles(&self, left: Bits<W>, count: usize) -> bool {
        (left & self.in_triangles).len() >= 3 * count
    }

    /// Whether `left` divides into parts with `t - s >= count`. It puts the vertex of least degree into each kind of part.
    fn divide(&self, board: &Board<W>, left: Bits<W>, count: usize, tries: &mut usize) -> bool {
        if left.is_empty() || *tries == 0 || !self.has_triangles(left, count) {
            return left.is_empty() && count == 0;
        }
        *tries -= 1;
        let first = board.loneliest(left, left);
        let (left, near) = (left - Bits::single(first), board.neighbours(first) & left);
        let mut seconds = near;
        while let Some(second) = seconds.pop_first() {
            for third in board.neighbours(second) & seconds {
                if self.divide(board, left - Bits::single(second) - Bits::single(third), count.saturating_sub(1), tries)
                {
                    return true;
                }
            }
            if *tries == 0 {
                return false;
            }
        }
        near.iter().any(|second| self.divide(board, left - Bits::single(second), count, tries))
            || self.divide(board, left, count + 1, tries)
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
