//! One round of the search: the initiator's openings, and the responder's replies to each.

use std::ops::ControlFlow::{self, Break, Continue};

use matcher_graph::Bits;

use super::moves::Opening;
use super::score::Score;
use super::table::Key;
use super::{Halted, OrHalted, Worker};

/// How the responder fares against one opening.
enum Answer<const W: usize> {
    Illegal,
    HeldBy(Bits<W>),
    Beaten,
}

impl<const W: usize> Worker<'_, W> {
    /// Whether the initiator can score at least `target` on `piece`, by trying the moves.
    #[inline(always)]
    pub(super) fn some_opening_reaches(
        &mut self,
        piece: Bits<W>,
        cover: Option<Bits<W>>,
        target: Score,
    ) -> OrHalted<bool> {
        let start = self.own.openings.len();
        self.stack_openings(piece);
        let listed = self.own.openings.len();
        if self.table.outgrows_the_cache() && self.tools.automorphisms.is_none() {
            self.prefetch(piece, start);
        }
        let (mut held, mut any_legal, mut reached) = (Bits::EMPTY, false, false);
        let mut next = start;
        while !reached && let Some(&opening) = self.own.openings.get(next) {
            next += 1;
            if held.contains(opening.vertex()) && opening.visit().is_none() {
                continue;
            }
            let may_wait = (start + 2..=listed).contains(&next);
            let Some(_claim) = self.pass.claim(piece, opening.0, target, may_wait) else {
                self.own.openings.push(opening);
                continue;
            };
            match self.answer(piece, cover, opening, held, target)? {
                Answer::Illegal => continue,
                Answer::HeldBy(copy) if opening.visit().is_none() => {
                    let roots = self.board.roots_of(copy) | Bits::single(opening.vertex());
                    held |= roots;
                    self.note_killer(piece, copy, roots);
                }
                Answer::HeldBy(_) => {}
                Answer::Beaten => reached = true,
            }
            any_legal = true;
        }
        self.own.openings.truncate(start);
        Ok(if any_legal { reached } else { target <= 0 })
    }

    /// Starts loading the entries of the replies that leave one piece, so that the waits for memory overlap.
    #[inline(always)]
    fn prefetch(&mut self, piece: Bits<W>, start: usize) {
        for index in start..self.own.openings.len() {
            let mut wanted = 0..8;
            let _ = self.for_each_reply(
                piece,
                self.own.openings[index],
                #[inline(always)]
                |worker, copy| {
                    worker.table.prefetch(Key::of_piece(piece - copy, worker.exposed));
                    wanted.next().map_or(Break(()), |_| Continue(()))
                },
            );
        }
    }

    /// Looks every reply up before it searches any, since one that is known to hold costs nothing.
    #[inline(always)]
    fn answer(
        &mut self,
        piece: Bits<W>,
        cover: Option<Bits<W>>,
        opening: Opening,
        held: Bits<W>,
        target: Score,
    ) -> OrHalted<Answer<W>> {
        /// A dense graph has too many replies to keep, so they are sorted and searched this many at a time.
        const BATCH: usize = 32;
        let (board, start) = (self.board, self.own.replies.len());
        if let Some(cover) = cover {
            // What a reply leaves of a cover is still a cover.
            let holds = |copy| board.round + board.ceiling(cover - copy) < target;
            let search = self.for_each_reply(
                piece,
                opening,
                #[inline(always)]
                |_, copy| if holds(copy) { Break(Some(copy)) } else { Continue(()) },
            );
            if let Break(Some(copy)) = search {
                return Ok(Answer::HeldBy(copy));
            }
        }
        let (mut answer, score) = (Answer::Illegal, board.score_of(piece, opening));
        if let Some(copy) = self.killer(piece, opening)
            && self.range(&board.reply(piece, self.exposed, copy, score).left).high < target
        {
            return Ok(Answer::HeldBy(copy));
        }
        let mut flow = self.for_each_reply(
            piece,
            opening,
            #[inline(always)]
            |worker, copy| {
                answer = Answer::Beaten;
                if worker.step().is_err() {
                    return Break(None);
                }
                let reply = board.reply(piece, worker.exposed, copy, score);
                match worker.range(&reply.left).reaches(target) {
                    Some(false) => return Break(Some(copy)),
                    Some(true) => {}
                    None => worker.own.replies.push(reply),
                }
                if worker.own.replies.len() - start < BATCH {
                    Continue(())
                } else {
                    worker.search_replies(piece, opening, held, start, target)
                }
            },
        );
        if flow.is_continue() && self.own.replies.len() > start {
            flow = self.search_replies(piece, opening, held, start, target);
        }
        self.own.replies.truncate(start);
        flow.break_value().map_or(Ok(answer), |copy| copy.map(Answer::HeldBy).ok_or(Halted))
    }

    /// Searches the replies stacked from `start` on, and breaks with the first that holds the score under `target`.
    /// It breaks with `None` if the search is halted.
    #[inline(always)]
    fn search_replies(
        &mut self,
        piece: Bits<W>,
        opening: Opening,
        held: Bits<W>,
        start: usize,
        target: Score,
    ) -> ControlFlow<Option<Bits<W>>> {
        self.rank_replies(piece, opening, held, start);
        if let Some(held) = self.reply_held_by_regions(piece, start, target).transpose() {
            return Break(held.ok());
        }
        let (mut next, listed) = (start, self.own.replies.len());
        while let Some(&reply) = self.own.replies.get(next) {
            next += 1;
            let may_wait = (start + 2..=listed).contains(&next);
            let Some(_claim) = self.pass.claim(reply.left.largest, 0, target, may_wait) else {
                self.own.replies.push(reply);
                continue;
            };
            match self.reaches(&reply.left, target) {
                Ok(true) => {}
                held => return Break(held.ok().map(|_| reply.copy)),
            }
        }
        self.own.replies.truncate(start);
        Continue(())
    }
}
