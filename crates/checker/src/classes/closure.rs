//! Searches all the parts of a grammar for a counterexample, by way of finitely many summaries of them.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashSet;

use super::{Case, Effort, Flaw, Grammar, Term, Witness};

/// A question about whole graphs, which a summary of each part is enough to answer.
pub(super) trait Question {
    /// What matters about a part.
    type Summary: Clone + Eq + Hash;

    /// The summaries of the part that `case` builds, less any that no surrounding makes a counterexample.
    /// So each summary of a whole graph is a counterexample.
    fn build(&mut self, case: &Case, parts: [Option<&Self::Summary>; 2]) -> Result<Vec<Self::Summary>, Flaw>;

    /// Only summaries of one kind and one group are compared. `None` is compared with nothing.
    fn group(&self, _: &Self::Summary) -> Option<usize> {
        None
    }

    /// Whether every surrounding that makes a counterexample of `b` makes one of `a`.
    fn covers(&self, _a: &Self::Summary, _b: &Self::Summary) -> Result<bool, Flaw> {
        Ok(false)
    }
}

type Found<S> = (S, Arc<Term>);

/// A search for a counterexample, which builds on small parts first.
pub(super) struct Search<'a, S> {
    /// For each kind, the cases that take it, and as which of their parts.
    uses: Vec<Vec<(&'a Case, usize)>>,
    /// For each kind and group, the summaries that have been built on and that none of the others covers.
    kept: Vec<BTreeMap<Option<usize>, Vec<Found<S>>>>,
    waiting: Waiting<'a, S>,
}

impl<'a, S: Clone + Eq + Hash> Search<'a, S> {
    /// A search among the parts that `cases` build.
    pub fn new(
        question: &mut impl Question<Summary = S>,
        grammar: &'a Grammar,
        cases: impl Iterator<Item = &'a Case>,
        effort: &'a Effort,
    ) -> Result<Self, Flaw> {
        let mut waiting = Waiting { grammar, effort, seen: HashSet::default(), by_size: BTreeMap::new() };
        let mut uses = vec![Vec::new(); grammar.kinds()];
        for case in cases {
            case.parts.iter().enumerate().for_each(|(place, &kind)| uses[kind].push((case, place)));
            if case.parts.is_empty() {
                waiting.add(question, case, &[])?;
            }
        }
        Ok(Self { uses, kept: vec![BTreeMap::new(); grammar.kinds()], waiting })
    }

    pub fn is_over(&self) -> bool {
        self.waiting.by_size.is_empty()
    }

    /// Ends the search with no answer.
    pub fn give_up(&mut self) -> Result<(), Flaw> {
        self.waiting.by_size.clear();
        Err(Flaw::TooHard)
    }

    /// Builds on the next part. If that is a counterexample, the error is the `flaw` that it shows.
    pub fn advance(
        &mut self,
        question: &mut impl Question<Summary = S>,
        flaw: fn(Witness) -> Flaw,
    ) -> Result<(), Flaw> {
        let Self { uses, kept, waiting } = self;
        let Some((_, new)) = waiting.by_size.pop_first() else { return Ok(()) };
        let kind = waiting.grammar.cases()[new.1.case].kind;
        if kind == 0 || !new.1.is_small() {
            let graph = new.1.graph(waiting.grammar).ok_or(Flaw::TooHard)?;
            return Err(flaw(Witness { graph6: graph.to_graph6(), term: new.1 }));
        }
        let group = question.group(&new.0);
        let rivals = kept[kind].entry(group).or_default();
        for index in (0..rivals.len()).rev().take_while(|_| group.is_some()) {
            // Whatever `new` has displaced so far is covered by what covers `new`.
            if question.covers(&rivals[index].0, &new.0)? {
                return Ok(());
            } else if question.covers(&new.0, &rivals[index].0)? {
                rivals.swap_remove(index);
            }
        }
        rivals.push(new.clone());
        for &(case, place) in &uses[kind] {
            let Some(&other_kind) = case.parts.get(1 - place) else {
                waiting.add(question, case, &[&new])?;
                continue;
            };
            for other in kept[other_kind].values().flatten() {
                waiting.add(question, case, &if place == 0 { [&new, other] } else { [other, &new] })?;
            }
        }
        Ok(())
    }
}

/// Searches the graphs that `cases` build for a counterexample to a theorem.
pub(super) fn search<'a>(
    mut question: impl Question,
    grammar: &'a Grammar,
    cases: impl Iterator<Item = &'a Case>,
    effort: &'a Effort,
) -> Result<(), Flaw> {
    let mut search = Search::new(&mut question, grammar, cases, effort)?;
    while !search.is_over() {
        search.advance(&mut question, Flaw::FalseTheorem)?;
    }
    Ok(())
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
        let summaries = [0, 1].map(|place| parts.get(place).map(|part| &part.0));
        for summary in question.build(case, summaries)? {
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
