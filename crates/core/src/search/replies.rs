//! The responder's replies to one move.
//!
//! Most moves are held by a reply that the table knows. So every reply is first looked up as it stands, while the loads
//! overlap, and only if none holds are they ranked and searched.

use std::ops::ControlFlow::{self, Break, Continue};

use matcher_graph::Bits;

use super::degrees::Footprint;
use super::moves::{Opening, Reply};
use super::round::Round;
use super::score::Score;
use super::split::Split;
use super::table::Key;
use super::{Halted, OrHalted, Worker};
use crate::cpu::accelerated;

/// A dense graph has too many replies to keep, so they are looked up and searched this many at a time.
const BATCH: usize = 32;
/// A shorter piece seldom falls apart in a way that is worth knowing before the reply's turn.
const LEAST_LEN_TO_SPLIT: usize = if cfg!(test) { 11 } else { 18 };
/// The rank of a reply that has waited for another thread once.
const PUT_OFF: i32 = i32::MAX;

/// How the responder fares against one move.
pub(super) enum Answer<const W: usize> {
    Illegal,
    HeldBy(Bits<W>),
    Beaten,
}

/// Breaks with a reply that holds the score under the target, or with `None` if the search is halted.
type Holding<const W: usize> = ControlFlow<Option<Bits<W>>>;

/// A reply on its way to the table, with what it leaves and the target there.
#[derive(Clone, Copy, Default)]
pub(super) struct Lookup<const W: usize> {
    copy: Bits<W>,
    rest: Bits<W>,
    key: Key,
    target: Score,
}

pub(super) type Lookups<const W: usize> = Box<[Lookup<W>; BATCH]>;

impl<const W: usize> Worker<'_, W> {
    #[inline(always)]
    pub(super) fn answer(&mut self, round: &Round<W>, opening: Opening) -> OrHalted<Answer<W>> {
        let (board, piece, exposed) = (self.board, round.degrees.piece, self.exposed);
        let (mut answer, mut count, target) = (Answer::Illegal, 0, round.target - board.score_of(piece, opening));
        let mut holding = self.for_each_reply(
            piece,
            opening,
            #[inline(always)]
            |worker, copy| {
                answer = Answer::Beaten;
                let footprint = Footprint::of(board, copy);
                let mut rest = round.degrees.rest(board, &footprint);
                if let Some(catalogue) = worker.tools.sparse_catalogue().filter(|_| !piece.intersects(exposed)) {
                    rest = catalogue.without_idle(rest, footprint.beside[0]);
                }
                let target = target - board.score_of_scraps(piece - copy - rest, exposed);
                let range = board.range_by_len(rest, exposed);
                // What a reply leaves of a cover is still a cover.
                if range.high < target || round.cover.is_some_and(|cover| board.ceiling(cover & rest) < target) {
                    return Break(Some(copy));
                }
                if range.low >= target {
                    return worker.step().map_or(Break(None), Continue);
                }
                let key = worker.key(rest);
                worker.table.prefetch(key);
                worker.own.lookups[count % BATCH] = Lookup { copy, rest, key, target };
                count += 1;
                if count < BATCH { Continue(()) } else { worker.try_batch(round, opening, std::mem::take(&mut count)) }
            },
        );
        if holding.is_continue() {
            holding = self.try_lookups(round, opening, count);
        }
        holding.break_value().map_or(Ok(answer), |copy| copy.map(Answer::HeldBy).ok_or(Halted))
    }

    /// Out of line, since only dense graphs come here.
    #[inline(never)]
    fn try_batch(&mut self, round: &Round<W>, opening: Opening, count: usize) -> Holding<W> {
        accelerated(
            #[inline(always)]
            || self.try_lookups(round, opening, count),
        )
    }

    #[inline(always)]
    fn try_lookups(&mut self, round: &Round<W>, opening: Opening, count: usize) -> Holding<W> {
        self.steps(count).map_or(Break(None), Continue)?;
        let (mut holding, mut open) = (0, 0);
        for (index, lookup) in self.own.lookups[..count].iter().enumerate() {
            let range = self.table.recall(lookup.key);
            holding |= u64::from(range.high < lookup.target) << index;
            open |= u64::from(range.low < lookup.target) << index;
        }
        if let Some(index) = Bits([holding]).first() {
            return Break(Some(self.own.lookups[index].copy));
        }
        if open == 0 {
            return Continue(());
        }
        let start = self.own.replies.len();
        let holding = accelerated(
            #[inline(always)]
            || {
                self.stack_replies(round, opening, Bits([open]))?;
                self.search_replies(round, start)
            },
        );
        self.own.replies.truncate(start);
        holding
    }

    /// Ranks the `open` lookups, of which the table knows too little, unless it knows enough of their pieces.
    #[inline(always)]
    fn stack_replies(&mut self, round: &Round<W>, opening: Opening, open: Bits<1>) -> Holding<W> {
        let (board, piece) = (self.board, round.degrees.piece);
        for index in open {
            let Lookup { copy, rest, target, .. } = self.own.lookups[index % BATCH];
            let mut left = Split { settled: round.target - target, ..Split::of_piece(rest) };
            if piece.len() >= LEAST_LEN_TO_SPLIT || round.width.is_some() {
                left = board.split_from(rest, board.around(piece - rest), self.exposed, left.settled);
                match (left.largest != rest).then(|| self.range(&left).reaches(round.target)).flatten() {
                    Some(false) => return Break(Some(copy)),
                    Some(true) => continue,
                    None => {}
                }
            }
            left.stranded += (piece - copy - rest).len() as i32;
            let rank = if open.len() > 1 { self.rank(round, opening, copy, &left) } else { 0 };
            self.own.replies.push(Reply { copy, left, rank });
        }
        Continue(())
    }

    /// Searches the replies stacked from `start` on, likeliest first.
    #[inline(always)]
    fn search_replies(&mut self, round: &Round<W>, start: usize) -> Holding<W> {
        let target = round.target;
        if round.width.is_none()
            && let Some(held) = self.reply_held_by_regions(round.degrees.piece, start, target).transpose()
        {
            return Break(held.ok());
        }
        let mut is_first = true;
        while let Some(reply) = self.take_likeliest_reply(start) {
            let Some(_claim) =
                self.pass.claim(reply.left.largest, 0, self.board.span(target), !is_first && reply.rank != PUT_OFF)
            else {
                self.own.replies.push(Reply { rank: PUT_OFF, ..reply });
                continue;
            };
            (self.is_losing, is_first) = (round.hopes == 0, false);
            let reached = match round.width {
                None => self.reaches(&reply.left, target),
                Some(width) => self.split_reaches_within(&reply.left, target, width),
            };
            if !matches!(reached, Ok(true)) {
                return Break(reached.ok().map(|_| reply.copy));
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn take_likeliest_reply(&mut self, start: usize) -> Option<Reply<W>> {
        let ranks = self.own.replies[start..].iter().zip(0..).map(|(reply, index)| i64::from(reply.rank) << 8 | index);
        let index = ranks.min()? as u8;
        Some(self.own.replies.swap_remove(start + usize::from(index)))
    }
}
