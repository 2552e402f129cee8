//! The job of `matcher table`: a row for each graph and a column for each game.

mod guess;

use std::{fmt, io};

use itertools::Itertools;
use matcher_checker::Formula;
use matcher_core::Game;
use matcher_families::{FamilyList, Series};
use matcher_output::{Cell, Column, Rows, shell_word};
use matcher_sweep::{Error, Event, Options, Source, Sweep};

pub use guess::guess;

use crate::certificate::Directory;
use crate::graphs::Name;
use crate::solve::{OptionalColumns, Settings, SettingsError, Solve};

/// Beyond this many graphs, we take it that their names do not tell them apart.
const MOST_NAMED: u64 = 100_000;

/// A table that is yet to be filled.
pub struct Table {
    solve: Solve,
    games: Vec<Game>,
    has_names: bool,
    has_graph6: bool,
    /// If there is one graph for each m in a range: the family, and the first m.
    series: Option<(Series, usize)>,
}

/// What is known of a table once it is filled.
pub struct Filled {
    /// Whether nothing ran out of time.
    pub is_finished: bool,
    /// One for each game, if the table [has a series](Table::series).
    pub guesses: Vec<Guess>,
    /// The family as `matcher prove` takes it, if it does.
    pub provable: Option<String>,
}

/// What the values of one game suggest. It prints as a line that calls itself a guess.
pub struct Guess {
    /// The game.
    pub game: Game,
    /// The simplest formula that fits, if any does.
    pub formula: Option<Formula>,
    /// How many values there are to go by.
    pub values: usize,
}

impl Table {
    /// A table of `games` on the members of `family`, or else on graphs that have no names.
    pub fn new(games: Vec<Game>, family: Option<&FamilyList>) -> Result<Self, SettingsError> {
        let names = games.iter().map(Game::to_string).collect();
        let settings = Settings { games: names, with: vec!["name".to_owned()], ..Settings::default() };
        let solve = Solve::new(settings, OptionalColumns { bounds: true, arrays: false })?;
        let names_suffice = family.is_some_and(|family| {
            let names = || family.chunks().map(|chunk| chunk.name).dedup().count() as u64;
            family.count().is_some_and(|count| count <= MOST_NAMED && count == names())
        });
        let series = family.filter(|_| names_suffice).and_then(FamilyList::series).and_then(|(series, sizes)| {
            sizes.array_windows().all(|&[m, next]| next == m + 1).then_some((series, *sizes.first()?))
        });
        Ok(Self { solve, games, has_names: family.is_some(), has_graph6: !names_suffice, series })
    }

    /// Has a certificate of each value saved in `directory`.
    #[must_use]
    pub fn certified_in(self, directory: Directory) -> Self {
        Self { solve: self.solve.certified_in(directory), ..self }
    }

    /// The family with its varying size as m, if just one size varies and each has one graph. Guesses need that.
    pub fn series(&self) -> Option<&Series> {
        self.series.as_ref().map(|(series, _)| series)
    }

    /// The columns: what tells the graphs apart, their order, and each game.
    pub fn columns(&self) -> Vec<Column> {
        let labels = [
            self.has_names.then(|| Column::text("name")),
            self.has_graph6.then(|| Column::text("graph6")),
            self.series.as_ref().map(|_| Column::literal("m")),
            Some(Column::literal("order")),
        ];
        labels.into_iter().flatten().chain(self.games.iter().map(|game| Column::literal(game.to_string()))).collect()
    }

    /// Solves the graphs of `source`, and hands `listen` their rows in order, encoded as `blank` is. A value that runs
    /// out of time has an empty cell, and a note with its bounds.
    pub fn fill(
        &self,
        source: Source<Name>,
        options: &Options,
        blank: &Rows,
        mut listen: impl FnMut(Event) -> io::Result<()>,
    ) -> Result<Filled, Error> {
        let columns = self.solve.columns();
        let [graph6, order, value, lower, upper, name] = ["graph6", "order", "value", "lower", "upper", "name"]
            .map(|name| columns.iter().position(|column| column.name() == name).expect("solve has this column"));
        let (mut values, mut row) = (vec![Vec::new(); self.games.len()], Vec::new());
        let summary = matcher_sweep::stream(&self.solve, source, options, |event| {
            let Event::Rows(solved) = event else { return listen(event) };
            // After an interruption, games may be missing between the last rows.
            if options.stop.load(std::sync::atomic::Ordering::Relaxed) {
                return Ok(());
            }
            let mut rows = blank.blank(0);
            for cells in solved.cells() {
                let label = text(&cells[if self.has_graph6 { graph6 } else { name }]);
                if let (Cell::Empty, Cell::Number(lower), Cell::Number(upper)) =
                    (&cells[value], &cells[lower], &cells[upper])
                {
                    let game = &self.games[row.len()];
                    listen(Event::Note(&format!("unfinished: {game} on {label} is between {lower} and {upper}")))?;
                }
                row.push(if let Cell::Number(value) = cells[value] { Some(value) } else { None });
                if row.len() < self.games.len() {
                    continue;
                }
                if self.has_names {
                    rows.cell(&cells[name]);
                }
                if self.has_graph6 {
                    rows.graph6(label);
                }
                if let Some((_, first)) = self.series {
                    rows.number(first + values[0].len());
                    values.iter_mut().zip(&row).for_each(|(column, &value)| column.push(value));
                }
                row.drain(..).fold(rows.cell(&cells[order]), Rows::optional).end();
            }
            listen(Event::Rows(&rows))
        })?;
        let guesses = self.series.iter().flat_map(|&(_, first)| {
            self.games.iter().zip(&values).map(move |(game, values)| Guess {
                game: game.clone(),
                formula: guess(first, values),
                values: values.iter().flatten().count(),
            })
        });
        let provable =
            self.series().filter(|series| matcher_prover::construction(series).is_ok()).map(Series::to_string);
        Ok(Filled { is_finished: summary.is_finished(), guesses: guesses.collect(), provable })
    }
}

impl Filled {
    /// A line for each guess, and one for the command that may prove it.
    pub fn report(&self) -> String {
        let lines = self.guesses.iter().map(|guess @ Guess { game, formula, .. }| {
            let command = self.provable.as_ref().filter(|_| formula.is_some()).map(|family| {
                let (family, pattern) = (shell_word(family), shell_word(game.pattern.name()));
                format!(
                    "  to look for a proof: matcher prove --family {family} --game {pattern} --initiator {}\n",
                    game.initiator
                )
            });
            format!("{guess}\n{}", command.unwrap_or_default())
        });
        lines.collect()
    }
}

fn text(cell: &Cell) -> &str {
    if let Cell::Text(text) = cell { text } else { "" }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, formula, values } = self;
        match formula {
            Some(formula) => write!(f, "guess from {values} values: {game} is {formula}"),
            None => {
                write!(f, "no guess: no formula of floors and residues is borne out by the {values} values of {game}")
            }
        }
    }
}
