//! The built-in families.

use std::sync::Mutex;

use matcher_families::FamilyList;
use matcher_graph::Graph;
use pyo3::prelude::*;

use crate::errors::invalid;

/// The members of a built-in family such as "mop:12" or "grid:3x2..9", one at a time, in graph6 or as networkx graphs.
///
/// With `forests`, forest-d, forest-e and forest-f have their disconnected members too.
#[pyfunction]
#[pyo3(signature = (name, *, networkx = false, forests = false))]
pub fn family(py: Python, name: &str, networkx: bool, forests: bool) -> PyResult<Members> {
    let list: FamilyList = name.parse().map_err(invalid)?;
    let list = if forests { list.with_forests().map_err(invalid)? } else { list };
    Ok(Members {
        graphs: Mutex::new(Box::new(list.members().map(|(_, graph)| graph))),
        networkx: networkx.then(|| py.import("networkx").map(Bound::unbind)).transpose()?,
    })
}

#[pyclass(module = "matcher_game")]
pub struct Members {
    /// The lock is never taken; a Python class must be `Sync`.
    graphs: Mutex<Box<dyn Iterator<Item = Graph> + Send>>,
    networkx: Option<Py<PyModule>>,
}

#[pymethods]
impl Members {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // `list` would never look.
        py.check_signals()?;
        let Some(graph) = self.graphs.get_mut().expect("the lock is never taken").next() else { return Ok(None) };
        let Some(networkx) = &self.networkx else { return Ok(Some(graph.to_graph6().into_pyobject(py)?.into_any())) };
        let member = networkx.bind(py).call_method1("empty_graph", (graph.order(),))?;
        member.call_method1("add_edges_from", (graph.edges().collect::<Vec<_>>(),))?;
        Ok(Some(member))
    }
}
