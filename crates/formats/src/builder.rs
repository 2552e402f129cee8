//! Collects named vertices and their edges, refusing loops and oversized graphs as they appear.

use std::borrow::Cow;
use std::collections::HashMap;

use matcher_graph::{Graph, Graph6Error, MAX_ORDER, VertexSet};
use unicode_normalization::UnicodeNormalization;

use crate::{ReadError, ReadOptions, Record};

#[derive(Default)]
pub(crate) struct Builder {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// For each vertex, those that the file leads to from it. Edges need no direction, but some formats need both.
    arcs: Vec<VertexSet>,
}

impl Builder {
    pub(crate) fn order(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn name(&self, vertex: usize) -> &str {
        &self.names[vertex]
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The vertex with this `number`, where they are [`numbered`] from `first`.
    pub(crate) fn at(&self, number: usize, first: usize) -> Result<usize, String> {
        let vertex = number.checked_sub(first).filter(|&vertex| vertex < self.order());
        vertex.ok_or_else(|| format!("vertex {number} is out of range: the {} vertices start at {first}", self.order()))
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(&*composed(name)).copied()
    }

    /// The vertex called `name`, which is added if it is new.
    pub(crate) fn vertex(&mut self, name: &str) -> Result<usize, String> {
        self.find(name).map_or_else(|| self.declare(name), Ok)
    }

    /// Adds a vertex that must be new.
    pub(crate) fn declare(&mut self, name: &str) -> Result<usize, String> {
        let vertex = self.order();
        if vertex == MAX_ORDER {
            return Err(format!("vertex {} takes the graph over the limit of {MAX_ORDER} vertices", quoted(name)));
        }
        if self.numbers.insert(composed(name).into_owned(), vertex).is_some() {
            return Err(format!("vertex {} is listed twice", quoted(name)));
        }
        self.names.push(composed(name).into_owned());
        self.arcs.push(VertexSet::EMPTY);
        Ok(vertex)
    }

    /// The vertex called `name`, which must have been added.
    pub(crate) fn declared(&self, name: &str) -> Result<usize, String> {
        self.find(name).ok_or_else(|| format!("an edge ends at {}, which is not among the vertices", quoted(name)))
    }

    pub(crate) fn join(&mut self, u: usize, v: usize) -> Result<(), String> {
        if u == v {
            return Err(format!("vertex {} has a loop, and loops are not supported", quoted(self.name(u))));
        }
        self.arcs[u].0[v / 64] |= 1 << (v % 64);
        Ok(())
    }

    pub(crate) fn join_named(&mut self, u: &str, v: &str) -> Result<(), String> {
        let (u, v) = (self.vertex(u)?, self.vertex(v)?);
        self.join(u, v)
    }

    pub(crate) fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.arcs.iter().enumerate().flat_map(|(u, heads)| heads.iter().map(move |v| (u, v)))
    }

    /// These vertices and edges, and then those of `other`.
    pub(crate) fn merged(mut self, other: &Self) -> Result<Self, String> {
        let vertices = other.names.iter().map(|name| self.vertex(name)).collect::<Result<Vec<_>, _>>()?;
        other.arcs().try_for_each(|(u, v)| self.join(vertices[u], vertices[v])).map(|()| self)
    }

    /// Refuses an edge that was given from one end only, on the `line` of that end.
    pub(crate) fn check_symmetric(
        &self,
        kind: &str,
        options: ReadOptions,
        line: impl Fn(usize) -> usize,
    ) -> Result<(), ReadError> {
        let Some((u, v)) = self.arcs().find(|&(u, v)| !self.arcs[v].contains(u)) else { return Ok(()) };
        let (from, to) = (quoted(self.name(u)), quoted(self.name(v)));
        let cause = format!("the {kind} is not symmetric: {from} is joined to {to}, but not {to} to {from}");
        options.allow_arcs().map_err(|remedy| ReadError::at(line(u), format!("{cause}; {remedy}")))
    }

    /// Numbers the vertices in numerical order if every name is a number, and otherwise as they were added.
    pub(crate) fn finish(self, line: usize) -> Record {
        let mut graph = Graph::from_edges(self.order(), self.arcs());
        let mut names = self.names;
        if let Some(keys) = names.iter().map(|name| number(name)).collect::<Option<Vec<_>>>()
            && !keys.is_sorted()
        {
            let mut sorted: Vec<usize> = (0..names.len()).collect();
            sorted.sort_by(|&u, &v| keys[u].total_cmp(&keys[v]));
            graph = graph.induced(&sorted);
            names = sorted.iter().map(|&vertex| std::mem::take(&mut names[vertex])).collect();
        }
        Record::new(line, graph, Some(names))
    }
}

/// `ë` is one name, whether it is stored as one character or two.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// A builder with `order` vertices, named by the numbers from `first` up.
pub(crate) fn numbered(order: usize, first: usize) -> Result<Builder, String> {
    check_order(order)?;
    let mut builder = Builder::default();
    (0..order).try_for_each(|vertex| builder.declare(&first.saturating_add(vertex).to_string()).map(drop))?;
    Ok(builder)
}

pub(crate) fn check_order(order: usize) -> Result<(), String> {
    if order > MAX_ORDER { Err(Graph6Error::TooLarge(order as u64).to_string()) } else { Ok(()) }
}

pub(crate) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn whole(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("{} is not a whole number", quoted(word)))
}

/// The whole number that a spreadsheet or numpy wrote as `1.0` or `1E+00`.
pub(crate) fn whole_number(text: &str) -> Option<String> {
    let is_float = text.contains(['.', '+']) && !text.starts_with('+') && !text.ends_with('.');
    let number = is_float.then(|| number(text))??;
    (number.fract() == 0.0 && number.abs() < 1e15).then(|| (number as i64).to_string())
}

/// A piece of the input as an error message shows it: short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    let (shown, more) = text.char_indices().nth(40).map_or((text, ""), |(end, _)| (&text[..end], "…"));
    format!("`{}{more}`", shown.replace(char::is_control, "\u{fffd}"))
}
