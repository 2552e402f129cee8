//! Collects named vertices and their edges, refusing loops and oversized graphs as they appear.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::Record;
use super::reader::Body;
use matcher_graph::{Graph, Graph6Error, MAX_ORDER, VertexSet};

pub(super) const DIRECTED: &str = "directed graphs are not supported";

#[derive(Default)]
pub(super) struct Builder {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// For each vertex, those that the file leads to from it. Edges need no direction, but some formats need both.
    arcs: Vec<VertexSet>,
}

impl Builder {
    pub(super) fn order(&self) -> usize {
        self.names.len()
    }

    pub(super) fn name(&self, vertex: usize) -> &str {
        &self.names[vertex]
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(&*composed(name)).copied()
    }

    /// The vertex called `name`, which is added if it is new.
    pub(super) fn vertex(&mut self, name: &str) -> Result<usize, String> {
        self.find(name).map_or_else(|| self.declare(name), Ok)
    }

    /// Adds a vertex that must be new.
    pub(super) fn declare(&mut self, name: &str) -> Result<usize, String> {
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
    pub(super) fn declared(&self, name: &str) -> Result<usize, String> {
        self.find(name).ok_or_else(|| format!("an edge ends at {}, which is not among the vertices", quoted(name)))
    }

    pub(super) fn join(&mut self, u: usize, v: usize) -> Result<(), String> {
        if u == v {
            return Err(format!("vertex {} has a loop, and loops are not supported", quoted(self.name(u))));
        }
        self.arcs[u].0[v / 64] |= 1 << (v % 64);
        Ok(())
    }

    pub(super) fn join_named(&mut self, u: &str, v: &str) -> Result<(), String> {
        let (u, v) = (self.vertex(u)?, self.vertex(v)?);
        self.join(u, v)
    }

    pub(super) fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.arcs.iter().enumerate().flat_map(|(u, heads)| heads.iter().map(move |v| (u, v)))
    }

    /// An edge that was given from its first vertex and not from its second.
    pub(super) fn one_way_arc(&self) -> Option<(usize, usize)> {
        self.arcs().find(|&(u, v)| !self.arcs[v].contains(u))
    }

    /// Numbers the vertices in numerical order if every name is a number, and otherwise as they were added.
    pub(super) fn finish(self, line: usize) -> Record {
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
        Record { line, body: Body::Decoded(graph, Some(names)) }
    }
}

/// `ë` is one name, whether it is stored as one character or two.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// A builder with `order` vertices, named by the numbers from `first` up.
pub(super) fn numbered(order: usize, first: usize) -> Result<Builder, String> {
    check_order(order)?;
    let mut builder = Builder::default();
    (first..first + order).try_for_each(|name| builder.declare(&name.to_string()).map(drop))?;
    Ok(builder)
}

pub(super) fn check_order(order: usize) -> Result<(), String> {
    if order > MAX_ORDER { Err(Graph6Error::TooLarge(order as u64).to_string()) } else { Ok(()) }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A piece of the input as an error message shows it: short, and with no control characters.
pub(super) fn quoted(text: &str) -> String {
    let (shown, more) = text.char_indices().nth(40).map_or((text, ""), |(end, _)| (&text[..end], "…"));
    format!("`{}{more}`", shown.replace(char::is_control, "\u{fffd}"))
}
