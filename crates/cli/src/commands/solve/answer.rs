//! One row: a game on a graph.

use itertools::Itertools;
use matcher_core::{Bounds, Game, Round, Solver, Unfinished};
use matcher_explore::Facts;
use matcher_graph::Graph;
use matcher_sweep::{Column, Rows, Task};
use serde::{Deserialize, Serialize};

/// A column that is computed only on request.
#[derive(Clone, Copy, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extra {
    /// The most disjoint copies of the pattern
    Packing,
    /// Whether best play removes every vertex
    Perfect,
    /// The initiator's best first vertices
    Openings,
    /// A whole game of best play
    Line,
}

/// Which columns follow `value`.
pub struct RowShape {
    pub has_bounds: bool,
    pub extras: Vec<Extra>,
}

impl RowShape {
    pub fn columns(&self) -> Vec<Column> {
        let (text, literal) = (Column::text, Column::literal);
        let mut columns =
            vec![text("graph6"), literal("order"), literal("size"), text("game"), text("initiator"), literal("value")];
        if self.has_bounds {
            columns.extend(["lower", "upper"].map(|name| literal(name).or_copy_of("value")));
        }
        columns.extend(self.extras.iter().map(|extra| match extra {
            Extra::Packing => literal("packing"),
            Extra::Perfect => literal("perfect"),
            Extra::Openings => text("openings"),
            Extra::Line => text("line"),
        }));
        columns
    }
}

pub struct Answer<'a> {
    game: &'a Game,
    value: Result<usize, Unfinished>,
    extras: Vec<Result<Cell, Unfinished>>,
    pub is_finished: bool,
}

enum Cell {
    Number(usize),
    Truth(bool),
    Text(String),
}

impl<'a> Answer<'a> {
    /// The row of `game`, when no column but the value is wanted.
    #[inline]
    pub fn plain(game: &'a Game, value: Result<usize, Unfinished>) -> Self {
        Self { game, value, extras: Vec::new(), is_finished: value.is_ok() }
    }

    /// The row of `game`, using and adding to what `facts` knows.
    pub fn find(task: &Task<()>, game: &'a Game, shape: &RowShape, facts: &mut Facts) -> Self {
        if shape.extras.contains(&Extra::Packing) {
            // It is nearly always the quicker, so it gets its answer before the game can use up the time.
            let _ = facts.packing(&game.pattern);
        }
        // Moves come cheaply from the solver that found the value.
        let needs_moves = shape.extras.iter().any(|extra| matches!(extra, Extra::Openings | Extra::Line));
        let mut solver = Solver::new(task.graph, game, task.budget);
        let value = if needs_moves { solver.value() } else { facts.value(game) };
        let names = |vertices: &[usize]| vertices.iter().map(|&vertex| task.name(vertex)).join(" ");
        let round = |Round { opening, copy }: &Round| format!("{}: {}", task.name(*opening), names(copy));
        let cell = |extra: &Extra| {
            Ok(match extra {
                Extra::Packing => Cell::Number(facts.packing(&game.pattern)?),
                Extra::Perfect => Cell::Truth(is_perfect(task.graph, game, || value)?),
                Extra::Openings => Cell::Text(names(&value.and_then(|_| solver.best_openings(task.graph.vertices()))?)),
                Extra::Line => Cell::Text(value.and_then(|_| solver.best_line())?.iter().map(round).join("; ")),
            })
        };
        let extras = shape.extras.iter().map(cell).collect_vec();
        Self { game, value, is_finished: value.is_ok() && extras.iter().all(Result::is_ok), extras }
    }

    #[inline]
    pub fn write(&self, graph6: &str, graph: &Graph, shape: &RowShape, rows: &mut Rows) {
        rows.graph6(graph6).number(graph.order()).number(graph.size());
        // A pattern's name is a word or starts with its graph6 string.
        rows.graph6(self.game.pattern.name()).graph6(self.game.initiator.name()).optional(self.value.ok());
        if shape.has_bounds {
            let bounds =
                self.value.map_or_else(|Unfinished(bounds)| bounds, |value| Bounds { lower: value, upper: value });
            rows.number(bounds.lower).number(bounds.upper);
        }
        for cell in &self.extras {
            match cell {
                Ok(Cell::Number(number)) => rows.number(*number),
                Ok(Cell::Truth(truth)) => rows.boolean(*truth),
                Ok(Cell::Text(text)) => rows.text(text),
                Err(_) => rows.empty(),
            };
        }
        rows.end();
    }
}

/// Whether best play removes every vertex, which the order or a bound may settle without the value.
pub fn is_perfect(
    graph: &Graph,
    game: &Game,
    value: impl FnOnce() -> Result<usize, Unfinished>,
) -> Result<bool, Unfinished> {
    let (order, step) = (graph.order(), game.pattern.order());
    if !order.is_multiple_of(step) {
        return Ok(false);
    }
    match value() {
        Err(Unfinished(bounds)) if bounds.upper * step < order => Ok(false),
        value => Ok(value? * step == order),
    }
}
