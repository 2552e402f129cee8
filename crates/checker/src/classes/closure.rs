//! Searches all the parts of a grammar for a counterexample, by way of finitely many summaries of them.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Case, Effort, Flaw, Grammar, Term};

/// A question about whole graphs, which a summary of each part is enough to answer.
pub(super) trait Question {
    /// What matters about a part.
    type Summary: Clone + Eq + Hash;

    /// The summaries of the part that `case` builds, less any that no surrounding makes a counterexample.
    /// So each summary of a whole graph is a counterexample.
    fn build(&mut self, case: &Case, parts: &[&Self::Summary]) -> Result<Vec<Self::Summary>, Flaw>;

    /// Only summaries of one kind and one group are compared. `None` is compared with nothing.
    fn group(&self, _: &Self::Summary) -> Option<u32> {
        None
    }

    /// Whether every surrounding that makes a counterexample of `b` makes one of `a`.
    fn covers(&self, _a: &Self::Summary, _b: &Self::Summary) -> Result<bool, Flaw> {
        Ok(false)
    }
}

type Found<S> = (S, Arc<Term>);

/// A counterexample that is built by `cases`, if there is one. Small parts are tried first.
pub(super) fn counterexample<Q: Question>(
    question: &mut Q,
    grammar: &Grammar,
    cases: &[&Case],
    effort: &Effort,
) -> Result<Option<Arc<Term>>, Flaw> {
    let mut waiting = Waiting { grammar, effort, seen: HashSet::default(), by_size: BTreeMap::new() };
    for case in cases.iter().filter(|case| case.parts.is_empty()) {
        waiting.add(question, case, &[])?;
    }
    let mut kept: Vec<BTreeMap<_, Vec<Found<Q::Summary>>>> = vec![BTreeMap::new(); grammar.kinds()];
    let mut uses: HashMap<_, Vec<_>> = HashMap::default();
    for case in cases {
        case.parts.iter().enumerate().for_each(|(place, &kind)| uses.entry(kind).or_default().push((case, place)));
    }
    'next: while let Some((_, new)) = waiting.by_size.pop_first() {
        let kind = grammar.cases()[new.1.case].kind;
        if !new.1.is_small() {
            return Err(Flaw::TooHard);
        } else if kind == 0 {
            return Ok(Some(new.1));
        }
        let group = question.group(&new.0);
        let rivals = kept[kind].entry(group).or_default();
        for index in (0..rivals.len()).rev().take_while(|_| group.is_some()) {
            // Whatever `new` has displaced so far is covered by what covers `new`.
            if question.covers(&rivals[index].0, &new.0)? {
                continue 'next;
            } else if question.covers(&new.0, &rivals[index].0)? {
                rivals.swap_remove(index);
            }
        }
        rivals.push(new.clone());
        for &(case, place) in uses.get(&kind).into_iter().flatten() {
            let Some(&other_kind) = case.parts.get(1 - place) else {
                waiting.add(question, case, &[&new])?;
                continue;
            };
            for other in kept[other_kind].values().flatten() {
                waiting.add(question, case, &if place == 0 { [&new, other] } else { [other, &new] })?;
            }
        }
    }
    Ok(None)
}

/// The summaries that have been built but not yet built on.
struct Waiting<'a, S> {
    grammar: &'a Grammar,
    effort: &'a Effort<'a>,
    seen: HashSet<(usize, S)>,
    by_size: BTreeMap<(usize, usize), Found<S>>,
}

impl<S: Clone + Eq + Hash> Waiting<'_, S> {
    fn add(&mut self, question: &mut impl Question<Summary = S>, case: &Case, parts: &[&Found<S>]) -> Result<(), Flaw> {
        self.effort.spend(8)?;
        let summaries: Vec<_> = parts.iter().map(|part| &part.0).collect();
        for summary in question.build(case, &summaries)? {
            if self.seen.insert((case.kind, summary.clone())) {
                self.effort.store(256)?;
                let term = Term::new(self.grammar, case, parts.iter().map(|part| part.1.clone()).collect());
                // A counterexample goes first.
                let size = if case.kind == 0 { 0 } else { term.order + term.length };
                self.by_size.insert((size, self.seen.len()), (summary, term));
            }
        }
        Ok(())
    }
}
