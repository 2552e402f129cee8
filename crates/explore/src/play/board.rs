//! The position as text.

use std::collections::HashSet;

use itertools::Itertools;
use matcher_graph::{Graph, VertexSet};

/// A grid that is wider than this many characters continues underneath.
const SCREEN_WIDTH: usize = 100;

/// A graph as the terminal shows it.
pub struct Board {
    pub(super) graph: Graph,
    /// Distinct, printable, and not empty, so that each can be typed as it is shown.
    pub(super) names: Vec<String>,
    rows: Option<Vec<Vec<usize>>>,
}

impl Board {
    /// Without `names`, vertices go by their numbers. A grid has its `rows` of vertices, and is drawn; any other graph
    /// is shown as lists of neighbours.
    pub fn new(graph: Graph, names: Option<&[String]>, rows: Option<Vec<Vec<usize>>>) -> Self {
        let mut used = HashSet::from([String::new()]);
        let name = |vertex: usize| {
            let mut name = names.map_or_else(|| vertex.to_string(), |names| printable(names[vertex].trim()));
            while !used.insert(name.clone()) {
                name.push('\'');
            }
            name
        };
        Self { names: (0..graph.order()).map(name).collect(), graph, rows }
    }

    /// The names of `vertices`, with commas between them if any name has a space.
    pub(super) fn spell(&self, vertices: VertexSet) -> String {
        let separator = if self.names.iter().any(|name| name.contains(' ')) { ", " } else { " " };
        vertices.iter().map(|vertex| &self.names[vertex]).join(separator)
    }

    /// The `remaining` vertices, with the `opening` in brackets.
    pub(super) fn picture(&self, remaining: VertexSet, opening: Option<usize>) -> String {
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let cell = |vertex: usize| match &self.names[vertex] {
            name if opening == Some(vertex) => format!("[{name:>width$}]"),
            name if remaining.contains(vertex) => format!(" {name:>width$} "),
            _ => format!(" {:>width$} ", "·"),
        };
        let Some(rows) = &self.rows else {
            let list =
                |vertex| format!("{}: {}", cell(vertex), self.spell(self.graph.neighbourhood(vertex) & remaining));
            return remaining.iter().map(|vertex| list(vertex).trim_end().to_owned() + "\n").collect();
        };

        let joined = |u: usize, v: Option<&usize>| v.is_some_and(|&v| remaining.contains(u) && remaining.contains(v));
        let mut lines = Vec::new();
        for columns in (0..rows[0].len()).collect_vec().chunks((SCREEN_WIDTH / (width + 3)).max(1)) {
            for (y, row) in rows.iter().enumerate() {
                let across = |&x: &usize| cell(row[x]) + if joined(row[x], row.get(x + 1)) { "─" } else { " " };
                let down = |&x: &usize| {
                    format!(
                        " {:>width$}  ",
                        if joined(row[x], rows.get(y + 1).map(|below| &below[x])) { "│" } else { "" }
                    )
                };
                lines.extend([columns.iter().map(across).collect::<String>(), columns.iter().map(down).collect()]);
            }
        }
        lines.iter().map(|line| line.trim_end()).join("\n")
    }
}

/// `text` with its control characters spelt out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}
