//! The exceptions, and the way to the package's other classes, which are plain data.

use std::any::Any;
use std::fmt::Display;

use matcher_core::{Bounds, Game, VertexSet};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(matcher_game, Unfinished);
pyo3::import_exception!(matcher_game, Rejected);
pyo3::import_exception!(matcher_game, Refuted);

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn unfinished(matcher_core::Unfinished(bounds): matcher_core::Unfinished) -> PyErr {
    Unfinished::new_err((bounds.lower, bounds.upper))
}

/// The bounds that hold of any position with these vertices.
pub fn nothing_known(remaining: VertexSet, game: &Game) -> matcher_core::Unfinished {
    matcher_core::Unfinished(Bounds::at_most(remaining.len() / game.pattern.order()))
}

/// PyO3's own exception for a panic is not an `Exception`, and would hang a `multiprocessing` pool.
pub fn panicked(panic: Box<dyn Any + Send>) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
    PyRuntimeError::new_err(format!("a fault in matcher: {}", text.unwrap_or("no message")))
}

/// A new instance of one of the classes in `__init__.py`.
pub fn instance<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Bound<'py, PyAny>> {
    py.import("matcher_game")?.getattr(class)?.call1(fields)
}
