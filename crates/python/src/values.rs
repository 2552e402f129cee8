//! The values of many graphs.
//!
//! Python pulls the values, and its iterables may only be read by the thread that asks. So that thread reads a few
//! batches ahead, and a pool solves them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use matcher_core::{Budget, Game, Graph, Solver, threads};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use rayon::prelude::*;

use crate::errors::{invalid, unfinished};
use crate::games::{game_of, player};
use crate::graphs::{Labelled, graph6, many};
use crate::limits::{Keywords, Limits, StopOnDrop, guarded, wait};

/// Batches double while they take less than this, and halve when they take more.
const BATCH_TIME: Duration = Duration::from_millis(5);
/// The most that the graphs of a batch weigh, unless it has just one.
const BATCH_BYTES: usize = 1 << 18;

/// The value of `game` on each of the `graphs`, in their order, worked out on all cores.
///
/// `graphs` is any iterable, and is read only a little ahead. `timeout` applies to each graph. An exception about one
/// graph comes in that graph's turn, and the iterator can go on after it.
#[pyfunction]
#[pyo3(signature = (graphs, game, initiator, **limits))]
pub fn values(
    graphs: &Bound<PyAny>,
    game: &Bound<PyAny>,
    initiator: &str,
    limits: Option<&Keywords>,
) -> PyResult<Values> {
    let (game, limits) = (game_of(game, player(initiator)?)?.into_owned(), Limits::new(limits)?);
    let (budget, _stop) = limits.untimed_budget();
    Ok(Values {
        graphs: Some(many(graphs)?.unbind()),
        pool: threads::pool(budget.threads())?,
        job: Arc::new(Job { game, budget, limits }),
        process: std::process::id(),
        read: 0,
        batch_length: 1,
        under_way: Mutex::default(),
        ready: Vec::new().into_iter(),
        _stop,
    })
}

#[pyclass(module = "matcher_game")]
pub struct Values {
    /// `None` once they have run out.
    graphs: Option<Py<PyIterator>>,
    pool: rayon::ThreadPool,
    job: Arc<Job>,
    process: u32,
    read: usize,
    batch_length: usize,
    /// The lock is never taken; a Python class must be `Sync`.
    under_way: Mutex<VecDeque<Pending>>,
    ready: std::vec::IntoIter<Answer>,
    _stop: StopOnDrop,
}

type Answer = Result<usize, Box<PyErr>>;
/// The answers of a batch, and the time that it took.
type Pending = Receiver<PyResult<(Vec<Answer>, Duration)>>;

struct Job {
    game: Game,
    budget: Budget,
    limits: Limits,
}

#[derive(Default)]
struct Batch {
    /// The index of its first graph.
    first: usize,
    text: Vec<u8>,
    items: Vec<Item>,
}

enum Item {
    /// graph6 in the batch's text, which the pool decodes.
    Text(Range<usize>),
    Graph(Graph),
    Failed(Box<PyErr>),
}

#[pymethods]
impl Values {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<usize>> {
        if self.ready.len() == 0 {
            self.refill(py)?;
        }
        self.ready.next().transpose().map_err(|error| *error)
    }
}

impl Values {
    fn refill(&mut self, py: Python) -> PyResult<()> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err("this iterator's threads stayed behind at a fork; call values again"));
        }
        while self.graphs.is_some() && self.under_way().len() < 2 * self.pool.current_num_threads() + 2 {
            self.start_batch(py)?;
        }
        let Some(receiver) = self.under_way().front_mut() else { return Ok(()) };
        let outcome = wait(py, receiver)?;
        self.under_way().pop_front();
        let (answers, time) = outcome.inspect_err(|_| self.abandon())?;
        self.batch_length = if time < BATCH_TIME { 2 * answers.len() } else { answers.len().div_ceil(2) };
        self.ready = answers.into_iter();
        Ok(())
    }

    fn start_batch(&mut self, py: Python) -> PyResult<()> {
        let (began, mut batch, mut bytes) = (Instant::now(), Batch { first: self.read, ..Batch::default() }, 0);
        while batch.items.len() < self.batch_length && bytes < BATCH_BYTES {
            let Some(next) = self.graphs.as_ref().and_then(|graphs| graphs.bind(py).clone().next()) else {
                self.graphs = None;
                break;
            };
            let item = match next.and_then(|graph| batch.read(&graph)) {
                // Ctrl-C does not wait for its turn. The graph that it struck is lost, so no later value may follow.
                Err(error) if !error.is_instance_of::<PyException>(py) => {
                    self.abandon();
                    return Err(error);
                }
                item => item.unwrap_or_else(|error| Item::Failed(Box::new(error))),
            };
            bytes += size_of::<Item>() + item.bytes();
            batch.items.push(item);
        }
        if !batch.items.is_empty() {
            let ((sender, receiver), job, reading) = (channel(), Arc::clone(&self.job), began.elapsed());
            self.read += batch.items.len();
            self.under_way().push_back(receiver);
            self.pool.spawn_fifo(move || {
                let began = Instant::now();
                _ = sender.send(guarded(|| (job.solve(batch), reading + began.elapsed())));
            });
        }
        Ok(())
    }

    fn abandon(&mut self) {
        self.graphs = None;
        self.under_way().clear();
    }

    fn under_way(&mut self) -> &mut VecDeque<Pending> {
        self.under_way.get_mut().expect("the lock is never taken")
    }
}

impl Batch {
    fn read(&mut self, graph: &Bound<PyAny>) -> PyResult<Item> {
        let (py, start) = (graph.py(), self.text.len());
        if let Some(text) = graph6(graph)? {
            self.text.extend_from_slice(text);
            return Ok(Item::Text(start..self.text.len()));
        }
        match graph.extract::<Labelled>() {
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Err(bad_graph(self.first + self.items.len(), error.value(py)))
            }
            labelled => Ok(Item::Graph(labelled?.graph)),
        }
    }
}

impl Item {
    fn bytes(&self) -> usize {
        match self {
            Self::Text(range) => range.len(),
            Self::Graph(graph) => graph.order() * graph.order() / 8,
            Self::Failed(_) => 0,
        }
    }
}

impl Job {
    fn solve(&self, Batch { first, text, items }: Batch) -> Vec<Answer> {
        let answer = |decoded: &mut Graph, (index, item)| {
            match item {
                Item::Text(range) => {
                    decoded.read_graph6(&text[range]).map_err(|cause| bad_graph(first + index, cause))?
                }
                Item::Graph(graph) => *decoded = graph,
                Item::Failed(error) => return Err(error),
            }
            let timed = self.limits.timeout.map(|_| self.limits.start_clock(self.budget.clone()));
            Ok(Solver::new(decoded, &self.game, timed.as_ref().unwrap_or(&self.budget)).value().map_err(unfinished)?)
        };
        items.into_par_iter().enumerate().map_init(Graph::default, answer).collect()
    }
}

fn bad_graph(index: usize, cause: impl std::fmt::Display) -> PyErr {
    invalid(format!("the graph at index {index}: {cause}"))
}
