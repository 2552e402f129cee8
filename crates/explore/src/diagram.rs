//! Positions as text.

use std::collections::HashSet;

use itertools::Itertools;
use matcher_core::Player;
use matcher_figures::{Layout, grid_rows};
use matcher_graph::{Graph, VertexSet};

/// A grid that is wider than this many characters continues underneath.
const SCREEN_WIDTH: usize = 100;

/// A graph as the terminal shows it.
pub struct Diagram {
    pub(crate) graph: Graph,
    /// Distinct, printable, and not empty, so that each can be typed as it is shown.
    pub(crate) names: Vec<String>,
    naming: Naming,
    rows: Option<Vec<Vec<usize>>>,
}

#[derive(PartialEq)]
enum Naming {
    Given,
    Numbers,
    Cells,
}

impl Diagram {
    /// Without `names`, vertices go by their numbers. A grid is drawn, and any other graph is shown as lists.
    pub fn new(graph: Graph, names: Option<&[String]>) -> Self {
        let mut used = HashSet::from([String::new()]);
        let name = |vertex: usize| {
            let mut name = names.map_or_else(|| vertex.to_string(), |names| printable(names[vertex].trim()));
            while !used.insert(name.clone()) {
                name.push('\'');
            }
            name
        };
        Self {
            names: (0..graph.order()).map(name).collect(),
            naming: if names.is_some() { Naming::Given } else { Naming::Numbers },
            rows: grid_rows(&graph),
            graph,
        }
    }

    /// A grid with these `rows`, whose vertices go by row and column.
    pub(crate) fn of_cells(graph: Graph, rows: Vec<Vec<usize>>) -> Self {
        let mut names = vec![String::new(); graph.order()];
        for (y, row) in (1..).zip(&rows) {
            (1..).zip(row).for_each(|(x, &vertex)| names[vertex] = format!("({y},{x})"));
        }
        Self { graph, names, naming: Naming::Cells, rows: Some(rows) }
    }

    /// Names the vertices by row and column, if they are those of a grid and have only numbers so far.
    pub(crate) fn name_cells(&mut self) -> bool {
        if let Some(rows) = self.rows.take_if(|rows| rows.len() > 1 && self.naming == Naming::Numbers) {
            *self = Self::of_cells(std::mem::take(&mut self.graph), rows);
        }
        self.naming == Naming::Cells
    }

    /// Which `vertices` are meant, in a few lines.
    pub(crate) fn sketch(&self, vertices: VertexSet) -> Vec<String> {
        let mark = |&vertex: &usize| if vertices.contains(vertex) { '●' } else { '·' };
        match self.cells() {
            Some(rows) => rows.iter().map(|row| row.iter().map(mark).join(" ")).collect(),
            None => vec![format!("{{{}}}", self.spell(vertices))],
        }
    }

    /// A layout in which cells are where their names say.
    pub(crate) fn layout(&self) -> Layout {
        let Some(rows) = self.cells() else { return Layout::of(&self.graph) };
        let mut places = vec![[0.0; 2]; self.graph.order()];
        for (y, row) in rows.iter().enumerate() {
            row.iter().enumerate().for_each(|(x, &vertex)| places[vertex] = [x as f64, -(y as f64)]);
        }
        Layout::at(&self.graph, &places).unwrap_or_else(|_| Layout::of(&self.graph))
    }

    fn cells(&self) -> Option<&Vec<Vec<usize>>> {
        self.rows.as_ref().filter(|_| self.naming == Naming::Cells)
    }

    /// The names of `vertices`, with commas between them if any name has a space.
    pub(crate) fn spell(&self, vertices: VertexSet) -> String {
        let separator = if self.names.iter().any(|name| name.contains(' ')) { ", " } else { " " };
        vertices.iter().map(|vertex| &self.names[vertex]).join(separator)
    }

    /// The `remaining` vertices, with the `opening` in brackets.
    pub(crate) fn picture(&self, remaining: VertexSet, opening: Option<usize>) -> String {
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
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

pub(crate) fn rounds(count: usize) -> String {
    format!("{count} round{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn title(player: Player) -> &'static str {
    if player == Player::Max { "Maximizer" } else { "Minimizer" }
}
