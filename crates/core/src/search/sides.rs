//! Work from one side of a hard question, which one thread does at the start of each pass.
//!
//! The search goes straight for the hardest test. By itself it would miss short proofs of a special form, and would have
//! little to show if it were cut short. Each line of work here gets a share of the steps, and what it proves goes into the table.

use matcher_graph::Bits;

use super::score::Score;
use super::split::Split;
use super::toolkit::threshold;
use super::{OrHalted, Worker};
use crate::Technique;

/// Up to this width, a failure takes far fewer steps than the responder's proof, so widening gets a large share.
const MOST_CHEAP_WIDTH: usize = 4;
/// With more edges for each vertex, Maximizer's fewest replies are its best openings, which the search tries first anyway.
const MOST_EDGES_FOR_MAXIMIZER: usize = 2;

const MOST_CHEAP_BLOCK: usize = 24;

/// A line that has not settled the question in so many steps seldom will, and gets less from then on.
const FULL_SHARE_STEPS: usize = 1 << 20;

/// One line of work: the steps that it has had, and how far it has widened or lengthened.
#[derive(Clone, Copy, Default)]
struct Line {
    steps: usize,
    level: usize,
}

/// The progress on one question.
pub(super) struct Sides<const W: usize> {
    position: Split<W>,
    /// The score that the question asks about, if it is not after the exact one.
    target: Option<Score>,
    /// The test that `attack` is at.
    attacked: Option<(Bits<W>, Score)>,
    attack: Line,
    rows: Line,
    parts: Line,
    from_below: Line,
    from_above: Line,
}

impl<const W: usize> Sides<W> {
    pub(super) fn new(position: Split<W>, target: Option<Score>) -> Self {
        let line = Line::default();
        Self {
            position,
            target,
            attacked: None,
            attack: line,
            rows: line,
            parts: line,
            from_below: line,
            from_above: line,
        }
    }

    /// Gives each line its share, now that the question has taken `steps` in all.
    pub(super) fn work(&mut self, worker: &mut Worker<W>, steps: usize) {
        let Self { position, target, attacked, attack, rows, parts, from_below, from_above } = self;
        let (board, round) = (worker.board, worker.board.points);
        let steps = steps.saturating_sub(attack.steps + rows.steps + parts.steps + from_below.steps + from_above.steps);
        let (mut others, widens) = (position.others, worker.tools.uses(Technique::Widening));
        let mut pieces: Vec<_> = std::iter::from_fn(|| board.take_piece(&mut others, position.others)).collect();
        pieces.push(position.largest);
        pieces.retain(|&piece| worker.is_open(piece));

        // Almost any reply passes an easy test, so these must not become the killers.
        let killers = std::mem::take(&mut worker.own.killers);

        let pays = !board.max_initiates() || threshold(board.size) <= MOST_EDGES_FOR_MAXIMIZER * board.order;
        if let Some(&piece) = pieces.first().filter(|_| widens && pays) {
            attack.advance(
                worker,
                steps,
                |level| {
                    if width(level) <= MOST_CHEAP_WIDTH { 1 + usize::from(board.max_initiates()) } else { width(level) }
                },
                |worker, level| {
                    let asked = target.filter(|_| pieces.len() == 1).map(|target| target - worker.range(position).low);
                    let goal = match asked {
                        Some(more) => worker.piece_range(piece).low + more,
                        None => worker.next_target(piece)?,
                    };
                    // Short of the most rounds, the search's own attempt pays: the replies that hold it make the best killers.
                    if board.max_initiates() && goal < board.score(piece.len() / board.copy_len) {
                        return Ok(false);
                    }
                    if attacked.replace((piece, goal)) != Some((piece, goal)) {
                        *level = 0;
                    }
                    let is_open = worker.piece_range(piece).reaches(goal).is_none() && width(*level) <= piece.len() / 2;
                    *level += usize::from(is_open && !worker.reaches_within(piece, goal, width(*level))?);
                    Ok(is_open)
                },
            );
        }
        let has_blocks = worker.tools.uses(Technique::Blocks) && worker.tools.regions.is_some();
        let wants_bounds = worker.pass.budget.wants_bounds();
        // Visits let Maximizer take nearly every vertex of a short block, so against it a row seldom settles anything.
        if has_blocks && (wants_bounds || !board.max_initiates()) {
            let share = |level| if !board.max_initiates() && block_len(level) <= MOST_CHEAP_BLOCK { 2 } else { 16 };
            rows.advance(worker, steps, share, |worker, level| worker.lengthen(&pieces, level, Worker::bound_by_row));
        }
        if has_blocks && wants_bounds {
            parts.advance(
                worker,
                steps,
                |_| 16,
                |worker, level| worker.lengthen(&pieces, level, Worker::bound_by_parts),
            );
        }
        if wants_bounds {
            from_below.advance(
                worker,
                steps,
                |_| 8,
                |worker, level| {
                    let Some(piece) = worker.widest(&pieces) else { return Ok(false) };
                    let (low, likely) = (worker.piece_range(piece).low, worker.next_target(piece)?);
                    let goal = low + round * (1 + (likely - low) / round / 3);
                    if widens && width(*level) <= piece.len() / 2 {
                        *level += usize::from(!worker.reaches_within(piece, goal, width(*level))?);
                    } else {
                        worker.test(piece, goal)?;
                    }
                    Ok(true)
                },
            );
            from_above.advance(
                worker,
                steps,
                |_| 16,
                |worker, _| {
                    let Some(piece) = worker.widest(&pieces) else { return Ok(false) };
                    worker.test(piece, worker.piece_range(piece).high).map(|_| true)
                },
            );
        }
        worker.own.killers = killers;
    }
}

/// 1, 2, 3, 4, 6, 9, 13 and so on.
fn width(level: usize) -> usize {
    (0..level).fold(1, |width, _| width + (width / 2).max(1))
}

fn block_len(level: usize) -> usize {
    4 + threshold(8) + 4 * level
}

impl Line {
    /// Repeats `work` while it has more to do, and this line has had under one in `share` of `steps`.
    fn advance<const W: usize>(
        &mut self,
        worker: &mut Worker<W>,
        steps: usize,
        share: impl Fn(usize) -> usize,
        mut work: impl FnMut(&mut Worker<W>, &mut usize) -> OrHalted<bool>,
    ) {
        let most = FULL_SHARE_STEPS + steps / if worker.pass.budget.wants_bounds() { 16 } else { 32 };
        while let Some(allowed @ 1..) = (steps / share(self.level)).min(most).checked_sub(self.steps) {
            let before = worker.own.effort.steps;
            let has_more =
                worker.within_steps(allowed, |worker| worker.step().and_then(|()| work(worker, &mut self.level)));
            self.steps += worker.own.effort.steps - before;
            if has_more != Some(true) {
                return;
            }
        }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Bounds each piece by the blocks of one `level` more, and says whether any piece was long enough.
    fn lengthen(
        &mut self,
        pieces: &[Bits<W>],
        level: &mut usize,
        bound: fn(&mut Self, Bits<W>, usize) -> OrHalted<()>,
    ) -> OrHalted<bool> {
        let len = block_len(*level);
        let long: Vec<_> = pieces.iter().filter(|&&piece| 2 * piece.len() >= 3 * len && self.is_open(piece)).collect();
        long.iter().try_for_each(|&&piece| bound(self, piece, len))?;
        *level += usize::from(!long.is_empty());
        Ok(!long.is_empty())
    }

    fn is_open(&self, piece: Bits<W>) -> bool {
        !piece.is_empty() && self.piece_range(piece).width() > 0
    }

    /// The piece about which least is known, unless all are solved.
    fn widest(&self, pieces: &[Bits<W>]) -> Option<Bits<W>> {
        pieces.iter().copied().max_by_key(|&piece| self.piece_range(piece).width()).filter(|&piece| self.is_open(piece))
    }
}
