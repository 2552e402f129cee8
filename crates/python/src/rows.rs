//! `verify` and `table`, as lists of dictionaries.

use std::sync::Arc;

use itertools::Itertools;
use matcher_core::{Game, Named, Player};
use matcher_families::FamilyList;
use matcher_output::{Cell, Rows};
use matcher_sweep::{Chunk, Event, Source};
use matcher_verifier::{CLAIMS, Request, STRATEGIES, Sizes};
use matcher_workbench::graphs::Graphs;
use matcher_workbench::table::Table;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::invalid;
use crate::games::{Pattern, game_of, player};
use crate::graphs::{Labelled, many};
use crate::limits::{Keywords, Limits};

/// Checks the paper's claims, as the command `verify` does, and returns its rows as dictionaries.
///
/// `claim` and `family` each take a name or a list of them. With `summary`, there is just one row for each claim.
/// `timeout` applies to each graph, and gives the verdict "unfinished".
#[pyfunction]
#[pyo3(signature = (
    claim = None, *, family = None, min_m = None, max_m = None, min_n = None, max_n = None,
    prove = false, strategies = false, summary = false, **limits
))]
#[expect(clippy::too_many_arguments)]
pub fn verify<'py>(
    py: Python<'py>,
    claim: Option<&Bound<PyAny>>,
    family: Option<&Bound<PyAny>>,
    min_m: Option<usize>,
    max_m: Option<usize>,
    min_n: Option<usize>,
    max_n: Option<usize>,
    prove: bool,
    strategies: bool,
    summary: bool,
    limits: Option<&Keywords>,
) -> PyResult<Bound<'py, PyAny>> {
    let names = |given| one_or_more(given)?.iter().map(|name| name.extract()).collect::<PyResult<Vec<String>>>();
    let (m, n) = (Sizes { min: min_m, max: max_m }, Sizes { min: min_n, max: max_n });
    let request = Request { claims: names(claim)?, families: names(family)?, m, n, input: false, prove };
    let json = Limits::new(limits)?.sweep(py, move |options| {
        let table = if strategies { STRATEGIES } else { CLAIMS };
        let summaries = matcher_verifier::verify(table, &request, &options, |_| Ok(())).map_err(invalid)?;
        let rows = summaries.iter().flat_map(|summary| &summary.rows).collect_vec();
        if summary { serde_json::to_string(&summaries) } else { serde_json::to_string(&rows) }.map_err(invalid)
    })??;
    py.import("json")?.call_method1("loads", (json,))
}

/// A dictionary for each graph, with the value of each game under a key such as "star/max".
///
/// `graphs` is a family such as "wheel:3..40", or an iterable of graphs. `games` is one game or a list, by default star,
/// stripe and unrooted, and each is played with both initiators unless you name one. `timeout` applies to each value,
/// and leaves None in its place.
#[pyfunction]
#[pyo3(signature = (graphs, games = None, initiator = None, **limits))]
pub fn table<'py>(
    graphs: &Bound<'py, PyAny>,
    games: Option<&Bound<PyAny>>,
    initiator: Option<&str>,
    limits: Option<&Keywords>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let (py, games) = (graphs.py(), games_of(games, initiator)?);
    let (family, source) = match graphs.extract::<&str>() {
        Ok(name) => {
            let family: FamilyList = name.parse().map_err(invalid)?;
            (Some(family.clone()), Graphs::family(family, false).map_err(invalid)?.source())
        }
        Err(_) => {
            let read = |graph: PyResult<Bound<PyAny>>| py.check_signals().and(graph)?.extract::<Labelled>();
            let graphs: Vec<_> = many(graphs)?.map(read).map_ok(|labelled| labelled.graph).try_collect()?;
            (None, Source::new(graphs.into_iter().map(|graph| Ok(Chunk::members(None::<Arc<str>>, || [graph])))))
        }
    };
    let (columns, rows) = Limits::new(limits)?.sweep(py, move |options| {
        let (table, mut rows) = (Table::new(games, family.as_ref()).map_err(invalid)?, Vec::new());
        let keep = |event: Event| {
            if let Event::Rows(filled) = event {
                rows.extend(filled.cells().map(<[Cell]>::to_vec));
            }
            Ok(())
        };
        table.fill(source, &options, &Rows::typed(&table.columns()), keep).map_err(invalid)?;
        PyResult::Ok((table.columns(), rows))
    })??;
    let keys = columns.iter().map(|column| PyString::new(py, column.name())).collect_vec();
    let dictionary = |cells: Vec<Cell>| {
        let row = PyDict::new(py);
        for (key, cell) in keys.iter().zip(cells) {
            match cell {
                Cell::Number(number) => row.set_item(key, number),
                Cell::Text(text) => row.set_item(key, text),
                _ => row.set_item(key, py.None()),
            }?;
        }
        Ok(row)
    };
    rows.into_iter().map(dictionary).collect()
}

fn games_of(patterns: Option<&Bound<PyAny>>, initiator: Option<&str>) -> PyResult<Vec<Game>> {
    let initiators = initiator.map(player).transpose()?.map_or(Player::BOTH.to_vec(), |one| vec![one]);
    if patterns.is_none() {
        let on_p3 = Named::ALL.iter().map(|named| named.game()).filter(|game| game.pattern.order() == 3);
        return Ok(on_p3.filter(|game| initiators.contains(&game.initiator)).cloned().collect());
    }
    let pairs = one_or_more(patterns)?.into_iter().cartesian_product(initiators);
    let games: Vec<_> = pairs.map(|(pattern, initiator)| game_of(&pattern, initiator)).try_collect()?;
    let games = games.into_iter().unique_by(|game| game.to_string()).map(|game| game.into_owned()).collect_vec();
    if games.is_empty() { Err(invalid("a table needs a game")) } else { Ok(games) }
}

fn one_or_more<'py>(given: Option<&Bound<'py, PyAny>>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match given {
        None => Ok(Vec::new()),
        Some(one) if one.is_instance_of::<PyString>() || one.is_instance_of::<Pattern>() => Ok(vec![one.clone()]),
        Some(several) => several.try_iter()?.collect(),
    }
}
