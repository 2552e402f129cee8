//! Rounds on one graph, in words and in pictures.

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;
use matcher_core::Pattern;
use matcher_figures::{Drawing, Layout, Round};
use matcher_graph::VertexSet;

use crate::Diagram;

/// How many more vertices and edges the pictures of one explanation may have. A browser opens only so many.
pub(super) struct Allowance(Cell<usize>);

impl Default for Allowance {
    fn default() -> Self {
        Self(Cell::new(200_000))
    }
}

pub(super) struct Painter<'a> {
    pub diagram: &'a Diagram,
    pattern: &'a Pattern,
    layout: Arc<Layout>,
    allowance: &'a Allowance,
}

impl<'a> Painter<'a> {
    pub fn new(diagram: &'a Diagram, pattern: &'a Pattern, allowance: &'a Allowance) -> Self {
        Self { diagram, pattern, layout: Arc::new(diagram.layout()), allowance }
    }

    /// The `remaining` vertices, while the allowance lasts.
    pub fn position(&self, remaining: VertexSet) -> Option<Drawing> {
        let (graph, Allowance(left)) = (&self.diagram.graph, self.allowance);
        left.set(left.get().checked_sub(graph.order() + graph.size())?);
        Some(Drawing {
            labels: self.diagram.names.clone(),
            removed: graph.vertices() - remaining,
            is_over: false,
            legend: false,
            layout: Some(Arc::clone(&self.layout)),
            ..Drawing::new(graph.clone())
        })
    }

    /// A legal round on the `remaining` vertices, and its `sequel`.
    pub fn case(
        &self,
        remaining: VertexSet,
        opening: usize,
        copy: VertexSet,
        sequel: &str,
    ) -> (String, Option<Drawing>) {
        let Self { diagram, pattern, .. } = self;
        let round =
            Round::of_copy(&diagram.graph, pattern.graph(), pattern.roots(), opening, &copy.iter().collect_vec());
        let picture = self.position(remaining).map(|plain| Drawing { line: round.map(|round| vec![round]), ..plain });
        let opening = VertexSet::single(opening);
        (format!("open {}, reply {}: {sequel}", diagram.spell(opening), diagram.spell(copy - opening)), picture)
    }
}
