//! Runs the libraries within a budget, while Python stays responsive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use matcher_core::{Budget, Unfinished, threads};
use matcher_sweep::Options;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{invalid, panicked, unfinished};

/// How often a waiting call looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);
/// A question about a graph of up to this order is first tried in place, which saves starting a thread.
const MOST_ORDER_IN_PLACE: usize = 32;
/// How long that try may keep the GIL.
const MOMENT: Duration = Duration::from_millis(2);

/// The keywords `timeout`, `threads` and `memory`, as they come.
pub type Keywords<'py> = Bound<'py, PyDict>;

#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub timeout: Option<Duration>,
    threads: Option<usize>,
    memory: Option<usize>,
}

impl Limits {
    pub fn new(keywords: Option<&Keywords>) -> PyResult<Self> {
        Self::default().with(keywords)
    }

    pub fn with(mut self, keywords: Option<&Keywords>) -> PyResult<Self> {
        for (name, value) in keywords.into_iter().flatten() {
            match name.extract::<&str>()? {
                "timeout" => self.timeout = value.extract::<Option<f64>>()?.map(seconds).transpose()?,
                "threads" => self.threads = count(&value, 4096, "threads is a number from 1 to 4096")?,
                "memory" => self.memory = count(&value, usize::MAX, "memory is a number of bytes above 0")?,
                other => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{other}'"))),
            }
        }
        Ok(self)
    }

    /// The threads and the memory, until the guard is dropped.
    pub fn untimed_budget(self) -> (Budget, StopOnDrop) {
        let stop = StopOnDrop::default();
        (Budget::new(self.threads(), self.memory).with_stop_flag(Arc::clone(&stop.0)), stop)
    }

    pub fn start_clock(self, budget: Budget) -> Budget {
        self.timeout.into_iter().fold(budget, Budget::with_timeout)
    }

    /// Does `work` under one time-out.
    pub fn run<T: Send + 'static>(self, py: Python, work: impl FnOnce(Budget) -> T + Send + 'static) -> PyResult<T> {
        let (budget, _stop) = self.untimed_budget();
        aside(py, move || work(self.start_clock(budget)))
    }

    /// Does `work` with a time-out for each graph.
    pub fn sweep<T: Send + 'static>(self, py: Python, work: impl FnOnce(Options) -> T + Send + 'static) -> PyResult<T> {
        let (Self { timeout, memory, .. }, stop) = (self, StopOnDrop::default());
        let options =
            Options { threads: self.threads(), timeout, memory, stop: Arc::clone(&stop.0), ..Options::default() };
        aside(py, move || work(options))
    }

    /// [`Limits::run`] for a question about a graph of this `order`, which may well take only microseconds.
    pub fn ask<T: Send + 'static>(
        self,
        py: Python,
        order: usize,
        question: impl Fn(Budget) -> Result<T, Unfinished> + Send + 'static,
    ) -> PyResult<T> {
        if order <= MOST_ORDER_IN_PLACE && self.timeout.is_none_or(|timeout| timeout > MOMENT) {
            let budget = Budget::new(1, self.memory).with_timeout(MOMENT);
            if let Ok(answer) = guarded(|| question(budget))? {
                return Ok(answer);
            }
        }
        self.run(py, question)?.map_err(unfinished)
    }

    fn threads(self) -> usize {
        self.threads.unwrap_or_else(threads::available)
    }
}

#[derive(Default)]
pub struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Does `work` on a thread of its own. Ctrl-C returns at once, and leaves the work to notice that it is stopped.
fn aside<T: Send + 'static>(py: Python, work: impl FnOnce() -> T + Send + 'static) -> PyResult<T> {
    let (sender, mut receiver) = channel();
    threads::spawn(move || _ = sender.send(guarded(work)))?;
    wait(py, &mut receiver)?
}

/// Turns a panic into an exception.
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(panicked)
}

/// The next message, waited for without the GIL, unless a signal's handler raises first.
pub fn wait<T: Send>(py: Python, receiver: &mut Receiver<T>) -> PyResult<T> {
    loop {
        py.check_signals()?;
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Err(RecvTimeoutError::Timeout) => {}
            message => return message.map_err(|_| PyRuntimeError::new_err("a worker ended without an answer")),
        }
    }
}

fn seconds(seconds: f64) -> PyResult<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        _ if seconds > 0.0 && seconds.is_infinite() => Ok(Duration::MAX),
        Ok(timeout) if !timeout.is_zero() => Ok(timeout),
        _ => Err(invalid("timeout is a number of seconds above 0")),
    }
}

fn count(value: &Bound<PyAny>, most: usize, rule: &str) -> PyResult<Option<usize>> {
    let count = value.extract::<Option<usize>>().ok();
    count.filter(|count| count.is_none_or(|count| (1..=most).contains(&count))).ok_or_else(|| invalid(rule))
}
