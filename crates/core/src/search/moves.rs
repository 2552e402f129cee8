//! The moves of one round, likeliest first. The order changes only how soon a proof is found.

use std::ops::ControlFlow;

use matcher_graph::Bits;

use super::board::Board;
use super::position::Position;
use super::score::Score;
use super::{Search, Technique};
use crate::rules::Shape;

/// An opening, packed under its rank so that sorting compares one integer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Opening(u32);

impl Opening {
    #[inline(always)]
    pub(super) fn vertex(self) -> usize {
        self.0 as usize % 1024
    }
}

/// A copy, and the position that taking it leaves.
#[derive(Clone, Copy)]
pub(super) struct Reply<const W: usize> {
    pub copy: Bits<W>,
    pub position: Position<W>,
    /// Low ranks are tried first.
    pub rank: i32,
}

impl<const W: usize> Board<'_, W> {
    /// Appends the vertices that may be openings. The initiator likes to leave few replies, and to work from one end.
    #[inline(always)]
    pub(super) fn list_openings(&self, piece: Bits<W>, openings: &mut Vec<Opening>) {
        let (start, ordered) = (openings.len(), self.techniques.has(Technique::Ordering));
        for vertex in self.twins.thin(piece, 1) {
            let degree = self.degree(vertex, piece);
            let replies = match *self.shape {
                Shape::Path { centre, end } => {
                    let mut replies = if centre { degree * (degree - 1) / 2 } else { 0 };
                    if end {
                        for neighbour in self.neighbours(vertex) & piece {
                            replies += self.degree(neighbour, piece) - 1;
                        }
                    }
                    replies
                }
                _ => degree,
            };
            if replies > 0 {
                let rank = if ordered { 10 * replies.min(1000) + openings.len() - start } else { 0 };
                openings.push(Opening((rank << 10 | vertex) as u32));
            }
        }
        openings[start..].sort_unstable();
    }

    /// Visits the replies to `opening`, but for some that differ from another by swapping twins.
    #[inline(always)]
    pub(super) fn for_each_reply<B>(
        &self,
        piece: Bits<W>,
        opening: usize,
        visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.for_each_copy(self.twins.thin(piece, self.copy_len) | Bits::single(opening), opening, visit)
    }

    /// The responder likes a small piece, which is cheap to solve. Minimizer also likes to strand vertices, cut edges
    /// and make leaves, and Maximizer to avoid all three.
    #[inline(always)]
    pub(super) fn reply(&self, piece: Bits<W>, copy: Bits<W>) -> Reply<W> {
        let left = piece - copy;
        let (mut border, mut damage) = (Bits::EMPTY, 0);
        for vertex in copy {
            border |= self.neighbours(vertex) & left;
            damage += self.degree(vertex, left) as i32;
        }
        for vertex in border {
            damage += i32::from(self.degree(vertex, left) == 1);
        }
        let position = self.split(left, border, self.round);
        let rank = 2 * position.largest.len() as i32 - self.round * (2 * position.stranded + damage);
        Reply { copy, position, rank: if self.techniques.has(Technique::Ordering) { rank } else { 0 } }
    }

    /// The vertices that `copy` is certainly a reply to.
    #[inline(always)]
    pub(super) fn roots_of(&self, copy: Bits<W>) -> Bits<W> {
        match *self.shape {
            Shape::Edge | Shape::Path { centre: true, end: true } => copy,
            Shape::Path { centre, .. } => {
                let mut centres = Bits::EMPTY;
                for vertex in copy {
                    centres |= if self.degree(vertex, copy) == 2 { Bits::single(vertex) } else { Bits::EMPTY };
                }
                if centre || centres == copy { centres } else { copy - centres }
            }
            Shape::General(_) => Bits::EMPTY,
        }
    }

    /// The leaves beyond the first `copy_len - 1` on each vertex.
    ///
    /// Every copy that takes a leaf takes its neighbour, so only one copy ever takes leaves of a given vertex.
    /// That many are enough for it, and they are all twins.
    #[inline(always)]
    pub(super) fn surplus_leaves(&self, piece: Bits<W>) -> Bits<W> {
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for vertex in piece {
            twice |= once & self.neighbours(vertex);
            once |= self.neighbours(vertex);
        }
        let (mut leaves, mut surplus) = (piece - twice, Bits::EMPTY);
        while leaves.len() >= self.copy_len
            && let Some(leaf) = leaves.first()
        {
            let mut siblings = self.around(self.neighbours(leaf) & piece) & leaves;
            leaves -= siblings;
            for _ in 1..self.copy_len {
                siblings.pop_first();
            }
            surplus |= siblings;
        }
        surplus
    }
}

impl<const W: usize> Search<'_, W> {
    /// The score of a game in which each player takes the likeliest move: a place to start testing from.
    pub(super) fn guess(&mut self, piece: Bits<W>) -> Score {
        /// Testing a shorter piece from the most rounds downwards is cheaper than playing it out.
        const LEAST_LEN: usize = 24;
        const REPLIES_WEIGHED: usize = 32;
        let board = self.board;
        let (mut pieces, mut score, mut openings) = (piece, 0, Vec::new());
        if piece.len() < LEAST_LEN {
            return board.round * board.fitting(piece.len()) as Score;
        }
        while let Some(piece) = board.take_piece(&mut pieces, piece) {
            openings.clear();
            board.list_openings(piece, &mut openings);
            let best_reply = |opening: &Opening| {
                let mut replies = Vec::new();
                let _ = board.for_each_reply(piece, opening.vertex(), |copy| {
                    replies.push(board.reply(piece, copy));
                    if replies.len() < REPLIES_WEIGHED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                replies.into_iter().min_by_key(|reply| reply.rank - 2 * reply.position.largest.len() as i32)
            };
            if let Some(Reply { position, .. }) = openings.iter().find_map(best_reply) {
                score += position.settled;
                pieces |= position.largest | position.others;
            }
        }
        score
    }
}
