//! Graphs from Python, and their vertices on the way back. No graph package is imported: each is known by its methods.

use matcher_graph::{Graph, MAX_ORDER, VertexSet};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyMapping, PyString, PyTuple};

use crate::errors::invalid;

const KINDS: &str = "a graph is a networkx, Sage or igraph graph, a graph6 string, or a list of edges";

/// A graph, and the objects that are its vertices.
pub struct Labelled {
    pub graph: Graph,
    pub labels: Labels,
}

pub struct Labels {
    objects: Vec<Py<PyAny>>,
    numbers: Py<PyDict>,
}

impl<'py> FromPyObject<'_, 'py> for Labelled {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let py = source.py();
        let mut builder = Builder::new(py);
        if let Some(text) = graph6(&source)? {
            let graph = Graph::from_graph6(text).map_err(invalid)?;
            builder.add_numbers(graph.order())?;
            return Ok(Self { graph, labels: builder.labels });
        }
        match source.getattr_opt(intern!(py, "is_directed"))? {
            Some(is_directed) if is_directed.call0()?.is_truthy()? => {
                return Err(invalid("this graph is directed, and the game is played on undirected graphs"));
            }
            Some(_) if source.hasattr(intern!(py, "adjacency"))? => builder.read_networkx(&source)?,
            Some(_) if source.hasattr(intern!(py, "edge_iterator"))? => builder.read_sage(&source)?,
            Some(_) if source.hasattr(intern!(py, "get_edgelist"))? => builder.read_igraph(&source)?,
            None if may_list_edges(&source)? => builder.add_edges(&source)?,
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "{KINDS}, and this is of type {}",
                    source.get_type().name()?
                )));
            }
        }
        Ok(Self { graph: Graph::from_edges(builder.labels.objects.len(), builder.edges), labels: builder.labels })
    }
}

/// A mapping would give up only its keys, which is right just for a set of them, such as networkx's `G.edges`.
fn may_list_edges(source: &Bound<PyAny>) -> PyResult<bool> {
    Ok(source.hasattr("__iter__")? && (source.cast::<PyMapping>().is_err() || source.hasattr("isdisjoint")?))
}

/// The bare graph6 or sparse6, if `source` is text. networkx and files put a header before it and a newline after.
pub fn graph6<'a>(source: &'a Bound<PyAny>) -> PyResult<Option<&'a [u8]>> {
    let text = match (source.cast::<PyString>(), source.cast::<PyBytes>()) {
        (Ok(text), _) => text.to_str()?.as_bytes(),
        (_, Ok(bytes)) => bytes.as_bytes(),
        _ => return Ok(None),
    };
    let text = text.trim_ascii();
    Ok(Some(text.strip_prefix(b">>graph6<<").or_else(|| text.strip_prefix(b">>sparse6<<")).unwrap_or(text)))
}

/// An iterator over several graphs. One graph would give up its letters or its vertices.
pub fn many<'py>(graphs: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if graph6(graphs)?.is_some() || graphs.hasattr("is_directed")? {
        return Err(PyTypeError::new_err("this takes an iterable of graphs; put one graph in a list"));
    }
    graphs.try_iter()
}

impl Labels {
    pub fn object(&self, vertex: usize) -> &Py<PyAny> {
        &self.objects[vertex]
    }

    pub fn tuple<'py>(&self, py: Python<'py>, set: impl IntoIterator<Item = usize>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, set.into_iter().map(|vertex| self.object(vertex)).collect::<Vec<_>>())
    }

    /// The vertices as `str` writes them, unless they are just their own numbers.
    pub fn names(&self, py: Python) -> PyResult<Option<Vec<String>>> {
        let names = self.objects.iter().map(|label| Ok(label.bind(py).str()?.to_string()));
        let names = names.collect::<PyResult<Vec<_>>>()?;
        Ok(names.iter().enumerate().any(|(vertex, name)| *name != vertex.to_string()).then_some(names))
    }

    pub fn vertex(&self, label: &Bound<PyAny>) -> PyResult<usize> {
        match self.numbers.bind(label.py()).get_item(label)? {
            Some(number) => number.extract(),
            None => Err(invalid(format!("{} is not a vertex of the graph", label.repr()?))),
        }
    }

    /// The vertices that are not among the `removed`.
    pub fn remaining(&self, removed: Option<&Bound<PyAny>>) -> PyResult<VertexSet> {
        let mut remaining = VertexSet::below(self.objects.len());
        if let Some(removed) = removed {
            for label in removed.try_iter()? {
                remaining.remove(self.vertex(&label?)?);
            }
        }
        Ok(remaining)
    }
}

struct Builder<'py> {
    py: Python<'py>,
    labels: Labels,
    edges: Vec<(usize, usize)>,
}

impl<'py> Builder<'py> {
    fn new(py: Python<'py>) -> Self {
        Self { py, labels: Labels { objects: Vec::new(), numbers: PyDict::new(py).unbind() }, edges: Vec::new() }
    }

    fn read_networkx(&mut self, source: &Bound<'py, PyAny>) -> PyResult<()> {
        self.add_vertices(source)?;
        for row in source.call_method0(intern!(self.py, "adjacency"))?.try_iter()? {
            let (label, neighbours): (Bound<PyAny>, Bound<PyAny>) = row?.extract()?;
            let vertex = self.add_vertex(label)?;
            for neighbour in neighbours.try_iter()? {
                let neighbour = self.add_vertex(neighbour?)?;
                self.join(vertex, neighbour)?;
            }
        }
        Ok(())
    }

    fn read_sage(&mut self, source: &Bound<'py, PyAny>) -> PyResult<()> {
        self.add_vertices(source)?;
        let (all_vertices, labels) = (self.py.None(), false);
        self.add_edges(&source.call_method1("edge_iterator", (all_vertices, labels))?)
    }

    /// Vertices go by their `name`s if these tell them apart, and otherwise by their indices.
    fn read_igraph(&mut self, source: &Bound<'py, PyAny>) -> PyResult<()> {
        let order = source.call_method0("vcount")?.extract()?;
        if source.call_method0("is_named")?.is_truthy()? {
            self.add_vertices(&source.getattr("vs")?.get_item("name")?)?;
        }
        if self.labels.objects.len() != order {
            *self = Self::new(self.py);
            self.add_numbers(order)?;
        }
        let edges: Vec<(usize, usize)> = source.call_method0("get_edgelist")?.extract()?;
        edges.into_iter().try_for_each(|(u, v)| self.join(u, v))
    }

    fn add_numbers(&mut self, order: usize) -> PyResult<()> {
        (0..order).try_for_each(|number| self.add_vertex(number.into_pyobject(self.py)?.into_any()).map(drop))
    }

    fn add_vertices(&mut self, labels: &Bound<'py, PyAny>) -> PyResult<()> {
        labels.try_iter()?.try_for_each(|label| self.add_vertex(label?).map(drop))
    }

    fn add_vertex(&mut self, label: Bound<'py, PyAny>) -> PyResult<usize> {
        let (numbers, next) = (self.labels.numbers.bind(self.py), self.labels.objects.len());
        if let Some(number) = numbers.get_item(&label)? {
            return number.extract();
        }
        if next == MAX_ORDER {
            return Err(invalid(format!("this graph is over the limit of {MAX_ORDER} vertices")));
        }
        numbers.set_item(&label, next)?;
        self.labels.objects.push(label.unbind());
        Ok(next)
    }

    fn add_edges(&mut self, edges: &Bound<'py, PyAny>) -> PyResult<()> {
        for edge in edges.try_iter()? {
            let edge = edge?;
            // A string of two letters would pass for a pair.
            let ends = edge.try_iter().ok().filter(|_| matches!(graph6(&edge), Ok(None)));
            let ends = ends.into_iter().flatten().take(3).collect::<PyResult<Vec<_>>>()?;
            let Ok([u, v]) = <[_; 2]>::try_from(ends) else {
                return Err(invalid(format!("an edge is a pair of vertices, and {} is not", edge.repr()?)));
            };
            let (u, v) = (self.add_vertex(u)?, self.add_vertex(v)?);
            self.join(u, v)?;
        }
        Ok(())
    }

    fn join(&mut self, u: usize, v: usize) -> PyResult<()> {
        if u == v {
            return Err(invalid(format!("vertex {} has a loop", self.labels.object(u).bind(self.py).repr()?)));
        }
        self.edges.push((u, v));
        Ok(())
    }
}
