//! The exact search.
//!
//! Every question is a test: can the initiator score at least a target on one connected piece? The initiator needs
//! one opening, all of whose replies pass. The responder needs one reply to every opening, which is where the time
//! goes. Each answer narrows a range of scores that the table keeps for the piece.

mod board;
mod endgame;
mod engine;
mod gadgets;
mod isomorphism;
mod moves;
mod position;
mod score;
mod shift;
mod table;
mod techniques;
mod twins;

use std::ops::ControlFlow::{self, Break, Continue};

use matcher_graph::Bits;

pub(crate) use engine::{Engine, engine};
pub use techniques::Technique;
pub(crate) use techniques::Techniques;

use crate::cpu::accelerated;
use board::Board;
use isomorphism::Classifier;
use moves::{Opening, Reply};
use score::{Range, Score};
use shift::Shift;
use table::{Key, Table};

/// The search was called off. What it had proven is in the table, and nothing else is.
struct Halted;

type Outcome<T> = Result<T, Halted>;

/// One thread's search.
struct Search<'a, const W: usize> {
    board: &'a Board<'a, W>,
    table: &'a Table,
    shift: &'a Shift<'a>,
    own: &'a mut Workspace<W>,
}

/// What a thread keeps to itself.
#[derive(Default)]
struct Workspace<const W: usize> {
    /// The moves of every round on the current line, as two stacks.
    openings: Vec<Opening>,
    replies: Vec<Reply<W>>,
    classifier: Classifier<W>,
    /// Moves weighed, and of those and of table writes, how many the shift has not yet been told about.
    steps: u64,
    unreported_steps: usize,
    unreported_writes: usize,
}

/// How the responder fares against one opening.
enum Answer<const W: usize> {
    Illegal,
    HeldBy(Bits<W>),
    Beaten,
}

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn piece_range(&self, piece: Bits<W>) -> Range {
        self.recall(Key::of_piece(piece)).unwrap_or(self.board.range_by_len(piece.len()))
    }

    #[inline(always)]
    fn recall(&self, key: Key) -> Option<Range> {
        self.table.get(key).map(Range::from_payload)
    }

    #[inline(always)]
    fn remember(&mut self, key: Key, payload: u32, worth: usize) {
        self.own.unreported_writes += 1;
        self.table.put(key, payload, worth);
    }

    /// Whether the initiator can score at least `target` on the connected `piece`.
    fn piece_reaches(&mut self, piece: Bits<W>, target: Score) -> Outcome<bool> {
        accelerated(
            #[inline(always)]
            || {
                let known = self.piece_range(piece);
                if let Some(reached) = known.reaches(target) {
                    return Ok(reached);
                }
                let known = self.settle(piece, known, target)?;
                self.remember(Key::of_piece(piece), known.to_payload(), piece.len());
                Ok(known.low >= target)
            },
        )
    }

    /// Narrows `known` until it lies on one side of `target`, by the cheapest means that applies.
    #[inline(always)]
    fn settle(&mut self, piece: Bits<W>, mut known: Range, target: Score) -> Outcome<Range> {
        let board = self.board;
        let uses = |technique| board.techniques.has(technique);
        self.step()?;
        if (1..endgame::MOST_ROUNDS as Score).contains(&(board.round.min(0) * target))
            && uses(Technique::Endgame)
            && let Some(lasts) = endgame::lasts(board, piece, (1 - target) as usize)
        {
            return Ok(known.learn(target, !lasts));
        }
        if uses(Technique::SurplusLeaves) {
            let surplus = board.surplus_leaves(piece);
            if !surplus.is_empty() {
                return Ok(known.learn(target, self.piece_reaches(piece - surplus, target)?));
            }
        }
        if uses(Technique::Gadgets)
            && let Some(smaller) = self.shrink(piece)?
        {
            return Ok(known.learn(target, self.reaches(&smaller, target)?));
        }
        let worth_a_key = uses(Technique::Isomorphism) && self.is_warm();
        let class = if worth_a_key { self.own.classifier.key(board, piece) } else { None };
        if let Some(shared) = class.and_then(|class| self.recall(class)) {
            known = known.intersect(shared);
            if known.reaches(target).is_some() {
                self.own.classifier.reward(piece);
                return Ok(known);
            }
        }
        known = known.learn(target, self.some_opening_reaches(piece, target)?);
        if let Some(class) = class {
            self.remember(class, known.to_payload(), piece.len() + board.copy_len);
        }
        Ok(known)
    }

    #[inline(always)]
    fn some_opening_reaches(&mut self, piece: Bits<W>, target: Score) -> Outcome<bool> {
        let start = self.own.openings.len();
        self.board.list_openings(piece, &mut self.own.openings);
        let listed = self.own.openings.len();
        let (mut held, mut any_legal, mut reached) = (Bits::EMPTY, false, false);
        let mut next = start;
        while !reached && let Some(&opening) = self.own.openings.get(next) {
            next += 1;
            if held.contains(opening.vertex()) {
                continue;
            }
            let may_wait = (start + 2..=listed).contains(&next);
            let Some(_claim) = self.shift.claim(piece - Bits::single(opening.vertex()), target, may_wait) else {
                self.own.openings.push(opening);
                continue;
            };
            match self.answer(piece, opening.vertex(), target)? {
                Answer::Illegal => continue,
                Answer::HeldBy(copy) => held |= self.board.roots_of(copy),
                Answer::Beaten => reached = true,
            }
            any_legal = true;
        }
        self.own.openings.truncate(start);
        Ok(if any_legal { reached } else { target <= 0 })
    }

    /// Looks every reply up before it searches any, since one that is known to hold costs nothing.
    #[inline(always)]
    fn answer(&mut self, piece: Bits<W>, opening: usize, target: Score) -> Outcome<Answer<W>> {
        /// A dense graph has too many replies to keep, so they are sorted and searched this many at a time.
        const BATCH: usize = 256;
        let (board, start) = (self.board, self.own.replies.len());
        let mut answer = Answer::Illegal;
        let mut flow = board.for_each_reply(
            piece,
            opening,
            #[inline(always)]
            |copy| {
                answer = Answer::Beaten;
                if let Err(halted) = self.step() {
                    return Break(Err(halted));
                }
                let reply = board.reply(piece, copy);
                match self.range(&reply.position).reaches(target) {
                    Some(false) => return Break(Ok(copy)),
                    Some(true) => {}
                    None => self.own.replies.push(reply),
                }
                if self.own.replies.len() - start < BATCH { Continue(()) } else { self.search_replies(start, target) }
            },
        );
        if flow.is_continue() && self.own.replies.len() > start {
            flow = self.search_replies(start, target);
        }
        self.own.replies.truncate(start);
        flow.break_value().map_or(Ok(answer), |copy| copy.map(Answer::HeldBy))
    }

    /// Searches the replies stacked from `start` on, and breaks with the first that holds the score under `target`.
    fn search_replies(&mut self, start: usize, target: Score) -> ControlFlow<Outcome<Bits<W>>> {
        self.own.replies[start..].sort_by_key(|reply| reply.rank);
        let (mut next, listed) = (start, self.own.replies.len());
        while let Some(&reply) = self.own.replies.get(next) {
            next += 1;
            let may_wait = (start + 2..=listed).contains(&next);
            let Some(_claim) = self.shift.claim(reply.position.largest, target, may_wait) else {
                self.own.replies.push(reply);
                continue;
            };
            match self.reaches(&reply.position, target) {
                Ok(true) => {}
                held => return Break(held.map(|_| reply.copy)),
            }
        }
        self.own.replies.truncate(start);
        Continue(())
    }

    /// Whether the search has run long enough to repay techniques that cost something to start.
    #[inline(always)]
    fn is_warm(&self) -> bool {
        self.own.steps >= 256 || self.board.order > 32
    }

    /// Counts a unit of work, and now and then asks whether to go on.
    #[inline(always)]
    fn step(&mut self) -> Outcome<()> {
        self.own.steps += 1;
        self.own.unreported_steps += 1;
        if self.own.unreported_steps < 256 { Ok(()) } else { self.report() }
    }
}
