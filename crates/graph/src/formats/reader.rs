//! The stream of graphs in one input.

use std::io::Read;

use super::lines::Lines;
use super::{Format, ReadError, nauty};
use crate::Graph;

/// A graph as its file gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The graph.
    pub graph: Graph,
    /// What the file calls each vertex, if the format has names. See [`vertex_label`](super::vertex_label).
    pub names: Option<Vec<String>>,
}

/// One graph of the input. A graph6 or sparse6 line is not yet decoded, so that another thread can do that.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) line: usize,
    pub(super) body: Body,
}

/// A line of this length needs no allocation: graph6 up to order 26.
const SHORT: usize = 62;

#[derive(Clone, Debug)]
pub(super) enum Body {
    Short(u8, [u8; SHORT]),
    Long(Box<[u8]>),
    Decoded(Graph, Option<Vec<String>>),
}

impl Record {
    #[inline]
    pub(super) fn encoded(line: usize, text: &[u8]) -> Self {
        let mut bytes = [0; SHORT];
        let Some(start) = bytes.get_mut(..text.len()) else { return Self { line, body: Body::Long(text.into()) } };
        start.copy_from_slice(text);
        Self { line, body: Body::Short(text.len() as u8, bytes) }
    }

    /// The line on which the graph starts, counted from 1.
    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The graph, or what is wrong with its line.
    #[inline]
    pub fn decode(&self) -> Result<Entry, ReadError> {
        let text = match &self.body {
            Body::Short(length, bytes) => &bytes[..usize::from(*length)],
            Body::Long(bytes) => bytes,
            Body::Decoded(graph, names) => return Ok(Entry { graph: graph.clone(), names: names.clone() }),
        };
        let graph = Graph::from_graph6(text).map_err(|cause| ReadError::at(self.line, cause))?;
        Ok(Entry { graph, names: None })
    }
}

/// The graphs in one input, in order. It buffers the input, holds one graph at a time, and ends after an error.
pub struct Reader<R> {
    lines: Lines<R>,
    format: Format,
    previous: Option<Record>,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R, format: Format) -> Self {
        Self { lines: Lines::new(input), format, previous: None, ended: false }
    }

    /// Whether the next record has arrived whole. If not, `next` may wait for input, so pass on what you hold first.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.format == Format::Graph6 && nauty::starts_with_record(self.lines.buffered())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let record = match self.format {
            Format::Graph6 => nauty::next_record(&mut self.lines, &mut self.previous),
        };
        self.ended = !matches!(record, Ok(Some(_)));
        record.transpose()
    }
}
