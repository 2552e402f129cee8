//! The stream of graphs in one input.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use super::lines::Lines;
use super::{Format, ReadError, adjacency_list, dimacs, edge_list, graphml, json, matrix, nauty, table};
use matcher_graph::{Graph, graph6};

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

    /// The graph and its names, or what is wrong with its line.
    pub fn decode(&self) -> Result<Entry, ReadError> {
        let mut graph = Graph::default();
        self.decode_into(&mut graph)?;
        Ok(Entry { graph, names: self.names().map(<[String]>::to_vec) })
    }

    /// Overwrites `graph`, which saves an allocation if its order is the same.
    #[inline]
    pub fn decode_into(&self, graph: &mut Graph) -> Result<(), ReadError> {
        match self.view() {
            View::Text(text) => graph.read_graph6(text).map_err(|cause| ReadError::at(self.line, cause))?,
            View::Graph(decoded) => graph.clone_from(decoded),
        }
        Ok(())
    }

    /// What the file calls each vertex, if the format has names.
    #[inline]
    pub fn names(&self) -> Option<&[String]> {
        if let Body::Decoded(_, names) = &self.body { names.as_deref() } else { None }
    }

    /// For a record that decodes, its graph6 string, if that is at hand without encoding.
    #[inline]
    pub fn graph6(&self) -> Option<&[u8]> {
        if let View::Text(text) = self.view() { graph6::is_normal(text).then_some(text) } else { None }
    }

    /// Bytes that fix the graph and its names, for telling whether an input has changed.
    #[inline]
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self.view() {
            View::Text(text) => text.into(),
            View::Graph(graph) => {
                let names = self.names().unwrap_or_default().iter().map(|name| format!(" {}:{name}", name.len()));
                (graph.to_graph6() + &names.collect::<String>()).into_bytes().into()
            }
        }
    }

    /// Roughly the bytes that this record holds; a short incremental line may stand for a large graph.
    #[inline]
    fn weight(&self) -> usize {
        size_of::<Self>()
            + if let View::Graph(graph) = self.view() { 8 * graph.order() * graph.order().div_ceil(64) } else { 0 }
    }

    #[inline]
    fn view(&self) -> View<'_> {
        match &self.body {
            Body::Short(length, bytes) => View::Text(&bytes[..usize::from(*length)]),
            Body::Long(bytes) => View::Text(bytes),
            Body::Decoded(graph, _) => View::Graph(graph),
        }
    }
}

enum View<'a> {
    Text(&'a [u8]),
    Graph(&'a Graph),
}

/// A batch ends once its records hold this much.
const BATCH_BYTES: usize = 1 << 18;

/// The graphs in one input, in order. It buffers the input, and ends after an error.
///
/// CSV, GraphML and JSON files are read whole. Of every other format it holds one graph at a time.
pub struct Reader<R> {
    lines: Lines<R>,
    format: Format,
    previous: Option<Record>,
    /// The rest of what one document held.
    pending: VecDeque<Result<Record, ReadError>>,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R, format: Format) -> Self {
        Self { lines: Lines::new(input), format, previous: None, pending: VecDeque::new(), ended: false }
    }

    /// Whether the next record has arrived whole. If not, `next` may wait for input, so pass on what you hold first.
    #[inline]
    pub fn is_ready(&self) -> bool {
        !self.pending.is_empty() || (self.format == Format::Graph6 && nauty::starts_with_record(self.lines.buffered()))
    }

    /// The records in groups, each of those that have arrived together. An error follows every record before it.
    pub fn batches(mut self) -> impl Iterator<Item = Result<Vec<Record>, ReadError>> {
        let mut failure = None;
        std::iter::from_fn(move || {
            let mut batch = match failure.take().map(Err).or_else(|| self.next())? {
                Ok(first) => vec![first],
                Err(error) => return Some(Err(error)),
            };
            let mut weight = batch[0].weight();
            batch.reserve((self.lines.buffered().len() / 4).min(BATCH_BYTES / size_of::<Record>()));
            while weight < BATCH_BYTES && self.is_ready() {
                match self.next() {
                    Some(Ok(record)) => {
                        weight += record.weight();
                        batch.push(record);
                    }
                    other => {
                        failure = other.and_then(Result::err);
                        break;
                    }
                }
            }
            Some(Ok(batch))
        })
    }

    fn next_record(&mut self) -> Result<Option<Record>, ReadError> {
        if self.pending.is_empty() {
            let emit = |record| self.pending.push_back(Ok(record));
            let outcome = match self.format {
                Format::Graph6 => return nauty::next_record(&mut self.lines, &mut self.previous),
                Format::EdgeList => return edge_list::read(&mut self.lines),
                Format::AdjacencyList => return adjacency_list::read(&mut self.lines),
                Format::Matrix => return matrix::read(&mut self.lines),
                Format::Dimacs => return dimacs::read(&mut self.lines),
                Format::Table => return table::read(&self.lines.document()?),
                Format::GraphMl => graphml::read(&self.lines.document()?, emit),
                Format::Json => json::read(&self.lines.document()?, 1, emit),
                Format::JsonLines => {
                    self.lines.next_content()?.map_or(Ok(()), |(line, text)| json::read(text, line, emit))
                }
            };
            self.pending.extend(outcome.err().map(Err));
        }
        self.pending.pop_front().transpose()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let record = self.next_record();
        self.ended = !matches!(record, Ok(Some(_)));
        record.transpose()
    }
}
