//! One walk, by late acceptance: a step stands if it is no worse than now, or than the walk was some steps ago.
//!
//! That needs only comparisons, so it suits an objective of any scale and repeats exactly on any machine.

use fastrand::Rng;
use matcher_core::Budget;

use super::moves::{neighbour, random_graph};
use super::{Hunt, Record, Tally};
use crate::{EvalError, Facts, Number};

/// Less is better. Game values are small whole numbers, so most steps tie on `cost`, and `guide` tells them apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    cost: Number,
    guide: Number,
}

/// How many times a walk goes round its memory of past scores.
const LAPS: u64 = 200;

impl Hunt {
    /// Takes walk number `index`, and passes each of its own records to `keep` until that returns false.
    pub(super) fn walk(
        &self,
        index: u64,
        budget: &Budget,
        mut keep: impl FnMut(Record) -> bool,
    ) -> Result<Tally, EvalError> {
        let mut rng = Rng::with_seed(Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ index).u64(..));
        let (before, memory) = (index * self.walk, self.walk.div_ceil(std::env::var("LAPS").map_or(LAPS, |l| l.parse().unwrap())).min(1 << 16));
        let (mut current, mut past, mut best, mut tally) = (None, Vec::new(), None, Tally::default());
        for step in 0..self.walk.min(self.evaluations - before) {
            let slot = (step % memory) as usize;
            let (graph, bar) = match (&current, &self.start) {
                (Some((graph, score)), _) => (neighbour(graph, &mut rng), Some(Score::max(*score, past[slot]))),
                (None, Some(start)) if step == 0 => (start.clone(), None),
                (None, Some(start)) => (neighbour(start, &mut rng), None),
                (None, None) => (random_graph(self.order, &mut rng), None),
            };
            let timed = self.timeout.map(|timeout| budget.clone().with_timeout(timeout));
            let mut facts = Facts::new(&graph, timed.as_ref().unwrap_or(budget));
            let objective = match self.objective_if_eligible(&mut facts) {
                Err(EvalError::Unfinished) => {
                    tally.unfinished += 1;
                    None
                }
                outcome => outcome?,
            };
            tally.tried += 1;
            tally.eligible += u64::from(objective.is_some());
            tally.divided_by_zero += u64::from(facts.divided_by_zero());

            if let Some(objective) = objective
                && let Some(score) = self.score_within(bar, objective, &mut facts)
            {
                if best.is_none_or(|best| score.cost < best) {
                    best = Some(score.cost);
                    if !keep(Record { graph: graph.clone(), objective, evaluation: before + step + 1 }) {
                        break;
                    }
                }
                current = Some((graph, score));
            }
            if let Some((_, score)) = current {
                past.resize(memory as usize, score);
                past[slot] = score;
            }
        }
        Ok(tally)
    }

    fn objective_if_eligible(&self, facts: &mut Facts) -> Result<Option<Number>, EvalError> {
        match &self.condition {
            Some(condition) if !condition.test(facts, &self.game)? => Ok(None),
            _ => self.objective.evaluate(facts, &self.game),
        }
    }

    /// The graph's score, unless that is worse than `bar`. The guide is dear, so the cost is looked at first.
    fn score_within(&self, bar: Option<Score>, objective: Number, facts: &mut Facts) -> Option<Score> {
        let cost = self.cost(objective);
        if bar.is_some_and(|bar| cost > bar.cost) {
            return None;
        }
        let guide = self.objective.evaluate_graded(facts, &self.game).map_or(cost, |graded| self.cost(graded));
        Some(Score { cost, guide }).filter(|&score| bar.is_none_or(|bar| score <= bar))
    }
}
