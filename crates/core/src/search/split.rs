//! Positions as sums of pieces.
//!
//! A reply lies in the component of its opening, and roles never alternate, so components are separate games and
//! their scores add up. A *piece* is one component.

use matcher_graph::Bits;

use super::board::Board;
use super::degrees::Degrees;
use super::score::{Range, Score};
use super::{OrHalted, Worker};

/// A position, split into pieces, with those that are too short for two rounds already counted.
#[derive(Clone, Copy)]
pub(super) struct Split<const W: usize> {
    /// The score so far, with that of the decided pieces.
    pub settled: Score,
    /// The largest undecided piece, if any.
    pub largest: Bits<W>,
    /// The other undecided pieces.
    pub others: Bits<W>,
    /// The vertices of decided pieces that will never be taken.
    pub stranded: i32,
}

impl<const W: usize> Split<W> {
    #[inline(always)]
    pub(super) fn of_piece(piece: Bits<W>) -> Self {
        Self { settled: 0, largest: piece, others: Bits::EMPTY, stranded: 0 }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, piece: Bits<W>) {
        self.others |=
            if piece.len() > self.largest.len() { std::mem::replace(&mut self.largest, piece) } else { piece };
    }
}

impl<const W: usize> Board<W> {
    #[inline(always)]
    pub(super) fn split(&self, position: Bits<W>, exposed: Bits<W>) -> Split<W> {
        self.split_from(position, position, exposed, 0)
    }

    /// Splits `left`, every component of which holds a vertex of `seeds`.
    #[inline(always)]
    pub(super) fn split_from(&self, mut left: Bits<W>, seeds: Bits<W>, exposed: Bits<W>, score: Score) -> Split<W> {
        let mut position = Split { settled: score, ..Split::of_piece(Bits::EMPTY) };
        while let Some(piece) = self.take_piece(&mut left, seeds) {
            let len = piece.len();
            let mut range = self.range_by_len(piece, exposed);
            if self.is_general() && range.width() == self.points && !piece.intersects(exposed) {
                range = Range::exactly(self.score(usize::from(self.find_copy(piece).is_some())));
            }
            if range.low == range.high {
                position.settled += range.low;
                position.stranded += len.saturating_sub(if range.low == 0 { 0 } else { self.copy_len }) as i32;
            } else {
                position.add(piece);
            }
        }
        position
    }
}

impl<const W: usize> Worker<'_, W> {
    /// What is known about a position without searching.
    #[inline(always)]
    pub(super) fn range(&self, position: &Split<W>) -> Range {
        let mut range = Range::exactly(position.settled);
        if !position.largest.is_empty() {
            range = range + self.piece_range(position.largest);
            let mut left = position.others;
            while let Some(piece) = self.board.take_piece(&mut left, position.others) {
                range = range + self.piece_range(piece);
            }
        }
        range
    }

    /// Whether the initiator can score at least `target`. Only the largest piece is left inexact.
    #[inline(always)]
    pub(super) fn reaches(&mut self, position: &Split<W>, target: Score) -> OrHalted<bool> {
        if position.largest.is_empty() {
            return Ok(position.settled >= target);
        }
        let others = if position.others.is_empty() { 0 } else { self.score(position.others)? };
        let target = target - position.settled - others;
        Ok(self.test(position.largest, target)?.low >= target)
    }

    /// The exact score of any set of vertices.
    pub(super) fn score(&mut self, vertices: Bits<W>) -> OrHalted<Score> {
        crate::cpu::accelerated(
            #[inline(always)]
            || {
                let (mut left, mut score) = (vertices, 0);
                while let Some(piece) = self.board.take_piece(&mut left, vertices) {
                    let range = self.piece_range(piece);
                    score += if range.low == range.high { range.low } else { self.narrow(piece, range)? };
                }
                Ok(score)
            },
        )
    }

    /// The test that finding the score of `piece` is at.
    pub(super) fn next_target(&mut self, piece: Bits<W>) -> OrHalted<Score> {
        let range = self.piece_range(piece);
        Ok(self.guess(piece)?.max(range.low + self.board.points).min(range.high))
    }

    /// Closes `range` by tests that walk from a guess towards the score.
    fn narrow(&mut self, piece: Bits<W>, mut range: Range) -> OrHalted<Score> {
        if let Some(cover) = crate::cpu::accelerated(
            #[inline(always)]
            || self.cover(&Degrees::of(self.board, piece)),
        ) {
            range.high = range.high.min(self.board.ceiling(cover));
        }
        let mut target = self.guess(piece)?;
        while range.low < range.high {
            target = target.clamp(range.low + 1, range.high);
            self.is_losing = false;
            range = range.intersect(self.test(piece, target)?);
        }
        Ok(range.low)
    }
}
