//! One walk: a step stands unless it makes the graph worse.
//!
//! That needs only exact comparisons, so it suits an objective of any scale and repeats on any machine.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use matcher_core::Budget;

use super::moves::{neighbour, random_graph};
use super::{Hunt, HuntError, Record, Trials};
use crate::{EvalError, Number, Scope};

impl Hunt {
    /// Takes walk number `index`, and passes each of its own records to `keep`.
    pub(super) fn walk(
        &self,
        index: u64,
        budget: &Budget,
        abandoned: &AtomicBool,
        mut keep: impl FnMut(Record),
    ) -> Result<Trials, HuntError> {
        let mut rng = Rng::with_seed(Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ index).u64(..));
        let (before, mut current, mut best, mut trials) = (index * self.walk, None, None, Trials::default());
        for step in 0..self.walk.min(self.evaluations - before) {
            if abandoned.load(Ordering::Relaxed) {
                return Err(HuntError::Stopped);
            }
            let graph = match (&current, &self.start) {
                (Some((graph, _)), _) => neighbour(graph, &mut rng),
                (None, Some(start)) if step == 0 => start.clone(),
                (None, Some(start)) => neighbour(start, &mut rng),
                (None, None) => random_graph(self.order, step, &mut rng),
            };
            let timed = self.timeout.map(|timeout| budget.clone().with_timeout(timeout));
            let mut scope = Scope::new(&graph, timed.as_ref().unwrap_or(budget));
            let objective = match self.objective_if_eligible(&mut scope) {
                _ if budget.is_spent() => return Err(HuntError::Stopped),
                Err(EvalError::Unfinished) => {
                    trials.unfinished += 1;
                    None
                }
                outcome => outcome?,
            };
            trials.tried += 1;
            trials.eligible += u64::from(objective.is_some());
            trials.divided_by_zero += u64::from(scope.divided_by_zero());

            if let Some(objective) = objective {
                if best.is_none_or(|best| self.cost(objective) < best) {
                    best = Some(self.cost(objective));
                    keep(Record { graph: graph.clone(), objective, evaluation: before + step + 1 });
                }
                // Game values are small whole numbers, and most steps would tie on them ungraded.
                let score = self.cost(self.objective.evaluate_graded(&mut scope, &self.game).unwrap_or(objective));
                if current.as_ref().is_none_or(|(_, standing)| score <= *standing) {
                    current = Some((graph, score));
                }
            }
        }
        Ok(trials)
    }

    fn objective_if_eligible(&self, scope: &mut Scope) -> Result<Option<Number>, EvalError> {
        match &self.condition {
            Some(condition) if !condition.test(scope, &self.game)? => Ok(None),
            _ => self.objective.evaluate(scope, &self.game),
        }
    }
}
