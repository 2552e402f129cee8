//! Certificates and proofs.
#![expect(non_snake_case, reason = "a graph is G, as in networkx")]

use std::path::PathBuf;

use matcher_output::file::naming;
use matcher_prover::{ProveError, Task, construction};
use matcher_workbench::conjecture::{self, Decision, Side, best_bound, decide};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{Refuted, Rejected, Unfinished, instance, invalid, nothing_known};
use crate::games::{game_of, optional_game, player};
use crate::graphs::Labelled;
use crate::limits::{Keywords, Limits};

/// A `Proof` of the value of `game` on `G`, which `check` verifies without the solver.
///
/// It numbers the vertices from 0, in the order in which `G` lists them.
#[pyfunction]
#[pyo3(signature = (G, game, initiator, **limits))]
pub fn certificate<'py>(
    G: Labelled,
    game: &Bound<'py, PyAny>,
    initiator: &str,
    limits: Option<&Keywords>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, graph, game) = (game.py(), G.graph, game_of(game, player(initiator)?)?);
    let fields = Limits::new(limits)?.run(py, move |budget| {
        let bounds = nothing_known(graph.vertices(), &game);
        let file = matcher_workbench::certificate::file(&graph, &game, &budget);
        let file = file.map_err(|error| unproved(error, Some(bounds)))?;
        PyResult::Ok((statement(&file)?, String::from_utf8(file).map_err(invalid)?))
    })??;
    instance(py, "Proof", fields)
}

/// A `Proof` about every member of a family, which `check` verifies without the solver.
///
/// With a `game` and an `initiator`, it gives the value for every m, or bounds on it, on a family such as "prism" or
/// "grid:3xm". For the family "tree", give one linear expression instead. `that` is an inequality or an equation, and
/// raises `Refuted` if it is false. `maximise` and `minimise` prove the best bound that is linear in the order.
/// A search that ends without a proof raises `Unfinished`.
#[pyfunction]
#[pyo3(signature = (family, game = None, initiator = None, *, that = None, maximise = None, minimise = None, **limits))]
#[expect(clippy::too_many_arguments)]
pub fn prove<'py>(
    py: Python<'py>,
    family: &str,
    game: Option<&Bound<PyAny>>,
    initiator: Option<&str>,
    that: Option<String>,
    maximise: Option<String>,
    minimise: Option<String>,
    limits: Option<&Keywords>,
) -> PyResult<Bound<'py, PyAny>> {
    let limits = Limits::new(limits)?;
    let bound = |text: String, side| {
        limits.run(py, move |budget| {
            let bound = best_bound(&text, side, &budget).map_err(undecided)?;
            Ok((format!("{bound} for every tree of order n"), bound.proof.to_json()))
        })
    };
    let fields = match (optional_game(game, initiator)?, that, maximise, minimise) {
        (Some(game), None, None, None) => {
            let family = construction(&family.parse().map_err(invalid)?).map_err(|error| unproved(error, None))?;
            let proved = limits.run(py, move |budget| Task::Formula(family, game).prove(&budget))?;
            proved.map(|(statement, json)| (statement.to_string(), json)).map_err(|error| unproved(error, None))
        }
        (None, ..) if !family.eq_ignore_ascii_case("tree") => {
            Err(invalid("give a game and an initiator; expressions are for the family 'tree'"))
        }
        (None, Some(text), None, None) => {
            match limits.run(py, move |budget| decide(&text, &budget))?.map_err(undecided)? {
                Decision::Proved(proof) => Ok((proof.statement.to_string(), proof.to_json())),
                Decision::Refuted(tree) => Err(Refuted::new_err((tree.to_graph6(), tree.to_graph6()))),
                Decision::RefutedLate(growth) => {
                    Err(Refuted::new_err((None::<String>, format!("all large trees among {growth}"))))
                }
            }
        }
        (None, None, Some(text), None) => bound(text, Side::AtMost)?,
        (None, None, None, Some(text)) => bound(text, Side::AtLeast)?,
        _ => Err(PyTypeError::new_err("give a game and an initiator, or just one of that, maximise and minimise")),
    };
    instance(py, "Proof", fields?)
}

/// Checks a certificate or a proof without the solver, and returns the statement that it proves, or raises `Rejected`.
///
/// `proof` is a `Proof`, the path of a file, or a file's contents as `bytes`.
#[pyfunction]
pub fn check(proof: &Bound<PyAny>) -> PyResult<String> {
    let file = contents(proof)?;
    Limits::default().run(proof.py(), move |_| statement(&file))?
}

pub fn contents(proof: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    match (proof.getattr_opt("json")?, proof.cast::<PyBytes>()) {
        (Some(json), _) => Ok(json.extract::<String>()?.into_bytes()),
        (_, Ok(bytes)) => Ok(bytes.as_bytes().to_vec()),
        _ => {
            let kinds = "a proof is a Proof, a path or bytes; a graph needs a game and an initiator";
            let path: PathBuf = proof.extract().map_err(|_| PyTypeError::new_err(kinds))?;
            Ok(matcher_checker::read_file(&path).map_err(|cause| naming(path.display(), cause))?)
        }
    }
}

fn statement(file: &[u8]) -> PyResult<String> {
    let statement = matcher_checker::check(file).map_err(|rejection| Rejected::new_err(rejection.to_string()))?;
    Ok(statement.to_string())
}

fn undecided(error: conjecture::Error) -> PyErr {
    match error {
        conjecture::Error::Prove(error) => unproved(error, None),
        _ => invalid(error),
    }
}

fn unproved(error: ProveError, known: Option<matcher_core::Unfinished>) -> PyErr {
    let (lower, upper) = known.map(|known| (known.0.lower, known.0.upper)).unzip();
    match error {
        ProveError::OutOfRange(_) => invalid(error),
        ProveError::Rejected(_) => Rejected::new_err(error.to_string()),
        _ => Unfinished::new_err((lower, upper, error.to_string())),
    }
}
