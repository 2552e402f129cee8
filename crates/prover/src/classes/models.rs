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

/// A part and its number of missing vertices. A part with none makes the better picture.
type Holed = (u32, Arc<Term>);

/// A model of each class of the table's last kind: the parts that lack no terminal. The table must have passed its check.
pub fn models(grammar: &Grammar, table: &Table) -> Vec<Model> {
    let mut smallest: Vec<Vec<Option<Holed>>> = table.classes.iter().map(|&count| vec![None; count.into()]).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for case in grammar.cases() {
            let own_holes = (grammar.rules()[case.rule].all() - case.present).count_ones();
            let choices = case.parts.iter().map(|&kind| 0..usize::from(table.classes[kind])).multi_cartesian_product();
            for (classes, &(class, _)) in choices.zip(&table.steps[case.index]) {
                let parts = case.parts.iter().zip(classes).map(|(&kind, class)| smallest[kind][class].clone());
                let Some((holes, parts)) = parts.collect::<Option<(Vec<_>, _)>>() else { continue };
                let new = (holes.into_iter().fold(own_holes, u32::saturating_add), Term::new(grammar, case, parts));
                let old = &mut smallest[case.kind][usize::from(class)];
                if old.as_ref().is_none_or(|old| (new.0, new.1.length) < (old.0, old.1.length)) {
                    (*old, has_changed) = (Some(new), true);
                }
            }
        }
    }
    let model = |(class, part): (usize, Option<Holed>)| {
        let (_, term) = part?;
        let (graph, terminals) = (term.graph(grammar)?, grammar.terminals(grammar.cases()[term.case].rule));
        Some(Model { class, graph, terminals, gains: table.score(grammar, &term).1 })
    };
    smallest.pop().into_iter().flatten().enumerate().filter_map(model).collect()
}
