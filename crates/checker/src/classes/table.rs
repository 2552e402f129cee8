//! A table of classes, which scores a position in one pass over the way that it is built.

use serde::{Deserialize, Serialize};

use super::{Case, Effort, Flaw, Grammar, Term, rounds};
use crate::Initiator;

/// What a table computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The number of rounds under best play.
    Value,
    /// 1 if best play removes every vertex, and otherwise 0.
    Perfect,
}

/// For each case, and the classes of its parts, a class and a gain. A position scores the sum of its gains.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// The pattern.
    pub game: String,
    /// Who picks the roots.
    pub initiator: Initiator,
    /// What the score is claimed to be.
    pub measure: Measure,
    /// The number of classes of each kind.
    pub classes: Vec<u16>,
    /// For each case, a class and a gain for each choice of its parts' classes, in lexicographic order.
    pub steps: Vec<Vec<(u16, i8)>>,
}

impl Table {
    /// The most classes that one kind may have.
    pub const MAX_CLASSES: usize = 4096;

    /// Proves that the score is the measure, on every graph of the family and on all their induced subgraphs.
    pub fn check(&self, grammar: &Grammar) -> Result<(), Flaw> {
        self.check_within(grammar, &Effort::default())
    }

    /// The same, with a way to stop early.
    pub fn check_within(&self, grammar: &Grammar, effort: &Effort) -> Result<(), Flaw> {
        self.check_form(grammar)?;
        rounds::check(self, grammar, effort)
    }

    /// The class and the gain when `rule`, with the vertices `present` left, is applied to parts of these classes.
    ///
    /// # Panics
    /// It may, if the table has not passed its check, or the classes are not of the kinds that the case takes.
    pub fn step(&self, grammar: &Grammar, rule: usize, present: usize, parts: &[usize]) -> (usize, i64) {
        let (class, gain) = self.after(grammar.case(rule, present), parts.iter().map(|&class| class as u16));
        (class.into(), gain.into())
    }

    /// The class of a part, and the sum of its gains.
    pub fn score(&self, grammar: &Grammar, term: &Term) -> (usize, i64) {
        let (classes, sums): (Vec<_>, Vec<_>) = term.parts.iter().map(|part| self.score(grammar, part)).unzip();
        let case = &grammar.cases()[term.case];
        let (class, gain) = self.step(grammar, case.rule, case.present, &classes);
        (class, gain + sums.iter().sum::<i64>())
    }

    /// The class and the gain of a case. Classes beyond the number of its parts are ignored.
    #[inline]
    pub(super) fn after(&self, case: &Case, parts: impl IntoIterator<Item = u16>) -> (u16, i32) {
        let digits = case.parts.iter().zip(parts);
        let index = digits.fold(0, |index, (&kind, class)| index * self.count(kind) + usize::from(class));
        let (class, gain) = self.steps[case.index][index];
        (class, gain.into())
    }

    /// A table with one class of each kind and no gains. Its profiles tell only where the copies of `game` lie.
    pub(super) fn blank(game: &str, grammar: &Grammar) -> Self {
        let (classes, steps) = (vec![1; grammar.kinds()], vec![vec![(0, 0)]; grammar.cases().len()]);
        Self { game: game.to_owned(), initiator: Initiator::Max, measure: Measure::Value, classes, steps }
    }

    pub(super) fn count(&self, kind: usize) -> usize {
        self.classes[kind].into()
    }

    fn check_form(&self, grammar: &Grammar) -> Result<(), Flaw> {
        let is_count = |&count: &u16| usize::from(count) <= Self::MAX_CLASSES;
        if self.classes.len() != grammar.kinds() || self.classes[0] != 1 || !self.classes.iter().all(is_count) {
            return Err(Flaw::Malformed("a table needs one class of kind 0, and at most 4096 of each other kind"));
        }
        let is_full = |(case, steps): (&Case, &Vec<(u16, i8)>)| {
            steps.len() == case.parts.iter().map(|&kind| self.count(kind)).product::<usize>()
                && steps.iter().all(|&(class, _)| class < self.classes[case.kind])
        };
        if self.steps.len() != grammar.cases().len() || !grammar.cases().iter().zip(&self.steps).all(is_full) {
            return Err(Flaw::Malformed("a table needs one step, to one of its classes, for each case and its parts"));
        }
        let gains_last = |(case, steps): (&Case, &Vec<(u16, i8)>)| {
            steps.iter().all(|&(_, gain)| gain == 0 || (gain == 1 && case.kind == 0))
        };
        if self.measure == Measure::Perfect && !grammar.cases().iter().zip(&self.steps).all(gains_last) {
            return Err(Flaw::Malformed("a table of perfection gains only 1, and only on a whole graph"));
        }
        Ok(())
    }
}
