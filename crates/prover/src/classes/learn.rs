//! Finds a table from the solver's values alone.
//!
//! Parts are told apart by their values in a decision tree of surroundings. The first part to reach a leaf stands for
//! its class, and the table says where each case takes those parts. The checker then either proves the table, or gives
//! a position on which it fails. That position holds a surrounding that splits a class, and the search goes on.

use std::cell::RefCell;
use std::sync::Arc;

use matcher_checker::classes::{Case, Effort, Flaw, Grammar, Measure, Table, Term};
use matcher_core::{Budget, Game, OutOfMemory, Reservation, Unfinished};
use matcher_graph::MAX_ORDER;
use rustc_hash::FxHashMap;

use super::oracle::Oracle;
use super::surrounding::Surrounding;
use crate::{initiator_of, spelled};

/// Why no table was found.
#[derive(Debug, thiserror::Error)]
pub enum Unlearned {
    /// There are more classes than were allowed.
    #[error("the classes of {0} do not close: there are more than {1}")]
    TooManyClasses(String, usize),
    /// The graphs that tell the classes apart grew too large.
    #[error("the classes of {0} do not close on graphs of up to {1} vertices")]
    TooLarge(String, usize),
    /// The table outgrew the checker.
    #[error("the classes of {0} do not close within the checker's limits")]
    TooHard(String),
    /// The search ran out of time or was stopped.
    #[error("the search for classes was stopped before they closed")]
    Unfinished,
    /// The search ran out of memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl From<Unfinished> for Unlearned {
    fn from(_: Unfinished) -> Self {
        Self::Unfinished
    }
}

/// Finds a table of `measure` that the checker accepts, with at most `most_classes` classes of each kind.
///
/// The solver runs with no theorem and no table.
pub fn learn(
    grammar: &Grammar,
    game: &Game,
    measure: Measure,
    most_classes: usize,
    budget: &Budget,
) -> Result<Table, Unlearned> {
    learn_from(Oracle::new(grammar, game, measure, MAX_ORDER, budget), most_classes)
}

pub(super) fn learn_from(oracle: Oracle, most_classes: usize) -> Result<Table, Unlearned> {
    let Oracle { grammar, game, budget, .. } = oracle;
    let kinds = Surrounding::of_each_kind(grammar).into_iter().map(|base| Kind { base, ..Kind::default() }).collect();
    let (steps, most_classes) =
        (vec![FxHashMap::default(); grammar.cases().len()], most_classes.min(Table::MAX_CLASSES));
    let mut learner = Learner { grammar, oracle, kinds, steps, most_classes, memory: budget.reservation() };
    let mut suspects: Vec<Arc<Term>> = Vec::new();
    loop {
        let table = learner.table()?;
        if learner.split_by_any(&table, &mut suspects)? {
            continue;
        }
        match within(budget, |effort| table.check_within(grammar, effort))? {
            Ok(()) => return Ok(table),
            Err(Flaw::WrongTable(witness)) => suspects = learner.oracle.one_round_on(witness.term)?,
            Err(_) => return Err(Unlearned::TooHard(game.to_string())),
        }
        let has_split = learner.split_by_any(&table, &mut suspects)?;
        assert!(has_split, "the solver agrees with a table that breaks the rules of {game}");
    }
}

/// Runs a check, and fails if the budget's time or memory runs out first.
pub(crate) fn within<T>(budget: &Budget, check: impl FnOnce(&Effort) -> T) -> Result<T, Unlearned> {
    let state = RefCell::new((budget.reservation(), Ok(())));
    let must_stop = |bytes| {
        let (reservation, result) = &mut *state.borrow_mut();
        *result =
            if budget.is_spent() { Err(Unlearned::Unfinished) } else { reservation.resize(bytes).map_err(Into::into) };
        result.is_err()
    };
    let verdict = check(&Effort::until(&must_stop));
    state.into_inner().1.map(|()| verdict)
}

/// A part, and the share of a graph's measure that the table credits it with.
#[derive(Clone)]
struct Weighed {
    term: Arc<Term>,
    weight: i64,
}

/// What is known about the parts of one kind.
#[derive(Default)]
struct Kind {
    /// The surrounding in which a part's value is its weight.
    base: Option<Surrounding>,
    /// The decision tree, from its root.
    nodes: Vec<Node>,
    /// For each class, the part that stands for it and its leaf.
    classes: Vec<(Weighed, usize)>,
}

enum Node {
    Leaf(usize),
    /// The next node, by how far a part's measure in the surrounding exceeds its weight.
    Test(Surrounding, FxHashMap<i64, usize>),
}

/// A surrounding that tells two parts of one class apart.
struct Split {
    kind: usize,
    class: usize,
    surrounding: Surrounding,
    /// The surrounding's number of vertices.
    size: usize,
    /// What the class's model gives in it.
    excess: i64,
}

struct Learner<'a> {
    grammar: &'a Grammar,
    oracle: Oracle<'a>,
    kinds: Vec<Kind>,
    /// For each case and the classes of its parts: the part that it builds, and the node that this has reached.
    steps: Vec<FxHashMap<Vec<usize>, (Weighed, usize)>>,
    most_classes: usize,
    memory: Reservation,
}

impl Learner<'_> {
    /// Sorts every step into a class, small parts first, until no new class appears.
    fn table(&mut self) -> Result<Table, Unlearned> {
        let grammar = self.grammar;
        loop {
            let mut unsorted = Vec::new();
            for case in grammar.cases() {
                for classes in self.choices(case) {
                    match self.steps[case.index].get(&classes) {
                        Some((_, node)) if matches!(self.kinds[case.kind].nodes[*node], Node::Leaf(_)) => {}
                        Some((part, _)) => unsorted.push((part.term.clone(), classes)),
                        None => {
                            self.memory.grow(256)?;
                            let parts = case.parts.iter().zip(&classes).map(|(&kind, &class)| self.model(kind, class));
                            unsorted.push((
                                Term::new(grammar, case, parts.map(|part| part.term.clone()).collect()),
                                classes,
                            ));
                        }
                    }
                }
            }
            if unsorted.is_empty() {
                return self.write_table();
            }
            unsorted.sort_by_key(|(term, _)| (term.order, term.length));
            for (term, classes) in unsorted {
                let case = &grammar.cases()[term.case];
                let (part, node) = match self.steps[case.index].remove(&classes) {
                    Some(step) => step,
                    None => (Weighed { weight: self.weigh(case.kind, &term)?, term }, 0),
                };
                let leaf = self.sort(case.kind, &part, node)?;
                self.steps[case.index].insert(classes, (part, leaf));
            }
        }
    }

    fn write_table(&self) -> Result<Table, Unlearned> {
        let game = self.oracle.game;
        let step = |case: &Case, classes: Vec<usize>| {
            let (part, leaf) = &self.steps[case.index][&classes];
            let below: i64 = case.parts.iter().zip(classes).map(|(&kind, class)| self.model(kind, class).weight).sum();
            let Node::Leaf(class) = self.kinds[case.kind].nodes[*leaf] else { unreachable!("every step is sorted") };
            Ok((class as u16, (part.weight - below).try_into().map_err(|_| Unlearned::TooHard(game.to_string()))?))
        };
        let steps = self.grammar.cases().iter().map(|case| self.choices(case).map(|parts| step(case, parts)).collect());
        Ok(Table {
            game: spelled(&game.pattern),
            initiator: initiator_of(game),
            measure: self.oracle.measure,
            classes: self.kinds.iter().map(|kind| kind.classes.len() as u16).collect(),
            steps: steps.collect::<Result<_, Unlearned>>()?,
        })
    }

    /// Each choice of classes for the parts of a case, in lexicographic order.
    fn choices(&self, case: &Case) -> impl Iterator<Item = Vec<usize>> + use<> {
        let counts: Vec<_> = case.parts.iter().map(|&kind| self.kinds[kind].classes.len()).collect();
        (0..counts.iter().product()).map(move |index: usize| match counts[..] {
            [] => vec![],
            [_, second] => vec![index / second, index % second],
            _ => vec![index],
        })
    }

    fn model(&self, kind: usize, class: usize) -> &Weighed {
        &self.kinds[kind].classes[class].0
    }

    fn weigh(&mut self, kind: usize, term: &Arc<Term>) -> Result<i64, Unlearned> {
        match &self.kinds[kind].base {
            Some(base) if kind == 0 || self.oracle.measure == Measure::Value => {
                self.oracle.measure(&base.around(self.grammar, term))
            }
            _ => Ok(0),
        }
    }

    /// Leads a part from `node` down to a leaf, which is new if no part has behaved like it.
    fn sort(&mut self, kind: usize, part: &Weighed, mut node: usize) -> Result<usize, Unlearned> {
        let Kind { nodes, classes, .. } = &mut self.kinds[kind];
        let unused = nodes.len();
        while let Some(Node::Test(surrounding, next)) = nodes.get_mut(node) {
            let excess = self.oracle.measure(&surrounding.around(self.grammar, &part.term))? - part.weight;
            node = *next.entry(excess).or_insert(unused);
        }
        if node == unused {
            if classes.len() == self.most_classes {
                return Err(Unlearned::TooManyClasses(self.oracle.game.to_string(), self.most_classes));
            }
            nodes.push(Node::Leaf(classes.len()));
            classes.push((part.clone(), node));
        }
        Ok(node)
    }

    /// Splits a class if the table is wrong on one of `suspects`, and drops those that it has right before that one.
    fn split_by_any(&mut self, table: &Table, suspects: &mut Vec<Arc<Term>>) -> Result<bool, Unlearned> {
        while let Some(whole) = suspects.last() {
            if table.score(self.grammar, whole).1 != self.oracle.measure(whole)? {
                let mut best = None;
                self.swap_in_models(table, whole, &Surrounding::default(), &mut best)?;
                let Split { kind, class, surrounding, excess, .. } = best.expect("some swap changes the measure");
                let Kind { nodes, classes, .. } = &mut self.kinds[kind];
                let leaf = std::mem::replace(&mut classes[class].1, nodes.len());
                nodes[leaf] = Node::Test(surrounding, [(excess, nodes.len())].into_iter().collect());
                nodes.push(Node::Leaf(class));
                return Ok(true);
            }
            suspects.pop();
        }
        Ok(false)
    }

    /// Swaps the parts of `term` for their classes' models, from the bottom up, and returns its class. The swaps turn
    /// the measure into the table's score, so one of them changes it. `best` is the smallest surrounding where one does.
    fn swap_in_models(
        &mut self,
        table: &Table,
        term: &Term,
        surrounding: &Surrounding,
        best: &mut Option<Split>,
    ) -> Result<usize, Unlearned> {
        let (grammar, mut parts, mut classes) = (self.grammar, term.parts.clone(), Vec::new());
        let case = &grammar.cases()[term.case];
        for (place, &kind) in case.parts.iter().enumerate() {
            let below = surrounding.below(case, place, parts.get(1 - place).cloned().into_iter().collect());
            classes.push(self.swap_in_models(table, &parts[place], &below, best)?);
            parts[place] = self.model(kind, classes[place]).term.clone();
        }
        let class = table.step(grammar, case.rule, case.present, &classes).0;
        let (built, model) = (self.steps[case.index][&classes].0.clone(), self.model(case.kind, class).clone());
        let whole = surrounding.around(grammar, &model.term);
        let size = whole.order - model.term.order;
        if best.as_ref().is_none_or(|best| size < best.size) {
            let excess = self.oracle.measure(&whole)? - model.weight;
            if self.oracle.measure(&surrounding.around(grammar, &built.term))? - built.weight != excess {
                *best = Some(Split { kind: case.kind, class, surrounding: surrounding.clone(), size, excess });
            }
        }
        Ok(class)
    }
}
