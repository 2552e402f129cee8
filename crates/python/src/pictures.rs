//! Drawings and explanations.
#![expect(non_snake_case, reason = "a graph is G, as in networkx")]

use matcher_core::{Player, Solver};
use matcher_explore::Diagram;
use matcher_explore::explain::{Explanation, ProofError};
use matcher_formats::Entry;
use matcher_workbench::draw::Sheet;
use matcher_workbench::graphs::Input;
use pyo3::prelude::*;

use crate::errors::{Rejected, Unfinished, instance, invalid, nothing_known, unfinished};
use crate::games::{optional_game, player};
use crate::graphs::Labelled;
use crate::limits::{Keywords, Limits};
use crate::proofs::contents;

/// A picture of `G`, with a best line of play if you give a `game` and an `initiator`.
///
/// Play starts without the vertices `removed`. `positions` maps each vertex to its x and y, as networkx's layouts do.
#[pyfunction]
#[pyo3(signature = (G, game = None, initiator = None, *, removed = None, positions = None, labels = true, legend = true, **limits))]
#[expect(clippy::too_many_arguments)]
pub fn draw<'py>(
    py: Python<'py>,
    G: Labelled,
    game: Option<&Bound<PyAny>>,
    initiator: Option<&str>,
    removed: Option<&Bound<PyAny>>,
    positions: Option<&Bound<PyAny>>,
    labels: bool,
    legend: bool,
    limits: Option<&Keywords>,
) -> PyResult<Bound<'py, PyAny>> {
    let (all, remaining) = (G.graph.vertices(), G.labels.remaining(removed)?);
    let game = optional_game(game, initiator)?;
    let late = game.as_ref().map(|game| nothing_known(remaining, game));
    let place = |positions: &Bound<PyAny>, vertex| positions.get_item(G.labels.object(vertex))?.extract::<[f64; 2]>();
    let sheet = Sheet {
        best_play: game.is_some(),
        games: game.into_iter().collect(),
        positions: positions.map(|given| all.iter().map(|vertex| place(given, vertex)).collect()).transpose()?,
        no_labels: !labels,
        no_legend: !legend,
        ..Sheet::default()
    };
    let input = Input::from(Entry { names: G.labels.names(py)?, graph: G.graph }).without(all - remaining);
    let texts = Limits::new(limits)?.run(py, move |budget| {
        let picture = sheet.draw(&[input], &|| budget.clone()).map_err(invalid)?;
        match late.filter(|_| picture.unfinished > 0) {
            Some(bounds) => Err(unfinished(bounds)),
            None => Ok((picture.to_svg(), picture.to_tikz())),
        }
    })??;
    instance(py, "Drawing", texts)
}

/// Strategies that prove the value of `game` on `G`: one side's moves against every move of the other, up to symmetry.
///
/// `side`, "max" or "min", keeps one of the two. They are cut off after `depth` rounds, or else where they grow too
/// long to read. Play starts without the vertices `removed`.
///
/// With no game, `G` is a proof for every size, in any form that `check` takes, and its shapes or classes are set out.
#[pyfunction]
#[pyo3(signature = (G, game = None, initiator = None, *, side = None, depth = None, removed = None, **limits))]
pub fn explain<'py>(
    G: &Bound<'py, PyAny>,
    game: Option<&Bound<PyAny>>,
    initiator: Option<&str>,
    side: Option<&str>,
    depth: Option<usize>,
    removed: Option<&Bound<PyAny>>,
    limits: Option<&Keywords>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, limits) = (G.py(), Limits::new(limits)?);
    let texts = |explanation: Explanation| (explanation.to_string(), explanation.to_html_fragment());
    let Some(game) = optional_game(game, initiator)? else {
        let file = contents(G)?;
        return match limits.run(py, move |budget| Explanation::of_proof(&file, &budget).map(texts))? {
            Ok(texts) => instance(py, "Explanation", texts),
            Err(ProofError::Rejected(rejection)) => Err(Rejected::new_err(rejection.to_string())),
            Err(ProofError::Unfinished(_)) => Err(Unfinished::new_err((None::<usize>, None::<usize>))),
            Err(error) => Err(invalid(error)),
        };
    };
    let G: Labelled = G.extract()?;
    let players = side.map(player).transpose()?.map_or(Player::BOTH.to_vec(), |side| vec![side]);
    let (graph, names, remaining) = (G.graph, G.labels.names(py)?, G.labels.remaining(removed)?);
    let texts = limits.run(py, move |budget| {
        let (diagram, mut solver) =
            (Diagram::new(graph.clone(), names.as_deref()), Solver::new(&graph, &game, &budget));
        match Explanation::of_position(&mut solver, diagram, remaining, &players, depth) {
            Ok(explanation) => Ok(texts(explanation)),
            Err(bounds) if remaining == graph.vertices() => Err(unfinished(bounds)),
            Err(_) => Err(unfinished(nothing_known(remaining, &game))),
        }
    })??;
    instance(py, "Explanation", texts)
}
