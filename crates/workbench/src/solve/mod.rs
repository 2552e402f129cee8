//! The job of `matcher solve`: values, filters, counts and extremes over a sweep of graphs.
//!
//! ```
//! use matcher_graph::Graph;
//! use matcher_output::Cell;
//! use matcher_sweep::{Chunk, Event, Options, Source};
//! use matcher_workbench::solve::{OptionalColumns, Settings, Solve};
//!
//! let settings = Settings { games: vec!["stripe/min".into()], with: vec!["girth".into()], ..Settings::default() };
//! let (solve, ladder) = (Solve::new(settings, OptionalColumns::default())?, Graph::from_graph6("EkSg")?);
//! let (source, mut cells) = (Source::new([Ok(Chunk::members(None, || [ladder]))].into_iter()), Vec::new());
//! matcher_sweep::stream(&solve, source, &Options::default(), |event| {
//!     if let Event::Rows(rows) = event {
//!         rows.cells().for_each(|row| cells.extend_from_slice(&row[5..]));
//!     }
//!     Ok(())
//! })?;
//! assert_eq!(cells, [Cell::Number(2), Cell::Number(4)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod extra;
mod groups;
mod settings;
mod summary;
mod work;

use std::str::FromStr;

use itertools::Itertools;
use matcher_core::Game;
use matcher_explore::{Condition, Quantity, Variable, check_packing};
use matcher_output::{Column, Format};
use matcher_sweep::Shards;

use answer::RowShape;
pub use extra::{Extra, List};
pub use groups::Key;
use groups::{Grouping, MOST_KEYS, tells_apart};
pub use settings::{Extreme, OptionalColumns, Settings, SettingsError};
pub use summary::Summary;

use crate::certificate::Directory;

/// A question, ready to be swept.
pub struct Solve {
    settings: Settings,
    games: Vec<Game>,
    condition: Option<Condition>,
    product: Product,
    certificates: Option<Directory>,
    /// Whether the games of a graph share nothing, so that each can be a task of its own.
    splits_games: bool,
}

enum Product {
    Rows(RowShape),
    Graphs,
    Counts(Grouping),
    Extremes(Grouping, Quantity, Extreme),
}

impl Solve {
    /// What shards and journals call this kind of sweep.
    pub const COMMAND: &str = "matcher solve";

    /// The sweep that answers `settings`.
    pub fn new(settings: Settings, optional: OptionalColumns) -> Result<Self, SettingsError> {
        let solve = Self::unchecked(settings, optional)?;
        check_packing(solve.variables(), &solve.games).map_err(SettingsError::new)?;
        match solve.headings().iter().map(Column::name).duplicates().next() {
            Some(name) => Err(SettingsError::new(format!("there is already a column `{name}`; choose another name"))),
            None => Ok(solve),
        }
    }

    /// The sweep that `shards` are of, to be merged in `format`.
    pub fn of_shards(shards: &Shards, format: Format) -> Result<Self, SettingsError> {
        let settings: Settings = shards.question().map_err(SettingsError::new)?;
        let has_arrays = settings.with.iter().any(|name| shards.has_column(&format!("{name}_array")));
        let optional =
            OptionalColumns { bounds: shards.has_column("lower"), arrays: has_arrays && format == Format::Json };
        Self::unchecked(settings, optional)
    }

    /// Has each row name a certificate of its value, which is saved in `directory`.
    #[must_use]
    pub fn certified_in(mut self, directory: Directory) -> Self {
        if let Product::Rows(shape) = &mut self.product {
            (shape.has_certificates, self.settings.certificates, self.certificates) = (true, true, Some(directory));
        }
        self
    }

    /// The question.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    fn unchecked(settings: Settings, optional: OptionalColumns) -> Result<Self, SettingsError> {
        let games: Vec<Game> = parse_all(&settings.games)?;
        let condition: Option<Condition> = parse_all(&settings.condition)?.pop();
        let keys: Vec<Key> = parse_all(&settings.count_by)?;
        if games.is_empty() || keys.len() + 2 > MOST_KEYS {
            return Err(SettingsError::new(format!("give a game, and at most {} columns to group by", MOST_KEYS - 2)));
        }
        let product = if let Some(extreme) = &settings.extreme {
            let quantity: Quantity = extreme.of.parse().map_err(SettingsError::new)?;
            // One extreme over several games would hide all but one of them.
            let is_by_game = games.len() > 1 && quantity.variables().any(|variable| tells_apart(variable, &games));
            let implied = [Key::Game, Key::Initiator].into_iter().filter(|key| is_by_game && !keys.contains(key));
            Product::Extremes(Grouping::new(implied.chain(keys.clone()).collect(), &games), quantity, extreme.clone())
        } else if settings.graphs_only {
            Product::Graphs
        } else if keys.is_empty() {
            let mut extras: Vec<Extra> = parse_all(&settings.with)?;
            extras.retain(|extra| !["order", "size", "value"].contains(&&*extra.to_string()));
            let (has_bounds, has_arrays, has_certificates) = (optional.bounds, optional.arrays, settings.certificates);
            Product::Rows(RowShape { has_bounds, has_arrays, has_certificates, extras })
        } else {
            Product::Counts(Grouping::new(keys, &games))
        };
        let mut solve = Self { settings, games, condition, product, certificates: None, splits_games: false };
        solve.splits_games = matches!(solve.product, Product::Rows(_))
            && solve.condition.is_none()
            && solve.variables().into_iter().all(Variable::depends_on_initiator);
        Ok(solve)
    }

    fn headings(&self) -> Vec<Column> {
        let (graph6, count) = (Column::text("graph6"), Column::literal("count"));
        match &self.product {
            Product::Rows(shape) => shape.columns(),
            Product::Counts(grouping) => grouping.columns().chain([count]).collect(),
            Product::Extremes(grouping, _, extreme) if !self.settings.graphs_only => {
                let extreme = Column::literal(if extreme.greatest { "maximum" } else { "minimum" });
                grouping.columns().chain([extreme, count, graph6]).collect()
            }
            _ => vec![graph6],
        }
    }

    /// Those of all the expressions.
    fn variables(&self) -> Vec<Variable> {
        let mut variables = self.condition.iter().flat_map(Condition::variables).collect_vec();
        match &self.product {
            Product::Rows(shape) => variables.extend(shape.extras.iter().flat_map(Extra::variables)),
            Product::Graphs => {}
            Product::Counts(grouping) => variables.extend(grouping.variables()),
            Product::Extremes(grouping, quantity, _) => {
                variables.extend(grouping.variables().chain(quantity.variables()))
            }
        }
        variables
    }
}

fn parse_all<'a, T: FromStr<Err: ToString>>(
    texts: impl IntoIterator<Item = &'a String>,
) -> Result<Vec<T>, SettingsError> {
    texts.into_iter().map(|text| text.parse().map_err(SettingsError::new)).collect()
}
