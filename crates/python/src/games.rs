//! Games from Python.

use std::borrow::Cow;

use matcher_core::{Game, Player};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::graphs::Labelled;

/// A connected graph `H` of 2 to 8 vertices, of which the `roots` are those that the initiator may pick. By default all
/// are. It stands wherever the name of a game does.
#[pyclass(frozen, eq, module = "matcher_game")]
#[derive(PartialEq)]
pub struct Pattern(matcher_core::Pattern);

#[pymethods]
#[expect(non_snake_case)]
impl Pattern {
    #[new]
    #[pyo3(signature = (H, roots = None))]
    fn new(H: Labelled, roots: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let all = H.graph.vertices();
        let roots = if roots.is_some() { all - H.labels.remaining(roots)? } else { all };
        matcher_core::Pattern::new(H.graph, &roots.iter().collect::<Vec<_>>()).map(Self).map_err(invalid)
    }

    fn __getnewargs__(&self) -> (String, &[usize]) {
        (self.0.graph().to_graph6(), self.0.roots())
    }

    fn __repr__(&self) -> String {
        format!("Pattern({:?}, {:?})", self.0.graph().to_graph6(), self.0.roots())
    }

    fn __str__(&self) -> &str {
        self.0.name()
    }
}

/// The game on a `pattern`, which is a name or a [`Pattern`].
pub fn game_of(pattern: &Bound<PyAny>, initiator: Player) -> PyResult<Cow<'static, Game>> {
    let pattern = match (pattern.extract::<&str>(), pattern.cast::<Pattern>()) {
        (Ok(name), _) => match Game::named(name, initiator) {
            Some(game) => return Ok(Cow::Borrowed(game)),
            None => name.parse().map_err(invalid)?,
        },
        (_, Ok(pattern)) => pattern.get().0.clone(),
        _ => return Err(PyTypeError::new_err("a game is a name such as 'star', or a Pattern")),
    };
    Ok(Cow::Owned(Game::new(pattern, initiator)))
}

pub fn player(name: &str) -> PyResult<Player> {
    name.parse().map_err(invalid)
}

pub fn optional_game(game: Option<&Bound<PyAny>>, initiator: Option<&str>) -> PyResult<Option<Game>> {
    match (game, initiator) {
        (Some(game), Some(initiator)) => Ok(Some(game_of(game, player(initiator)?)?.into_owned())),
        (None, None) => Ok(None),
        _ => Err(PyTypeError::new_err("give both a game and an initiator, or neither")),
    }
}
