//! Questions about one graph.
#![expect(non_snake_case, reason = "a graph is G, as in networkx")]

use std::borrow::Cow;
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use matcher_core::{Game, Player, Unfinished, VertexSet};
use matcher_explore::play::{MOST_COUNTED, replies, value_each};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{invalid, nothing_known};
use crate::games::{game_of, player};
use crate::graphs::{Labelled, Labels};
use crate::limits::{Keywords, Limits};

/// The number of rounds under best play of `game` on `G`, when `initiator`, "max" or "min", picks the roots.
#[pyfunction]
#[pyo3(signature = (G, game, initiator, **limits))]
pub fn value(
    py: Python,
    G: Labelled,
    game: &Bound<PyAny>,
    initiator: &str,
    limits: Option<&Keywords>,
) -> PyResult<usize> {
    let (graph, game) = (G.graph, game_of(game, player(initiator)?)?);
    Limits::new(limits)?.ask(py, graph.order(), move |budget| matcher_core::Solver::new(&graph, &game, &budget).value())
}

/// The most disjoint copies of `pattern` in `G`.
#[pyfunction]
#[pyo3(signature = (G, pattern, **limits))]
pub fn packing_number(py: Python, G: Labelled, pattern: &Bound<PyAny>, limits: Option<&Keywords>) -> PyResult<usize> {
    let (graph, game) = (G.graph, game_of(pattern, Player::Max)?);
    let order = graph.order();
    Limits::new(limits)?.ask(py, order, move |budget| matcher_core::packing_number(&graph, &game.pattern, &budget))
}

/// One game on one graph. It keeps its work from one question to the next, and after a time-out.
///
/// Each question may be about a mid-game position, given by the vertices `removed` so far, and counts the rounds that
/// are still to come. Its limits are the solver's, unless it has its own. Ties go to the vertex that `G` lists first.
#[pyclass(frozen, module = "matcher_game")]
pub struct Solver {
    solver: Arc<Mutex<matcher_core::Solver<'static>>>,
    labels: Labels,
    all: VertexSet,
    game: Cow<'static, Game>,
    limits: Limits,
}

type Removed<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (G, game, initiator, **limits))]
    fn new(G: Labelled, game: &Bound<PyAny>, initiator: &str, limits: Option<&Keywords>) -> PyResult<Self> {
        let (all, game) = (G.graph.vertices(), game_of(game, player(initiator)?)?);
        let solver = Arc::new(Mutex::new(matcher_core::Solver::owned(G.graph, Game::clone(&game), Default::default())));
        Ok(Self { solver, labels: G.labels, all, game, limits: Limits::new(limits)? })
    }

    /// The number of rounds under best play.
    #[pyo3(signature = (*, removed = None, **limits))]
    fn value(&self, py: Python, removed: Removed, limits: Option<&Keywords>) -> PyResult<usize> {
        self.ask(py, removed, limits, |solver, remaining| solver.value_of(remaining))
    }

    /// The openings that achieve the value.
    #[pyo3(signature = (*, removed = None, **limits))]
    fn best_openings(&self, py: Python, removed: Removed, limits: Option<&Keywords>) -> PyResult<Vec<&Py<PyAny>>> {
        let openings = self.ask(py, removed, limits, |solver, remaining| solver.best_openings(remaining))?;
        Ok(openings.into_iter().map(|vertex| self.labels.object(vertex)).collect())
    }

    /// Each legal opening, with the number of rounds if it is played, its own included.
    #[pyo3(signature = (*, removed = None, **limits))]
    fn openings<'py>(
        &self,
        py: Python<'py>,
        removed: Removed,
        limits: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let valued = self.ask(py, removed, limits, |solver, remaining| solver.opening_values(remaining))?;
        let openings = PyDict::new(py);
        valued.into_iter().try_for_each(|(vertex, rounds)| openings.set_item(self.labels.object(vertex), rounds))?;
        Ok(openings)
    }

    /// The vertices of a best reply to `opening`, the opening among them.
    #[pyo3(signature = (opening, *, removed = None, **limits))]
    fn best_reply<'py>(
        &self,
        opening: &Bound<'py, PyAny>,
        removed: Removed,
        limits: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, vertex) = (opening.py(), self.labels.vertex(opening)?);
        let reply = self.ask(py, removed, limits, move |solver, remaining| solver.best_reply(remaining, vertex))?;
        self.labels.tuple(py, reply.ok_or_else(|| illegal(opening))?)
    }

    /// Each legal reply to `opening`, with the number of rounds if it is played, its own included.
    #[pyo3(signature = (opening, *, removed = None, **limits))]
    fn replies<'py>(
        &self,
        opening: &Bound<'py, PyAny>,
        removed: Removed,
        limits: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, vertex) = (opening.py(), self.labels.vertex(opening)?);
        let valued = self.ask(py, removed, limits, move |solver, remaining| {
            let copies = replies(solver, remaining, vertex)?;
            (copies.len() <= MOST_COUNTED).then(|| value_each(solver, remaining, Some(vertex), copies)).transpose()
        })?;
        let valued = valued.ok_or_else(|| invalid(format!("there are over {MOST_COUNTED} replies; try best_reply")))?;
        let replies = PyDict::new(py);
        valued.into_iter().try_for_each(|(copy, rounds)| replies.set_item(self.labels.tuple(py, copy)?, rounds))?;
        if replies.is_empty() { Err(illegal(opening)) } else { Ok(replies) }
    }

    /// A game of best play to its end, as the opening and the reply of each round.
    #[pyo3(signature = (*, removed = None, **limits))]
    fn line<'py>(
        &self,
        py: Python<'py>,
        removed: Removed,
        limits: Option<&Keywords>,
    ) -> PyResult<Vec<(&Py<PyAny>, Bound<'py, PyTuple>)>> {
        let line = self.ask(py, removed, limits, |solver, remaining| solver.best_line_from(remaining))?;
        line.into_iter()
            .map(|round| Ok((self.labels.object(round.opening), self.labels.tuple(py, round.copy)?)))
            .collect()
    }
}

impl Solver {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        removed: Removed,
        limits: Option<&Keywords>,
        question: impl Fn(&mut matcher_core::Solver, VertexSet) -> Result<T, Unfinished> + Send + 'static,
    ) -> PyResult<T> {
        let (shared, remaining) = (Arc::clone(&self.solver), self.labels.remaining(removed)?);
        let (is_whole, vague) = (remaining == self.all, nothing_known(remaining, &self.game));
        self.limits.with(limits)?.ask(py, self.all.len(), move |budget| {
            // Another thread may have the solver, and waiting for it must keep to the budget too.
            let mut solver = loop {
                match shared.try_lock() {
                    Err(TryLockError::WouldBlock) if budget.is_spent() => return Err(vague),
                    Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                    locked => break locked.expect("no earlier question panicked"),
                }
            };
            solver.set_budget(budget);
            // The solver's bounds are those of the whole graph.
            question(&mut solver, remaining).map_err(|bounds| if is_whole { bounds } else { vague })
        })
    }
}

fn illegal(opening: &Bound<PyAny>) -> PyErr {
    invalid(format!("{opening:?} is not a legal opening"))
}
