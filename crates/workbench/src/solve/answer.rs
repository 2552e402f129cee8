//! One row: a game on a graph.

use itertools::Itertools;
use matcher_core::{Bounds, Game, Round, Unfinished};
use matcher_explore::{EvalError, Reading, Scope, edge_deltas, vertex_deltas};
use matcher_graph::Graph;
use matcher_output::{Cell, Column, Rows};
use matcher_prover::ProveError;
use matcher_sweep::Task;
use serde_json::{Value, json};

use super::{Extra, List};
use crate::certificate::{self, Directory};
use crate::graphs::Name;

/// Which columns follow `value`.
pub struct RowShape {
    pub has_bounds: bool,
    /// Whether each list is followed by the same as an array.
    pub has_arrays: bool,
    pub has_certificates: bool,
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
        for extra in &self.extras {
            let heading = extra.heading();
            columns.push(if let Extra::Quantity(..) = extra {
                Column::literal(heading)
            } else {
                Column::text(heading)
            });
            if self.has_arrays && matches!(extra, Extra::List(_)) {
                columns.push(Column::text(format!("{heading}_array")));
            }
        }
        columns.extend(self.has_certificates.then(|| text("certificate")));
        columns
    }
}

pub struct Answer<'a> {
    game: &'a Game,
    value: Result<usize, Unfinished>,
    extras: Vec<Cell>,
    pub is_finished: bool,
    pub note: Option<String>,
}

impl<'a> Answer<'a> {
    /// The row of `game`, when no column but the value is wanted.
    #[inline]
    pub fn plain(game: &'a Game, value: Result<usize, Unfinished>) -> Self {
        Self { game, value, extras: Vec::new(), is_finished: value.is_ok(), note: None }
    }

    /// The row of `game`, using and adding to what `scope` knows. An error is one that ends the sweep.
    pub fn find(task: &Task<Name>, game: &'a Game, shape: &RowShape, scope: &mut Scope) -> Result<Self, String> {
        // A packing is nearly always the quicker, so it gets its answer before the game can use up the time.
        let variables = shape.extras.iter().flat_map(Extra::variables);
        for packing in variables.filter(|variable| variable.depends_on_game() && !variable.depends_on_initiator()) {
            let _ = scope.get(packing, game);
        }
        let mut answer = Self::plain(game, scope.value(game));
        for extra in &shape.extras {
            match extra {
                Extra::Name => answer.add(task.tag.as_deref().map_or(Cell::Empty, |name| Cell::Text(name.into()))),
                Extra::Quantity(heading, quantity) => match quantity.read(scope, game) {
                    Ok(reading) => answer.add(cell(reading)),
                    Err(EvalError::Unfinished) => answer.add_unfinished(),
                    Err(error) => return Err(format!("--with {heading} on {}: {error}", task.graph6())),
                },
                &Extra::List(list) => {
                    let items = answer.value.and_then(|_| items(list, task, game, scope));
                    answer.is_finished &= items.is_ok();
                    let cells = items.map_or([Cell::Empty, Cell::Empty], |items| {
                        let separator = if list == List::Openings { " " } else { "; " };
                        let text = items.iter().map(|(text, _)| text).join(separator);
                        [Cell::Text(text), Cell::Json(items.into_iter().map(|(_, json)| json).collect())]
                    });
                    answer.extras.extend(cells.into_iter().take(1 + usize::from(shape.has_arrays)));
                }
            }
        }
        Ok(answer)
    }

    /// Saves a certificate of the value in `directory`, and adds its name to the row.
    pub fn certify(mut self, task: &Task<Name>, directory: &Directory) -> Result<Self, String> {
        let (game, graph6) = (self.game, task.graph6());
        match self.value.map_err(ProveError::from).and_then(|_| certificate::file(task.graph, game, task.budget)) {
            Ok(file) => {
                // A member whose vertices have names has had some removed.
                let member = task.tag.as_deref().filter(|_| task.names().is_none());
                let name = directory.save(member, &graph6, game, &file).map_err(|error| error.to_string())?;
                self.add(Cell::Text(name));
            }
            Err(error) => {
                self.note =
                    Some(format!("no certificate for {game} on {}: {error}", task.tag.as_deref().unwrap_or(&graph6)));
                self.add_unfinished();
            }
        }
        Ok(self)
    }

    #[inline]
    pub fn write(&self, graph6: &str, graph: &Graph, shape: &RowShape, rows: &mut Rows) {
        rows.graph6(graph6).number(graph.order()).number(graph.size());
        // A pattern's name is a word or starts with its graph6 string.
        rows.graph6(self.game.pattern.name()).graph6(self.game.initiator.name()).optional(self.value.ok());
        if shape.has_bounds {
            let bounds = Bounds::from(self.value);
            rows.number(bounds.lower).number(bounds.upper);
        }
        self.extras.iter().fold(rows, Rows::cell).end();
    }

    fn add(&mut self, cell: Cell) {
        self.extras.push(cell);
    }

    fn add_unfinished(&mut self) {
        self.is_finished = false;
        self.add(Cell::Empty);
    }
}

pub fn cell(reading: Reading) -> Cell {
    match reading {
        Reading::Truth(truth) => Cell::Truth(truth),
        Reading::Number(number) if number.is_integer() => Cell::Number(number.to_integer()),
        _ => Cell::Text(reading.to_string()),
    }
}

/// Each item of a list, as text and as JSON.
fn items(list: List, task: &Task<Name>, game: &Game, scope: &mut Scope) -> Result<Vec<(String, Value)>, Unfinished> {
    let all = task.graph.vertices();
    let json = |vertex: usize| task.names().map_or(vertex.into(), |names| Value::from(&*names[vertex]));
    let text = |vertices: &[usize]| vertices.iter().map(|&vertex| task.name(vertex)).join(" ");
    Ok(match list {
        List::Openings => scope.solver(game).best_openings(all)?.into_iter().map(|v| (text(&[v]), json(v))).collect(),
        List::Line => {
            let round = |Round { opening, copy }: Round| {
                let vertices: Value = copy.iter().copied().map(json).collect();
                (
                    format!("{}: {}", text(&[opening]), text(&copy)),
                    json!({ "opening": json(opening), "copy": vertices }),
                )
            };
            scope.solver(game).best_line()?.into_iter().map(round).collect()
        }
        List::Moves => {
            let item = |(v, value)| (format!("{}: {value}", text(&[v])), json!({ "opening": json(v), "value": value }));
            scope.solver(game).opening_values(all)?.into_iter().map(item).collect()
        }
        List::EdgeDeltas => {
            let item = |((u, v), delta)| {
                (format!("{}: {delta}", text(&[u, v])), json!({ "edge": [json(u), json(v)], "delta": delta }))
            };
            edge_deltas(scope, game)?.into_iter().map(item).collect()
        }
        List::VertexDeltas => {
            let item = |(v, delta)| (format!("{}: {delta}", text(&[v])), json!({ "vertex": json(v), "delta": delta }));
            vertex_deltas(scope, game)?.into_iter().enumerate().map(item).collect()
        }
    })
}
