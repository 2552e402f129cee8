//! Whole graphs with a hole for one part.

use std::rc::Rc;
use std::sync::Arc;

use matcher_checker::classes::{Case, Grammar, Rule, Term};
use matcher_graph::VertexSet;

/// The steps from a hole up to a whole graph. The default is the hole itself.
#[derive(Clone, Default)]
pub(super) struct Surrounding(Option<Rc<Layer>>);

struct Layer {
    case: usize,
    /// Which of the case's parts is the hole.
    place: usize,
    /// The case's other part, if it has one.
    beside: Vec<Arc<Term>>,
    above: Surrounding,
}

impl Surrounding {
    /// The surrounding of one part of `case`, which is applied in this surrounding's hole.
    pub fn below(&self, case: &Case, place: usize, beside: Vec<Arc<Term>>) -> Self {
        Self(Some(Rc::new(Layer { case: case.index, place, beside, above: self.clone() })))
    }

    /// The whole graph, with `part` in the hole.
    pub fn around(&self, grammar: &Grammar, part: &Arc<Term>) -> Arc<Term> {
        let (mut term, mut rest) = (part.clone(), self);
        while let Some(layer) = &rest.0 {
            let mut parts = layer.beside.clone();
            parts.insert(layer.place, term);
            (term, rest) = (Term::new(grammar, &grammar.cases()[layer.case], parts), &layer.above);
        }
        term
    }

    /// A small surrounding for each kind of part that has one.
    pub fn of_each_kind(grammar: &Grammar) -> Vec<Option<Self>> {
        let mut parts: Vec<Option<Arc<Term>>> = vec![None; grammar.kinds()];
        let mut surroundings = vec![None; grammar.kinds()];
        surroundings[0] = Some(Self::default());
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for case in grammar.cases() {
                let Some(smaller) = case.parts.iter().map(|&kind| parts[kind].clone()).collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                for (place, &kind) in case.parts.iter().enumerate() {
                    if let (None, Some(above)) = (&surroundings[kind], &surroundings[case.kind]) {
                        let beside = smaller.get(1 - place).cloned().into_iter().collect();
                        (surroundings[kind], has_grown) = (Some(above.below(case, place, beside)), true);
                    }
                }
                if parts[case.kind].is_none() {
                    (parts[case.kind], has_grown) = (Some(Term::new(grammar, case, smaller)), true);
                }
            }
        }
        surroundings
    }
}

/// A whole graph without the vertices `taken`, which are numbered as in [`Term::graph`].
pub(super) fn without(grammar: &Grammar, whole: &Term, taken: VertexSet) -> Arc<Term> {
    fn rebuild(grammar: &Grammar, term: &Term, mut gone: usize, mut next: usize, taken: &VertexSet) -> Arc<Term> {
        let case = &grammar.cases()[term.case];
        for vertex in grammar.inner(case) {
            gone |= usize::from(taken.contains(next)) << vertex;
            next += 1;
        }
        let Rule { parts, .. } = &grammar.rules()[case.rule];
        let parts = parts.iter().zip(&term.parts).map(|(part, term)| {
            next += term.order;
            rebuild(grammar, term, part.among(gone), next - term.order, taken)
        });
        Term::new(grammar, grammar.case(case.rule, case.present - gone), parts.collect())
    }
    rebuild(grammar, whole, 0, 0, &taken)
}
