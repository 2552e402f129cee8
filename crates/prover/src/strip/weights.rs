//! Searches for window weights that Maximizer, responding, can keep from falling fast.
//!
//! Gradient descent raises the weight of the full window, under a growing penalty on openings whose best reply loses
//! more than one round's worth. It then holds that weight at the slope wanted, until no such opening is left.
//! Losses are measured on whole-number weights, exactly as the checker does. The descent uses only
//! operations that IEEE 754 rounds one way, so it gives the same weights on every machine.

use matcher_checker::{StripBound, WeightProof, grid};
use matcher_core::Budget;
use matcher_graph::Bits;
use rustc_hash::FxHashMap;

use super::Goal;
use crate::ProveError;

/// The weights of a round to try, before rounding up to a multiple of the slope's denominator. A slope with no room to
/// spare makes many losses exactly one round, which coarse weights hit more often.
const SCALES: [u32; 5] = [4000, 6, 12, 24, 60];
/// Between sweeps over all openings, this many steps look only at those near the limit.
const STEPS_IN_SWEEP: usize = 25;

/// Columns with `rows` bits each, the first column lowest.
type Word = usize;

/// What one reply changes: the columns in sight, and the margin at each end, as an index into `Problem::margins`.
struct Reply {
    after: u32,
    margins: [u32; 2],
}

struct Opening {
    before: u32,
    replies: Vec<Reply>,
}

/// The openings to answer, up to reflection; the weights are kept symmetric.
struct Problem {
    rows: usize,
    width: usize,
    openings: Vec<Opening>,
    /// The first `width − 1` columns of a sight, before and after some reply.
    margins: Vec<[Word; 2]>,
    /// The least reflection of each window.
    class: Vec<Word>,
    has_copy: Vec<bool>,
}

pub(super) fn prove(goal: &Goal, budget: &Budget) -> Result<WeightProof, ProveError> {
    let problem = Problem::new(goal);
    let (weights, scale) = problem.solve(goal.slope, budget)?;
    let (per_column, denominator) = (i32::from(goal.slope.0), i32::from(goal.slope.1));
    let StripBound { rows, from, .. } = goal.statement(0);
    let constants = (from..=from.max(problem.width)).map(|m| {
        let strip = ((1u128 << (rows * m)) - 1) << (rows * problem.width);
        let windows = (0..problem.width + m).map(|first| (strip >> (rows * first)) as Word % weights.len());
        (windows.map(|window| weights[window]).sum::<i32>() * denominator).div_euclid(scale) - per_column * m as i32
    });
    Ok(WeightProof {
        format: WeightProof::FORMAT.to_owned(),
        statement: goal.statement(constants.fold(i32::MAX, i32::min)),
        width: problem.width,
        scale: scale as u16,
        weights: weights.into_iter().map(|weight| weight as i16).collect(),
    })
}

impl Problem {
    fn new(goal: &Goal) -> Self {
        let (rows, width, pattern) = (usize::from(goal.rows), usize::from(goal.window), &goal.game.pattern);
        let (sight, margin) = (2 * width - 1, rows * (width - 1));
        let grid = grid(rows, sight);
        let column = |word: Word, index: usize| word >> (rows * index) & ((1 << rows) - 1);
        let mirror = |word, columns| (0..columns).fold(0, |image, index| image << rows | column(word, index));
        let half_turn = |word: Word, columns| word.reverse_bits() >> (Word::BITS as usize - rows * columns);

        let (mut margins, mut indices) = (Vec::new(), FxHashMap::default());
        let mut index_of = |words: [Word; 2]| {
            let words = words.map(|word| word % (1 << margin));
            *indices.entry(words).or_insert_with(|| {
                margins.push(words);
                margins.len() as u32 - 1
            })
        };
        let mut openings = Vec::new();
        for before in (0..1 << (rows * sight)).filter(|&word| word <= mirror(word, sight)) {
            for opening in margin..margin + rows.div_ceil(2) {
                let replies = pattern.replies(&grid, Bits([before as u64]), opening).into_iter().map(|Bits([copy])| {
                    let words = [before, before - copy as Word];
                    let margins = [words, words.map(|word| mirror(word, sight))].map(&mut index_of);
                    Reply { after: words[1] as u32, margins }
                });
                if replies.len() > 0 {
                    openings.push(Opening { before: before as u32, replies: replies.collect() });
                }
            }
        }
        let windows = 0..1 << (rows * width);
        let least = |window: Word| window.min(half_turn(window, width));
        let class = windows.clone().map(|window| least(window).min(least(mirror(window, width)))).collect();
        let has_copy = windows.map(|window| !pattern.openings(&grid, Bits([window as u64])).is_empty()).collect();
        Self { rows, width, openings, margins, class, has_copy }
    }

    /// Weights that give `slope`, and their scale.
    fn solve(&self, (per_column, denominator): (u8, u8), budget: &Budget) -> Result<(Vec<i32>, i32), ProveError> {
        let start = |window: Word| f64::from(window.count_ones() * u32::from(self.has_copy[window])) / 10.0;
        let mut raised: Vec<_> = (0..self.class.len()).map(|window| start(window) / self.width as f64).collect();
        self.descend(&mut raised, SCALES[0].into(), None, budget)?;
        let slope = f64::from(per_column) / f64::from(denominator);
        if raised[raised.len() - 1] < slope {
            return Err(ProveError::NotFound);
        }
        for scale in SCALES.map(|scale| scale.next_multiple_of(denominator.into())) {
            if let Some(weights) = self.descend(&mut raised.clone(), scale.into(), Some(slope), budget)? {
                return Ok((weights, scale as i32));
            }
        }
        Err(ProveError::NotFound)
    }

    /// Moves `real`, the weights in rounds, by Adam. With no `slope` it raises the full window's weight.
    /// With one, it holds that weight there, and returns whole-number weights as soon as they are valid.
    fn descend(
        &self,
        real: &mut [f64],
        scale: f64,
        slope: Option<f64>,
        budget: &Budget,
    ) -> Result<Option<Vec<i32>>, ProveError> {
        let full = real.len() - 1;
        let (mut momentum, mut variance) = (vec![0.0; real.len()], vec![0.0; real.len()]);
        let (sweeps, mut rate) = if slope.is_some() { (40, 0.002) } else { (120, 0.01) };
        // Wider windows have more openings to share the penalty.
        let (mut penalty, mut near_limit) = (if self.width == 3 { 0.005 } else { 0.001 }, Vec::new());
        for step in 0..sweeps * STEPS_IN_SWEEP {
            if budget.is_spent() {
                return Err(ProveError::Unfinished);
            }
            (real[0], real[full]) = (0.0, slope.unwrap_or(real[full]));
            let weights: Vec<_> = self.class.iter().map(|&class| (real[class] * scale).round() as i32).collect();
            let is_sweep = step % STEPS_IN_SWEEP == 0;
            if is_sweep {
                near_limit = self.openings.iter().collect();
            }
            let (gradient, is_valid) = self.gradient(&weights, scale, &mut near_limit, rate);
            if is_valid && is_sweep && slope.is_some() {
                return Ok(Some(weights));
            }
            // Only the least window of each class has a gradient.
            for window in 0..=full {
                let push = penalty * gradient[window] - f64::from(window == full);
                momentum[window] += 0.1 * (push - momentum[window]);
                variance[window] += 0.01 * (push * push - variance[window]);
                let moved = real[window] - rate * momentum[window] / (variance[window].sqrt() + 1e-6);
                real[window] = moved.clamp(-7.0, if self.has_copy[window] { 7.0 } else { 0.0 });
            }
            (penalty, rate) = (penalty * 1.0035, rate * 0.9985);
        }
        Ok(None)
    }

    /// The gradient of half the squared overshoots, and whether there are none. It drops openings far below the limit.
    fn gradient(&self, weights: &[i32], scale: f64, openings: &mut Vec<&Opening>, rate: f64) -> (Vec<f64>, bool) {
        let sight = 2 * self.width - 1;
        let beyond: Vec<_> = self.margins.iter().map(|&margin| self.worst_beyond(weights, margin)).collect();
        let (mut gradient, mut by_margin) = (vec![0.0; weights.len()], vec![0.0; beyond.len()]);
        let mut push = |[before, after]: [Word; 2], columns, amount: f64| {
            self.windows(before, columns).for_each(|window| gradient[self.class[window]] += amount);
            self.windows(after, columns).for_each(|window| gradient[self.class[window]] -= amount);
        };
        let total = |word: u32| self.windows(word as Word, sight).map(|window| weights[window]).sum::<i32>();
        let (mut is_valid, mut losses) = (true, Vec::new());
        openings.retain(|&&Opening { before, ref replies }| {
            let held = total(before);
            let unseen = |reply: &Reply| reply.margins.iter().map(|&margin| beyond[margin as usize].0).sum::<i32>();
            losses.clear();
            losses.extend(replies.iter().map(|reply| held - total(reply.after) + unseen(reply)));
            let least = losses.iter().fold(i32::MAX, |least, &loss| least.min(loss));
            let overshoot = f64::from(least) / scale - 1.0;
            if overshoot > 0.0 {
                is_valid = false;
                // Replies nearly as good as the best share the push, less and less as the rate falls.
                let share = |&loss: &i32| {
                    let root = 1.0 / (1.0 + f64::from(loss - least) / (scale * 40.0 * rate));
                    (root * root) * (root * root)
                };
                let shares: f64 = losses.iter().map(share).sum();
                for (reply, loss) in replies.iter().zip(&losses) {
                    let amount = overshoot * share(loss) / shares;
                    push([before as Word, reply.after as Word], sight, amount);
                    reply.margins.iter().for_each(|&margin| by_margin[margin as usize] += amount);
                }
            }
            overshoot > -15.0 * rate
        });
        for ((margin, &(_, far)), amount) in self.margins.iter().zip(&beyond).zip(by_margin) {
            push(margin.map(|near| near << (self.rows * (self.width - 1)) | far), sight - 1, amount);
        }
        (gradient, is_valid)
    }

    /// The most that the windows across a margin can lose, and the columns beyond it that make them.
    fn worst_beyond(&self, weights: &[i32], [before, after]: [Word; 2]) -> (i32, Word) {
        if before == after {
            return (0, 0);
        }
        // Going inwards, `best[far]` is the most lost further out when the nearest unseen columns are `far`.
        let mut best: Vec<_> = (0..weights.len() >> self.rows).map(|far| (0, far)).collect();
        for unseen in (1..self.width).rev() {
            let window = |near: Word, far| weights[(near << (self.rows * unseen) | far) & (weights.len() - 1)];
            best.iter_mut().enumerate().for_each(|(far, (loss, _))| *loss += window(before, far) - window(after, far));
            best = best.chunks(1 << self.rows).filter_map(|options| options.iter().copied().max()).collect();
        }
        best[0]
    }

    fn windows(&self, word: Word, columns: usize) -> impl Iterator<Item = Word> {
        (0..=columns - self.width).map(move |first| word >> (self.rows * first) & (self.class.len() - 1))
    }
}
