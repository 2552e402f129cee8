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
pub(super) struct Opening(i64);

impl Opening {
    #[inline(always)]
    pub(super) fn at(vertex: usize) -> Self {
        Self((vertex % 1024) as i64)
    }

    #[inline(always)]
    pub(super) fn ranked(self, rank: i32) -> Self {
        Self(i64::from(rank) << 32 | self.0)
    }

    #[inline(always)]
    fn visiting(visit: Visit, vertex: usize, [second, third]: [usize; 2]) -> Self {
        Self(((visit as usize + 1) << 30 | third << 20 | second << 10 | vertex) as i64)
    }

    #[inline(always)]
    pub(super) fn vertex(self) -> usize {
        self.0 as usize % 1024
    }

    /// Tells it from the other moves of its piece, whatever its rank.
    #[inline(always)]
    pub(super) fn tag(self) -> u64 {
        u64::from(self.0 as u32)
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
}

impl<const W: usize> Worker<'_, W> {
    /// Stacks the visits in `piece`, ranked from `rank` on.
    #[inline(always)]
    pub(super) fn stack_visits(&mut self, piece: Bits<W>, rank: i32) {
        for vertex in piece & self.exposed {
            self.board.for_each_visit(piece, vertex, |visit, others| {
                self.own.openings.push(
                    Opening::visiting(visit, vertex, others).ranked(rank + (piece & Bits::below(vertex)).len() as i32),
                );
            });
        }
    }

    /// `piece` without the twins that a move of `len` vertices can do without. An exposed vertex is no one's twin.
    #[inline(always)]
    pub(super) fn thin(&self, piece: Bits<W>, len: usize) -> Bits<W> {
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
