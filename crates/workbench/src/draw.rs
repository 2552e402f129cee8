//! Pictures of graphs, with the solver's play or the user's.

use std::sync::Arc;

use itertools::Itertools;
use matcher_core::{Budget, Game, Named, OutOfMemory, Pattern, Reservation, Solver};
use matcher_figures::{Drawing, Layout, Round, to_svg, to_tikz};
use matcher_graph::{Graph, VertexSet};

use crate::graphs::Input;

/// More graphs than this make a sheet that nobody can read.
pub const MOST_GRAPHS: usize = 1000;

/// The most memory that an edge or a vertex takes on its way to being text.
const BYTES_PER_MARK: usize = 400;

/// What to draw of each graph. The default is the bare graph, with its names.
///
/// ```
/// use matcher_core::{Budget, Named};
/// use matcher_workbench::{draw::Sheet, graphs::Graphs};
///
/// let sheet = Sheet { games: vec![Named::StarMin.game().clone()], best_play: true, ..Sheet::default() };
/// let prism = Graphs::family("prism:5".parse()?, false)?.one()?;
/// assert!(sheet.draw(&[prism], &Budget::default)?.to_svg().contains("star/min = 3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The games, each of which gets a drawing. With none, `moves` may be any P3s.
    pub games: Vec<Game>,
    /// The opening and the copy of each first round. Vertices are those of the [whole](Input::whole) graph.
    pub moves: Vec<(usize, Vec<usize>)>,
    /// Whether each game goes on to its end with best play.
    pub best_play: bool,
    /// The place of each vertex of the whole graph, with y upwards.
    pub positions: Option<Vec<[f64; 2]>>,
    /// Whether to leave the vertices blank.
    pub no_labels: bool,
    /// Whether to leave out the key.
    pub no_legend: bool,
}

/// The drawings on a sheet.
pub struct Picture {
    /// One for each graph and game.
    pub drawings: Vec<Drawing>,
    /// How many lack their best play, since its search did not finish.
    pub unfinished: usize,
    _memory: Reservation,
}

/// Why a sheet cannot be drawn.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// There are no graphs.
    #[error("there is no graph to draw")]
    Empty,
    /// There are more than [`MOST_GRAPHS`].
    #[error("one picture holds at most {MOST_GRAPHS} graphs, and here are more")]
    TooMany,
    /// This many edges do not fit in the memory budget.
    #[error("a picture of {0} edges is too large: {1}")]
    TooLarge(usize, OutOfMemory),
    /// There is not one position for each vertex.
    #[error("there are {0} positions for {1} vertices")]
    Positions(usize, usize),
    /// These two vertices would be drawn as one.
    #[error("the positions of {0} and {1} are too close to tell apart")]
    Overlap(String, String),
    /// This round, counted from 1, is against the rules.
    #[error("round {0} cannot be played: {1}")]
    Illegal(usize, String),
}

impl Sheet {
    /// Draws `inputs`. Each search gets a fresh `budget`.
    pub fn draw(&self, inputs: &[Input], budget: &dyn Fn() -> Budget) -> Result<Picture, DrawError> {
        match inputs.len() {
            0 => return Err(DrawError::Empty),
            1..=MOST_GRAPHS => {}
            _ => return Err(DrawError::TooMany),
        }
        let games = match &self.games[..] {
            [] if !self.moves.is_empty() => vec![Named::UnrootedMax.game()],
            games if self.best_play => games.iter().collect(),
            games => games.iter().unique_by(|game| game.pattern.to_string()).collect(),
        };
        let wholes = inputs.iter().map(Input::whole).collect_vec();
        let total = |of: fn(&Graph) -> usize| {
            wholes.iter().map(|(input, _)| of(&input.graph)).sum::<usize>() * games.len().max(1)
        };
        let (edges, mut memory) = (total(Graph::size), budget().reservation());
        memory
            .grow((edges + total(Graph::order)) * BYTES_PER_MARK)
            .map_err(|cause| DrawError::TooLarge(edges, cause))?;

        let mut picture = Picture { drawings: Vec::new(), unfinished: 0, _memory: memory };
        for (input, removed) in &wholes {
            let names = input.vertex_names();
            let bare = Drawing {
                layout: Some(Arc::new(self.layout(&input.graph, &names)?)),
                labels: if self.no_labels { Vec::new() } else { names.clone() },
                removed: *removed,
                legend: !self.no_legend,
                caption: if inputs.len() > 1 { title(input, inputs) } else { String::new() },
                ..Drawing::new(input.graph.clone())
            };
            for game in &games {
                let mut drawing = self.with_moves(bare.clone(), &game.pattern, &names)?;
                picture.unfinished += usize::from(self.best_play && !play_on(&mut drawing, game, &budget()));
                picture.drawings.push(drawing);
            }
            picture.drawings.extend(games.is_empty().then_some(bare));
        }
        Ok(picture)
    }

    fn layout(&self, graph: &Graph, names: &[String]) -> Result<Layout, DrawError> {
        match &self.positions {
            None => Ok(Layout::of(graph)),
            Some(positions) if positions.len() != names.len() => {
                Err(DrawError::Positions(positions.len(), names.len()))
            }
            Some(positions) => {
                Layout::at(graph, positions).map_err(|(u, v)| DrawError::Overlap(names[u].clone(), names[v].clone()))
            }
        }
    }

    fn with_moves(&self, mut drawing: Drawing, pattern: &Pattern, names: &[String]) -> Result<Drawing, DrawError> {
        for (index, (opening, copy)) in self.moves.iter().enumerate() {
            let (illegal, left) = (|cause| DrawError::Illegal(index + 1, cause), remaining(&drawing));
            // The opening belongs to the copy, whether or not it is written there.
            let copy = copy.iter().chain([opening]).copied().unique().collect_vec();
            if let Some(&gone) = copy.iter().find(|&&vertex| vertex >= names.len() || !left.contains(vertex)) {
                return Err(illegal(format!(
                    "{} is no longer in the graph",
                    names.get(gone).unwrap_or(&gone.to_string())
                )));
            }
            let round =
                Round::of_copy(&drawing.graph, pattern.graph(), pattern.roots(), *opening, &copy).ok_or_else(|| {
                    let copy = copy.iter().map(|&vertex| &names[vertex]).join(" ");
                    illegal(format!("{copy} is no copy of the pattern {pattern} with its root at {}", names[*opening]))
                })?;
            drawing.line.get_or_insert_default().push(round);
        }
        let left = remaining(&drawing);
        drawing.is_over = !left.iter().any(|vertex| pattern.is_opening(&drawing.graph, left, vertex));
        Ok(drawing)
    }
}

impl Picture {
    /// The sheet in SVG.
    pub fn to_svg(&self) -> String {
        to_svg(&self.drawings)
    }

    /// The sheet in TikZ.
    pub fn to_tikz(&self) -> String {
        to_tikz(&self.drawings)
    }
}

/// A best line on the `remaining` vertices, with the edges of each copy; `None` if the budget ran out.
pub fn best_line(graph: &Graph, remaining: VertexSet, game: &Game, budget: &Budget) -> Option<Vec<Round>> {
    let (pattern, roots) = (game.pattern.graph(), game.pattern.roots());
    let line = Solver::new(graph, game, budget).best_line_from(remaining).ok()?.into_iter();
    Some(
        line.map(|round| Round::of_copy(graph, pattern, roots, round.opening, &round.copy).expect("a legal reply"))
            .collect(),
    )
}

/// Ends the game with best play, and says so in the caption. False if the budget ran out.
fn play_on(drawing: &mut Drawing, game: &Game, budget: &Budget) -> bool {
    let (given, rest) =
        (drawing.line.as_ref().map_or(0, Vec::len), best_line(&drawing.graph, remaining(drawing), game, budget));
    let outcome = match (given, rest.as_ref().map(Vec::len)) {
        (_, None) => format!("{game} unfinished"),
        (0, Some(value)) => format!("{game} = {value}"),
        (_, Some(value)) => format!("{game} = {value} after round {given}"),
    };
    drawing.caption = if drawing.caption.is_empty() { outcome } else { format!("{}: {outcome}", drawing.caption) };
    let Some(rest) = rest else { return false };
    drawing.line.get_or_insert_default().extend(rest);
    drawing.is_over = true;
    true
}

fn remaining(drawing: &Drawing) -> VertexSet {
    drawing.stranded().collect()
}

/// What tells `input` from the others on a sheet: its family and size, or its graph6 if that is short, or its order.
fn title(input: &Input, all: &[Input]) -> String {
    match &input.name {
        Some(name) if all.iter().filter(|other| other.name == input.name).count() == 1 => name.to_string(),
        _ if input.graph.order() <= 20 => input.graph.to_graph6(),
        _ => format!("order {}", input.graph.order()),
    }
}
