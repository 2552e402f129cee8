//! Where a sweep's graphs come from.

use std::sync::{Arc, LazyLock};

use matcher_formats::Record;
use matcher_graph::Graph;

use crate::Error;

/// Graphs that cost little until a worker takes them up, so that a shard or a resumed sweep can skip them.
pub struct Chunk<T> {
    pub(crate) tag: T,
    pub(crate) graphs: Graphs,
}

pub(crate) enum Graphs {
    /// Each record is a unit, so it does not matter how the input happened to arrive.
    Records { input: Arc<str>, records: Vec<Record> },
    /// All the members together are one unit.
    Members(LazyLock<Vec<Graph>, Box<dyn FnOnce() -> Vec<Graph> + Send>>),
}

impl<T> Chunk<T> {
    /// The graphs that `generate` gives, which must be the same in every run of the same question.
    pub fn members<I: IntoIterator<Item = Graph>>(tag: T, generate: impl FnOnce() -> I + Send + 'static) -> Self {
        Self { tag, graphs: Graphs::Members(LazyLock::new(Box::new(|| generate().into_iter().collect()))) }
    }

    /// Records from the input that messages call `input`.
    pub fn records(tag: T, input: Arc<str>, records: Vec<Record>) -> Self {
        Self { tag, graphs: Graphs::Records { input, records } }
    }
}

/// The chunks of a sweep, in order.
pub struct Source<T> {
    pub(crate) chunks: Box<dyn Iterator<Item = Result<Chunk<T>, Error>> + Send>,
    pub(crate) total: Option<u64>,
}

impl<T: 'static> Source<T> {
    /// A source that ends at the first error. It is read on a thread of its own, so it may block.
    pub fn new(chunks: impl Iterator<Item = Result<Chunk<T>, Error>> + Send + 'static) -> Self {
        Self { chunks: Box::new(chunks), total: None }
    }

    /// Tells the progress bar how many graphs there are.
    #[must_use]
    pub fn with_total(self, total: Option<u64>) -> Self {
        Self { total, ..self }
    }
}
