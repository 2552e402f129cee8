//! The moves of one round, likeliest first. The order changes only how soon a proof is found.

use std::ops::ControlFlow;

use matcher_graph::Bits;

use super::board::Board;
use super::position::Position;
use super::regions::Raid;
use super::score::Score;
use super::{Search, Technique};
use crate::rules::Shape;

/// An opening or a raid, packed under its rank so that sorting compares one integer.
///
/// ```text
/// | rank: 32 | kind: 12 | partner: 10 | vertex: 10 |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Opening(pub u64);

impl Opening {
    #[inline(always)]
    fn new(rank: usize, raid: Option<Raid>, partner: usize, vertex: usize) -> Self {
        Self((rank as u64) << 32 | (raid.map_or(0, |raid| raid as usize + 1) << 20 | partner << 10 | vertex) as u64)
    }

    #[inline(always)]
    pub(super) fn vertex(self) -> usize {
        self.0 as usize % 1024
    }

    #[inline(always)]
    fn partner(self) -> usize {
        (self.0 >> 10) as usize % 1024
    }

    #[inline(always)]
    pub(super) fn raid(self) -> Option<Raid> {
        [None, Some(Raid::Vertex), Some(Raid::Pair), Some(Raid::Stuck)][(self.0 >> 20) as usize % 4]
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

/// What a responder holds against the result of a reply, as tuned on grids, trees and random graphs.
struct Taste {
    cut_edge: i32,
    stranded: i32,
    /// For each vertex left with degree 0, 1, 2, 3 or more.
    by_degree: [i32; 5],
}

/// Minimizer likes to strand vertices and make leaves, and Maximizer to avoid both.
const MINIMIZER: Taste = Taste { cut_edge: -4, stranded: -55, by_degree: [-15, -14, 20, 3, 0] };
const MAXIMIZER: Taste = Taste { cut_edge: 4, stranded: 35, by_degree: [0, 20, 6, 0, 0] };
/// Both like the largest piece to be small, since that is cheap to solve.
const PER_VERTEX_LEFT: i32 = 28;
/// Both like to take a hub, since pieces do not fall apart until it is gone.
const PER_EDGE_OF_HUB: i32 = -16;
/// What a reply gains by being the favourite, and for each opening that it would be the first to answer.
const FAVOURITE: i32 = 100;
const PER_OPENING_ANSWERED: i32 = 60;
/// A shorter search meets too few positions twice for favourites to pay.
const STEPS_WITHOUT_FAVOURITES: u64 = 256;

impl<const W: usize> Board<W> {
    /// Appends the vertices that may be openings. The initiator likes to leave few replies, and to work from one end.
    #[inline(always)]
    pub(super) fn list_openings(&self, piece: Bits<W>, exposed: Bits<W>, openings: &mut Vec<Opening>) {
        let (start, ordered) = (openings.len(), self.uses(Technique::Ordering));
        for vertex in self.twins.thin(piece - exposed, 1) | (piece & exposed) {
            let degree = self.degree(vertex, piece);
            let replies = match self.shape {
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
                let rank = if ordered { 20 * replies + openings.len() - start } else { 0 };
                openings.push(Opening::new(rank, None, 0, vertex));
            }
            if exposed.contains(vertex) {
                self.for_each_raid(piece, vertex, |raid, partner| {
                    openings.push(Opening::new(100 + openings.len() - start, Some(raid), partner.unwrap_or(0), vertex));
                });
            }
        }
        openings[start..].sort_unstable();
    }

    /// Visits the replies to `opening`, but for some that differ from another by swapping twins.
    #[inline(always)]
    pub(super) fn for_each_reply<B: Default>(
        &self,
        piece: Bits<W>,
        exposed: Bits<W>,
        opening: Opening,
        mut visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let vertex = opening.vertex();
        let partners = match opening.raid() {
            None => {
                let within = self.twins.thin(piece - exposed, self.copy_len) | (piece & exposed);
                return self.for_each_copy(within, vertex, visit);
            }
            Some(Raid::Vertex) => Bits::single(vertex),
            Some(Raid::Pair) => self.neighbours(vertex) & piece,
            Some(Raid::Stuck) => Bits::single(opening.partner()),
        };
        for partner in partners {
            visit(Bits::single(vertex) | Bits::single(partner))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(super) fn reply(&self, piece: Bits<W>, exposed: Bits<W>, copy: Bits<W>, score: Score) -> Reply<W> {
        Reply { copy, position: self.split(piece - copy, self.around(copy), exposed, score), rank: 0 }
    }

    /// How little the responder likes what `reply` does to `piece`.
    #[inline(always)]
    pub(super) fn distaste(&self, piece: Bits<W>, reply: &Reply<W>) -> i32 {
        let left = piece - reply.copy;
        let taste = if self.sign > 0 { &MINIMIZER } else { &MAXIMIZER };
        let by_degree = |vertex, within| taste.by_degree[self.degree(vertex, within).min(4)];
        let (mut border, mut cost) = (Bits::EMPTY, taste.stranded * reply.position.stranded);
        for vertex in reply.copy {
            border |= self.neighbours(vertex) & left;
            let degree = self.degree(vertex, left);
            cost += if degree < self.hub_degree { taste.cut_edge } else { PER_EDGE_OF_HUB } * degree as i32
                - by_degree(vertex, piece);
        }
        for vertex in border {
            cost += by_degree(vertex, left) - by_degree(vertex, piece);
        }
        cost
    }

    /// What any reply to `opening` scores.
    #[inline(always)]
    pub(super) fn score_of(&self, piece: Bits<W>, opening: Opening) -> Score {
        opening.raid().map_or(self.round(), |raid| self.raid_score(piece, raid, opening.vertex()))
    }

    /// The vertices that `copy` is certainly a reply to.
    #[inline(always)]
    pub(super) fn roots_of(&self, copy: Bits<W>) -> Bits<W> {
        match self.shape {
            _ if self.rooted_anywhere => copy,
            Shape::Path { centre, .. } => {
                let mut centres = Bits::EMPTY;
                for vertex in copy {
                    centres |= if self.degree(vertex, copy) == 2 { Bits::single(vertex) } else { Bits::EMPTY };
                }
                if centre || centres == copy { centres } else { copy - centres }
            }
            _ => Bits::EMPTY,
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
    /// Sorts the replies stacked from `start` on. The openings in `held` have their replies already.
    #[inline(always)]
    pub(super) fn rank_replies(&mut self, piece: Bits<W>, opening: Opening, held: Bits<W>, start: usize) {
        let favourite = self.favourite(piece, opening);
        let replies = &mut self.own.replies[start..];
        if replies.len() > 1 && self.board.uses(Technique::Ordering) {
            for reply in replies.iter_mut() {
                reply.rank = self.board.distaste(piece, reply) + PER_VERTEX_LEFT * reply.position.largest.len() as i32
                    - FAVOURITE * i32::from(Some(reply.copy) == favourite)
                    - PER_OPENING_ANSWERED * (self.board.roots_of(reply.copy) - held).len() as i32;
            }
            replies.sort_by_key(|reply| reply.rank);
        }
    }

    /// The reply that has held `opening` in the largest piece so far, if `piece` holds it.
    #[inline(always)]
    pub(super) fn favourite(&self, piece: Bits<W>, opening: Opening) -> Option<Bits<W>> {
        let &(copy, len) = self.own.favourites.get(opening.vertex())?;
        (len > 0 && copy.is_subset(piece) && opening.raid().is_none()).then_some(copy)
    }

    /// A responder who keeps to the same copies reaches the same positions by many orders of play.
    #[inline(always)]
    pub(super) fn favour(&mut self, piece: Bits<W>, copy: Bits<W>, roots: Bits<W>) {
        if self.own.steps >= STEPS_WITHOUT_FAVOURITES && self.board.uses(Technique::Ordering) {
            self.own.favourites.resize(self.board.order, (Bits::EMPTY, 0));
            for root in roots {
                if self.own.favourites[root].1 < piece.len() {
                    self.own.favourites[root] = (copy, piece.len());
                }
            }
        }
    }

    /// The score of a game in which each player takes the likeliest move: a place to start testing from.
    pub(super) fn guess(&mut self, piece: Bits<W>) -> Score {
        /// Testing a shorter piece from the most rounds downwards is cheaper than playing it out.
        const LEAST_LEN: usize = 24;
        const REPLIES_WEIGHED: usize = 32;
        let board = self.board;
        let (mut pieces, mut score, mut openings) = (piece, 0, Vec::new());
        if piece.len() < LEAST_LEN {
            return board.round() * (piece.len() / board.copy_len) as Score;
        }
        while let Some(piece) = board.take_piece(&mut pieces, piece) {
            openings.clear();
            board.list_openings(piece, Bits::EMPTY, &mut openings);
            let best_reply = |opening: &Opening| {
                let mut replies = Vec::new();
                let _ = board.for_each_reply(piece, Bits::EMPTY, *opening, |copy| {
                    replies.push(board.reply(piece, Bits::EMPTY, copy, board.round()));
                    if replies.len() < REPLIES_WEIGHED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                replies.into_iter().min_by_key(|reply| board.distaste(piece, reply))
            };
            if let Some(Reply { position, .. }) = openings.iter().find_map(best_reply) {
                score += position.settled;
                pieces |= position.largest | position.others;
            }
        }
        score
    }
}
