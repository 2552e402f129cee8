//! The moves of one round.

use std::ops::ControlFlow;

use matcher_graph::Bits;

use super::Worker;
use super::board::Board;
use super::regions::Visit;
use super::score::Score;
use super::split::Split;
use crate::rules::Shape;

/// An opening or a visit, packed under its rank so that sorting compares one integer. Low ranks are tried first.
///
/// ```text
/// | rank: 32 | kind: 2 | two more vertices: 20 | vertex: 10 |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Opening(pub u64);

impl Opening {
    #[inline(always)]
    fn new(rank: usize, visit: Option<Visit>, vertex: usize, [second, third]: [usize; 2]) -> Self {
        let kind = visit.map_or(0, |visit| visit as usize + 1);
        Self((rank as u64) << 32 | (kind << 30 | third << 20 | second << 10 | vertex) as u64)
    }

    #[inline(always)]
    pub(super) fn vertex(self) -> usize {
        self.0 as usize % 1024
    }

    /// The vertices that a visit names.
    #[inline(always)]
    fn named<const W: usize>(self) -> Bits<W> {
        let field = |shift: u32| Bits::single((self.0 >> shift) as usize % 1024);
        field(0) | field(10) | field(20)
    }

    #[inline(always)]
    pub(super) fn visit(self) -> Option<Visit> {
        [None, Some(Visit::Short), Some(Visit::Long), Some(Visit::Exit)][(self.0 >> 30) as usize % 4]
    }
}

/// A copy, and the position that taking it leaves.
#[derive(Clone, Copy)]
pub(super) struct Reply<const W: usize> {
    pub copy: Bits<W>,
    pub left: Split<W>,
    pub rank: i32,
}

impl<const W: usize> Board<W> {
    #[inline(always)]
    pub(super) fn reply(&self, piece: Bits<W>, exposed: Bits<W>, copy: Bits<W>, score: Score) -> Reply<W> {
        Reply { copy, left: self.split_from(piece - copy, self.around(copy), exposed, score), rank: 0 }
    }

    /// What any reply to `opening` scores.
    #[inline(always)]
    pub(super) fn score_of(&self, piece: Bits<W>, opening: Opening) -> Score {
        opening.visit().map_or(self.round, |visit| self.visit_score(piece, visit, opening.named()))
    }

    /// The vertices that `copy` is certainly a reply to.
    #[inline(always)]
    pub(super) fn roots_of(&self, copy: Bits<W>) -> Bits<W> {
        match self.shape {
            _ if self.rooted_anywhere => copy,
            Shape::Path { centre, .. } => {
                let centres = self.around_twice(copy).1 & copy;
                if centre || centres == copy { centres } else { copy - centres }
            }
            _ => Bits::EMPTY,
        }
    }

    /// About how many replies there are to `opening`. It is 0 only if there are none.
    #[inline(always)]
    fn count_replies(&self, piece: Bits<W>, opening: usize) -> usize {
        let degree = self.degree(opening, piece);
        let (centre, end) = match self.shape {
            Shape::Edge => return degree,
            Shape::Path { centre, end } => (centre, end),
            // Every root of a larger pattern is in a P3.
            Shape::General(_) => (true, true),
        };
        let mut replies = if centre { degree * degree.saturating_sub(1) / 2 } else { 0 };
        if end {
            for neighbour in self.neighbours(opening) & piece {
                replies += self.degree(neighbour, piece) - 1;
            }
        }
        replies
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Stacks the moves that the initiator may have, likeliest first: those with few replies, and from one end.
    #[inline(always)]
    pub(super) fn stack_openings(&mut self, piece: Bits<W>) {
        const PER_REPLY: usize = 20;
        const VISIT: usize = 5 * PER_REPLY;
        let (board, exposed, candidates) = (self.board, self.exposed, self.thin(piece, 1));
        let per_reply = if self.tools.ordering.is_some() { PER_REPLY } else { 0 };
        let catalogue = self.tools.sparse_catalogue();
        let (start, openings) = (self.own.openings.len(), &mut self.own.openings);
        for vertex in candidates {
            let replies = match catalogue {
                Some(catalogue) => catalogue.rooted[vertex].iter().filter(|copy| copy.is_subset(piece)).count(),
                None => board.count_replies(piece, vertex),
            };
            if replies > 0 {
                openings.push(Opening::new(per_reply * replies + openings.len() - start, None, vertex, [0; 2]));
            }
            if exposed.contains(vertex) {
                board.for_each_visit(piece, vertex, |visit, others| {
                    openings.push(Opening::new(VISIT + openings.len() - start, Some(visit), vertex, others));
                });
            }
        }
        openings[start..].sort_unstable();
    }

    /// `piece` without the twins that a move of `len` vertices can do without. An exposed vertex is no one's twin.
    #[inline(always)]
    fn thin(&self, piece: Bits<W>, len: usize) -> Bits<W> {
        self.tools.twins.thin(piece - self.exposed, len) | (piece & self.exposed)
    }

    /// Calls `each` with the replies to `opening`, but for some that differ from another by swapping twins.
    /// It breaks with `B::default()` if the budget runs out.
    #[inline(always)]
    pub(super) fn for_each_reply<B: Default>(
        &mut self,
        piece: Bits<W>,
        opening: Opening,
        mut each: impl FnMut(&mut Self, Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (board, vertex) = (self.board, opening.vertex());
        let partners = match opening.visit() {
            None => {
                let within = self.thin(piece, board.copy_len);
                if let Some(catalogue) = &self.tools.catalogue {
                    for &copy in &catalogue.rooted[vertex] {
                        if copy.is_subset(within) {
                            each(self, copy)?;
                        }
                    }
                    return ControlFlow::Continue(());
                }
                return board.for_each_copy(
                    within,
                    vertex,
                    self.pass.budget,
                    #[inline(always)]
                    |copy| each(self, copy),
                );
            }
            Some(Visit::Long) => board.neighbours(vertex) & piece,
            Some(Visit::Short | Visit::Exit) => Bits::single(vertex),
        };
        for partner in partners {
            each(self, opening.named() | Bits::single(partner))?;
        }
        ControlFlow::Continue(())
    }
}
