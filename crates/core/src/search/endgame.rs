//! The last few rounds, played on a bitset of copies.
//!
//! When Minimizer initiates, most of a proof is Maximizer showing that two, three or four more rounds must come.
//! Number the copies in the piece: a position is then the set of copies left, and a move is one AND.
//!
//! Two copies are *apart* if no copy meets both. A round spoils at most one of any copies that are pairwise apart,
//! so `k` of them guarantee `k` rounds, whoever moves.

use matcher_graph::Bits;

use super::board::Board;
use crate::cpu::accelerated;
use crate::rules::Shape;

/// Beyond this, the endgame's lack of a table costs more than its speed saves.
pub(super) const MOST_ROUNDS: usize = 4;

/// Whether `piece` lasts at least `rounds` rounds with Minimizer initiating; `None` if it has too many copies.
pub(super) fn lasts<const W: usize>(board: &Board<W>, piece: Bits<W>, rounds: usize) -> Option<bool> {
    let Shape::Path { centre, end } = *board.shape else { return None };
    accelerated(
        #[inline(always)]
        || {
            let mut copies = 0;
            for vertex in piece {
                let degree = board.degree(vertex, piece);
                copies += degree * (degree - 1) / 2;
            }
            match copies {
                0..=64 => Endgame::<1>::solve(board, piece, (centre, end), rounds),
                65..=128 => Endgame::<2>::solve(board, piece, (centre, end), rounds),
                _ => None,
            }
        },
    )
}

/// Sets of copies are `Bits<C>`.
struct Endgame<const C: usize> {
    /// For each copy, those that share a vertex with it.
    meeting: [[Bits<C>; 64]; C],
    /// For each copy, those that are not apart from it.
    near: [[Bits<C>; 64]; C],
    /// For each opening, its replies.
    replies: [Bits<C>; 64],
    openings: usize,
}

impl<const C: usize> Endgame<C> {
    #[inline(always)]
    fn solve<const W: usize>(
        board: &Board<W>,
        piece: Bits<W>,
        (centre, end): (bool, bool),
        rounds: usize,
    ) -> Option<bool> {
        if piece.len() > 64 {
            return None;
        }
        // Beyond one word, the tables by vertex use positions within the piece.
        let slot = |vertex: usize| if W == 1 { vertex % 64 } else { (piece & Bits::below(vertex)).len() % 64 };
        let (mut as_centre, mut as_end, mut near) = ([Bits::EMPTY; 64], [Bits::EMPTY; 64], [Bits::EMPTY; 64]);
        let mut paths = [[[0_u8; 4]; 64]; C];
        let (paths, mut count) = (paths.as_flattened_mut(), 0);
        for middle in piece {
            let (mut ends, first) = (board.neighbours(middle) & piece, count);
            while let Some(one) = ends.pop_first() {
                for other in ends {
                    paths[count % (64 * C)] = [slot(one) as u8, slot(middle) as u8, slot(other) as u8, 0];
                    as_end[slot(one)].insert(count);
                    as_end[slot(other)].insert(count);
                    count += 1;
                }
            }
            as_centre[slot(middle)] = Bits::below(count) - Bits::below(first);
        }

        let empty = [Bits::EMPTY; 64];
        let mut game = Self { meeting: [empty; C], near: [empty; C], replies: empty, openings: 0 };
        let vertices = |path: [u8; 4]| [path[0] as usize % 64, path[1] as usize % 64, path[2] as usize % 64];
        for (meeting, &path) in game.meeting.as_flattened_mut().iter_mut().zip(&paths[..count]) {
            *meeting =
                vertices(path).into_iter().fold(Bits::EMPTY, |set, vertex| set | as_centre[vertex] | as_end[vertex]);
            vertices(path).into_iter().for_each(|vertex| near[vertex] |= *meeting);
        }
        for (near_copy, &path) in game.near.as_flattened_mut().iter_mut().zip(&paths[..count]) {
            *near_copy = vertices(path).into_iter().fold(Bits::EMPTY, |set, vertex| set | near[vertex]);
        }
        for vertex in piece {
            let rooted = |wanted, copies: &[Bits<C>; 64]| if wanted { copies[slot(vertex)] } else { Bits::EMPTY };
            let replies = rooted(centre, &as_centre) | rooted(end, &as_end);
            game.replies[game.openings % 64] = replies;
            game.openings += usize::from(!replies.is_empty());
        }

        let all = Bits::below(count);
        Some(match rounds {
            ..=2 => game.lasts_two(all),
            3 => game.lasts_three(all),
            _ => game.lasts_four(all),
        })
    }

    #[inline(always)]
    fn meeting(&self, copy: usize) -> Bits<C> {
        self.meeting.as_flattened()[copy % (64 * C)]
    }

    /// Looks for `count` copies in `left` that are pairwise apart, and returns every copy that meets one of them.
    #[inline(always)]
    fn apart(&self, mut left: Bits<C>, count: usize) -> Option<Bits<C>> {
        let mut spoilers = Bits::EMPTY;
        for turn in 0..count {
            let copy = if turn % 2 == 0 { left.first()? } else { left.last()? };
            spoilers |= self.meeting(copy);
            left -= self.near.as_flattened()[copy % (64 * C)];
        }
        Some(spoilers)
    }

    /// Whether every opening has a reply after which `rounds - 1` more must come, as `then` decides.
    #[inline(always)]
    fn lasts(&self, left: Bits<C>, rounds: usize, then: impl Fn(Bits<C>) -> bool) -> bool {
        if self.apart(left, rounds).is_some() {
            return true;
        }
        let mut good = Bits::EMPTY;
        for &replies in &self.replies[..self.openings] {
            let mut untried = replies & left;
            if untried.is_empty() || untried.intersects(good) {
                continue;
            }
            loop {
                let mut best = 0;
                for copy in untried {
                    best = best.max((left - self.meeting(copy)).len() << 8 | copy);
                }
                let (copy, after) = (best % 256, left - self.meeting(best % 256));
                // Copies that prove this reply good do the same for every other reply that spares them.
                if let Some(spoilers) = self.apart(after, rounds - 1) {
                    good |= left - spoilers;
                    break;
                }
                if then(after) {
                    good.insert(copy);
                    break;
                }
                untried.remove(copy);
                if untried.is_empty() {
                    return false;
                }
            }
        }
        !left.is_empty()
    }

    #[inline(always)]
    fn lasts_two(&self, left: Bits<C>) -> bool {
        self.lasts(left, 2, |_| false)
    }

    #[inline(always)]
    fn lasts_three(&self, left: Bits<C>) -> bool {
        self.lasts(
            left,
            3,
            #[inline(always)]
            |after| self.lasts_two(after),
        )
    }

    #[inline(always)]
    fn lasts_four(&self, left: Bits<C>) -> bool {
        self.lasts(
            left,
            4,
            #[inline(always)]
            |after| self.lasts_three(after),
        )
    }
}
