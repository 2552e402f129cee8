//! One round of the search: the initiator's moves, each of which the responder must [answer](super::replies).

use matcher_graph::Bits;

use super::degrees::Degrees;
use super::moves::Opening;
use super::openings::Unstacked;
use super::regions::{Kind, WARM_UP_STEPS};
use super::replies::Answer;
use super::score::Score;
use super::{OrHalted, Worker};
use crate::cpu::accelerated;

/// An initiator who looked likely to win no longer does once so many moves have been held.
const HOPES: usize = 8;

/// A test of one piece, part way through its moves.
pub(super) struct Round<'a, const W: usize> {
    pub degrees: &'a Degrees<W>,
    pub cover: Option<Bits<W>>,
    pub target: Score,
    /// The width that is left for the current opening, if this is [widening](super::widening).
    pub width: Option<usize>,
    /// The openings that have their replies.
    pub held: Bits<W>,
    pub hopes: usize,
}

impl<'a, const W: usize> Round<'a, W> {
    #[inline(always)]
    pub(super) fn new(degrees: &'a Degrees<W>, cover: Option<Bits<W>>, target: Score, is_losing: bool) -> Self {
        Self { degrees, cover, target, width: None, held: Bits::EMPTY, hopes: if is_losing { 0 } else { HOPES } }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Whether the initiator can score at least the target, by trying the moves.
    pub(super) fn some_opening_reaches(&mut self, mut round: Round<W>) -> OrHalted<bool> {
        accelerated(
            #[inline(always)]
            || {
                let (start, before) = (self.own.openings.len(), self.own.effort.steps);
                let unstacked = self.stack_moves(&round);
                let reached = self.try_moves(&mut round, start, unstacked)?;
                self.own.openings.truncate(start);
                self.note_outcome(&round, reached);
                if !reached && round.width.is_none() && before >= WARM_UP_STEPS {
                    let kind = Kind(round.degrees.piece.len(), self.is_plain(round.degrees.piece));
                    self.own.ledger.note_search(kind, self.own.effort.steps - before);
                }
                Ok(reached)
            },
        )
    }

    /// Tries the moves stacked from `start` on, then the `unstacked` openings by degree, then any that it has put off.
    #[inline(always)]
    fn try_moves(&mut self, round: &mut Round<W>, start: usize, mut unstacked: Unstacked<W>) -> OrHalted<bool> {
        let (board, piece, stacked) = (self.board, round.degrees.piece, self.own.openings.len());
        let (mut next, mut answered, width) = (start, 0, round.width);
        loop {
            round.width = width.map(|width| width / (answered + 1));
            if round.width == Some(0) {
                break;
            }
            let opening = if next >= stacked
                && let Some(vertex) = unstacked.take(board, round.degrees)
            {
                Opening::at(vertex)
            } else if let Some(&opening) = self.own.openings.get(next) {
                next += 1;
                opening
            } else {
                break;
            };
            if opening.visit().is_none() && round.held.contains(opening.vertex()) {
                continue;
            }
            let may_wait = answered > 0 && next <= stacked && round.width.is_none();
            let Some(_claim) = self.pass.claim(piece, opening.tag(), board.span(round.target), may_wait) else {
                self.own.openings.push(opening);
                continue;
            };
            match self.answer(round, opening)? {
                Answer::Illegal => continue,
                Answer::Beaten => return Ok(true),
                Answer::HeldBy(copy) if opening.visit().is_none() => {
                    let roots = board.roots_of(copy) | Bits::single(opening.vertex());
                    round.held |= roots;
                    unstacked.left -= roots;
                    self.note_killer(piece, copy, roots);
                }
                Answer::HeldBy(_) => {}
            }
            answered += 1;
            round.hopes = round.hopes.saturating_sub(1);
        }
        Ok(answered == 0 && round.target <= 0)
    }
}
