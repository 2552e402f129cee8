//! Shares the passes between a hard question and work on it from one side.
//!
//! The search goes straight for the hardest test. By itself it would miss short proofs of a special form, and would have
//! little to show if it were cut short. So other lines of work get passes of their own, and what they prove goes into the table.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use matcher_graph::Bits;

use super::board::Board;
use super::score::Score;
use super::split::Split;
use super::toolkit::{Toolkit, threshold};
use super::{OrHalted, Worker};
use crate::{Budget, Technique};

/// Up to this length, a row of blocks takes far fewer steps than the responder's proof, so it gets a large share.
const MOST_CHEAP_BLOCK: usize = 24;
/// A line that has not settled the question in so many steps seldom will, and gets less from then on.
const FULL_SHARE_STEPS: usize = 1 << 20;
/// The table has 24 bits for a width.
const MOST_LEVEL: usize = 23;

#[derive(Clone, Copy, Debug)]
pub(super) enum Line {
    /// The test that the question is at, by widening.
    Attack,
    /// The responder's bounds from blocks, in a row or from the dissection.
    Row,
    Parts,
    /// Easy tests, for the sake of bounds.
    FromBelow,
    FromAbove,
}

impl Line {
    /// Visits let Maximizer take nearly every vertex of a short block, so against it a row seldom settles anything.
    fn is_for_bounds<const W: usize>(self, board: &Board<W>) -> bool {
        match self {
            Self::Attack => false,
            Self::Row => board.max_initiates(),
            Self::Parts | Self::FromBelow | Self::FromAbove => true,
        }
    }
}

const LINES: [Line; 5] = [Line::Attack, Line::Row, Line::Parts, Line::FromBelow, Line::FromAbove];

/// The progress on one question.
pub(super) struct Sides<const W: usize> {
    position: Split<W>,
    /// The score that the question asks about, if it is not after the exact one.
    target: Option<Score>,
    /// For each line, the steps that it has been given, and how far it has widened or lengthened.
    steps: [usize; LINES.len()],
    levels: [AtomicUsize; LINES.len()],
    /// The test that the attack's level is for.
    attacked: AtomicUsize,
}

impl<const W: usize> Sides<W> {
    pub(super) fn new(position: Split<W>, target: Option<Score>) -> Self {
        Self { position, target, steps: Default::default(), levels: Default::default(), attacked: 0.into() }
    }

    /// A line that is short of its share now that the search has had `steps`, and the steps that it gets.
    pub(super) fn next_turn(
        &mut self,
        board: &Board<W>,
        tools: &Toolkit<W>,
        budget: &Budget,
        steps: usize,
        is_walkover: bool,
    ) -> Option<(Line, usize)> {
        let has_blocks = tools.uses(Technique::Blocks) && tools.regions.is_some();
        let share = |line: Line| {
            let level = self.levels[line as usize].load(Relaxed);
            match line {
                _ if line.is_for_bounds(board) && !budget.wants_bounds() => None,
                Line::Attack if is_walkover || !tools.uses(Technique::Widening) => None,
                Line::Row | Line::Parts if !has_blocks => None,
                Line::Attack => Some(steps / (level.pow(2) / 2).max(4)),
                Line::Row if !board.max_initiates() && block_len(level) <= MOST_CHEAP_BLOCK => Some(steps / 2),
                Line::FromBelow => Some(steps / 8),
                Line::Row | Line::Parts | Line::FromAbove => Some(steps / 16),
            }
        };
        let most = FULL_SHARE_STEPS + steps / 16;
        let owed =
            |line| share(line)?.min(most).checked_sub(self.steps[line as usize] + 1).map(|owed| (line, owed + 1));
        let (line, owed) = LINES.into_iter().find_map(owed)?;
        self.steps[line as usize] += owed;
        Some((line, owed))
    }

    /// Works on `line` until it has nothing to do.
    pub(super) fn work(&self, worker: &mut Worker<W>, line: Line) -> OrHalted<()> {
        let (board, Split { largest, others, .. }) = (worker.board, self.position);
        let mut left = others;
        let mut pieces: Vec<_> = std::iter::from_fn(|| board.take_piece(&mut left, others)).chain([largest]).collect();
        loop {
            worker.step()?;
            pieces.retain(|&piece| !piece.is_empty() && worker.piece_range(piece).width() > 0);
            let level = self.levels[line as usize].load(Relaxed);
            let Some(&widest) = pieces.iter().max_by_key(|&&piece| worker.piece_range(piece).width()) else {
                return Ok(());
            };
            let (range, widens) = (worker.piece_range(widest), worker.tools.uses(Technique::Widening));
            // With one test left, nothing lies between the bounds and the answer.
            if line.is_for_bounds(board) && pieces.len() == 1 && range.width() <= board.points {
                return Ok(());
            }
            let rises = match line {
                Line::Attack => {
                    let (piece, goal) = (pieces[0], self.goal(worker, &pieces)?);
                    let test = piece.first().unwrap_or_default() << 16 | usize::from(goal as u16);
                    if self.attacked.swap(test, Relaxed) != test {
                        self.levels[line as usize].store(0, Relaxed);
                        continue;
                    }
                    if worker.piece_range(piece).reaches(goal).is_some() || level > piece.len() / 2 {
                        return Ok(());
                    }
                    !worker.reaches_within(piece, goal, width(level))?
                }
                Line::Row | Line::Parts => {
                    let bound = if matches!(line, Line::Row) { Worker::bound_by_row } else { Worker::bound_by_parts };
                    pieces.retain(|piece| 2 * piece.len() >= 3 * block_len(level));
                    pieces.iter().try_for_each(|&piece| bound(worker, piece, block_len(level)))?;
                    !pieces.is_empty()
                }
                Line::FromBelow => {
                    let rounds = (worker.next_target(widest)? - range.low) / board.points;
                    let goal = range.low + board.points * (1 + rounds / 3);
                    if widens && level <= widest.len() / 2 {
                        !worker.reaches_within(widest, goal, width(level))?
                    } else {
                        worker.test(widest, goal).map(|_| false)?
                    }
                }
                Line::FromAbove => worker.test(widest, range.high).map(|_| false)?,
            };
            if rises {
                self.levels[line as usize].fetch_max(level + 1, Relaxed);
            }
        }
    }

    /// The score that the question next tests on the first of the open `pieces`.
    fn goal(&self, worker: &mut Worker<W>, pieces: &[Bits<W>]) -> OrHalted<Score> {
        match (self.target, pieces) {
            (Some(target), &[piece]) => Ok(worker.piece_range(piece).low + target - worker.range(&self.position).low),
            _ => worker.next_target(pieces[0]),
        }
    }
}

fn width(level: usize) -> usize {
    1 << level.min(MOST_LEVEL)
}

fn block_len(level: usize) -> usize {
    4 + threshold(8) + 4 * level
}
