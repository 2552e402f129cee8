//! The stream of graphs in one input.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use matcher_graph::{Graph, Graph6Error, graph6};

use crate::lines::Lines;
use crate::{Format, ReadError, ReadOptions};
use crate::{adjacency_list, dimacs, edge_list, graphml, json, market, matrix, nauty, showg, table};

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
    line: usize,
    body: Body,
}

/// A line of this length needs no allocation: graph6 up to order 26.
const SHORT: usize = 62;

#[derive(Clone, Debug)]
enum Body {
    Short(u8, [u8; SHORT]),
    Long(Box<[u8]>),
    Decoded(Graph, Option<Vec<String>>),
}

impl Record {
    /// A graph that is at hand, with the `line` that it came from and what its vertices are called.
    pub fn new(line: usize, graph: Graph, names: Option<Vec<String>>) -> Self {
        Self { line, body: Body::Decoded(graph, names) }
    }

    #[inline]
    pub(crate) fn encoded(line: usize, text: &[u8]) -> Self {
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
            View::Text(text) => graph.read_graph6(text).map_err(|cause| self.fault(text, &cause))?,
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

    #[cold]
    fn fault(&self, text: &[u8], cause: &Graph6Error) -> ReadError {
        if text.iter().any(|byte| b" \t,".contains(byte)) {
            let cause = "this is not graph6, which has no spaces or commas; --input-format names another format";
            return ReadError::at(self.line, cause);
        }
        ReadError::at(self.line, cause)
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
    options: ReadOptions,
    previous: Option<Record>,
    /// The rest of what one document held.
    pending: VecDeque<Result<Record, ReadError>>,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that has read nothing yet.
    pub fn new(input: R, format: Format) -> Self {
        Self::with(input, ReadOptions { format: Some(format), ..ReadOptions::default() })
    }

    /// The same, with more said of the input. With no format, it is graph6.
    pub fn with(input: R, options: ReadOptions) -> Self {
        let (lines, format) = (Lines::new(input), options.format.unwrap_or_default());
        Self { lines, format, options, previous: None, pending: VecDeque::new(), ended: false }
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
            while weight < BATCH_BYTES && (self.is_ready() || self.is_flowing()) {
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

    /// Only reading a graph of several lines shows where it ends. With this much of it here, the rest is on its way.
    fn is_flowing(&self) -> bool {
        self.format != Format::Graph6 && self.lines.buffered().trim_ascii().len() >= 1024
    }

    fn next_record(&mut self) -> Result<Option<Record>, ReadError> {
        if self.pending.is_empty() {
            let emit = |record| self.pending.push_back(Ok(record));
            let (lines, options) = (&mut self.lines, self.options);
            let outcome = match self.format {
                Format::Graph6 => return nauty::next_record(lines, &mut self.previous, options),
                Format::EdgeList => return edge_list::read(lines, options),
                Format::AdjacencyList => return adjacency_list::read(lines, options),
                Format::Matrix => return matrix::read(lines, options),
                Format::MatrixMarket => return market::read(lines, options),
                Format::Showg => return showg::read(lines, options),
                Format::Dimacs => return dimacs::read(lines, options),
                Format::Table => return table::read(&lines.document()?, options),
                Format::GraphMl => graphml::read(&lines.document()?, options, emit),
                Format::Json => json::read(&lines.document()?, 1, options, emit),
                Format::JsonLines => {
                    lines.next_content()?.map_or(Ok(()), |(line, text)| json::read(text, line, options, emit))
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
