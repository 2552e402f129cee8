//! A smallest part in each class, to draw or to explain.

use std::sync::Arc;

use itertools::Itertools;
use matcher_checker::classes::{Grammar, Table, Term};
use matcher_graph::Graph;

/// A smallest part in a class.
#[derive(Clone, Debug)]
pub struct Model {
    /// The number of the class in the table.
    pub class: usize,
    /// The part. It has no edge between its terminals, since that would belong to its surrounding.
    pub graph: Graph,
    /// Its terminals are its first vertices, this many.
    pub terminals: usize,
    /// The sum of its gains.
    pub gains: i64,
}

/// A model of each class of the table's last kind: the parts that lack no terminal. The table must have passed its check.
pub fn models(grammar: &Grammar, table: &Table) -> Vec<Model> {
    let mut smallest: Vec<Vec<Option<Arc<Term>>>> =
        table.classes.iter().map(|&count| vec![None; count.into()]).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for case in grammar.cases() {
            let choices = case.parts.iter().map(|&kind| 0..usize::from(table.classes[kind])).multi_cartesian_product();
            for (classes, &(class, _)) in choices.zip(&table.steps[case.index]) {
                let parts =
                    case.parts.iter().zip(classes).map(|(&kind, class)| smallest[kind][class].clone()).collect();
                let Some(parts) = parts else { continue };
                let (new, old) = (Term::new(grammar, case, parts), &mut smallest[case.kind][usize::from(class)]);
                if old.as_ref().is_none_or(|old| (new.length, new.order) < (old.length, old.order)) {
                    (*old, has_changed) = (Some(new), true);
                }
            }
        }
    }
    let model = |(class, term): (usize, Option<Arc<Term>>)| {
        let term = term?;
        let (graph, terminals) = (term.graph(grammar)?, grammar.terminals(grammar.cases()[term.case].rule));
        Some(Model { class, graph, terminals, gains: table.score(grammar, &term).1 })
    };
    smallest.pop().into_iter().flatten().enumerate().filter_map(model).collect()
}
