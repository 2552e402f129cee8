//! What a sweep does with each graph.

use std::borrow::Cow;

use matcher_core::Budget;
use matcher_formats::{Record, vertex_label};
use matcher_graph::Graph;
use matcher_output::{Column, Rows};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Question;

/// The work to do on each graph, and what to make of it all.
pub trait Sweep: Sync {
    /// The label that each chunk of graphs carries.
    type Tag: Send + Sync + 'static;
    /// What is added up over the graphs.
    type Tally: Tally;

    /// All that decides the output.
    fn question(&self) -> Question;

    /// The columns of the rows.
    fn columns(&self) -> Vec<Column>;

    /// Into how many tasks each graph of a chunk is split, at least 1. They may run on different threads.
    fn parts(&self, _tag: &Self::Tag) -> usize {
        1
    }

    /// Does one task, and then records the result through `slot`.
    ///
    /// An unfinished result may be thrown away and the task run again, so there must be no other effect.
    fn work(&self, task: Task<Self::Tag>, slot: Slot<Self::Tally>);

    /// Adds the rows that follow the last task's.
    fn closing_rows(&self, _tally: &Self::Tally, _ending: Ending, _rows: &mut Rows) {}

    /// What people read under the aligned table. No other format has it.
    fn closing_text(&self, _tally: &Self::Tally, _ending: Ending) -> String {
        String::new()
    }
}

/// Whether a sweep saw all its graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every graph was tried, though some may have run out of time.
    Complete,
    /// An interruption or a bad input cut the sweep short, and the tally is partial.
    Cut,
}

/// A sum over graphs, which is stored as JSON.
pub trait Tally: Default + Send + Serialize + DeserializeOwned + 'static {
    /// Adds the tally of the graphs that come next. The result must not depend on where the graphs were divided.
    fn merge(&mut self, later: Self);
}

impl Tally for () {
    fn merge(&mut self, (): Self) {}
}

impl Tally for u64 {
    fn merge(&mut self, later: Self) {
        *self += later;
    }
}

/// One part of the work on one graph.
pub struct Task<'a, T> {
    /// The label of the graph's chunk.
    pub tag: &'a T,
    /// The graph.
    pub graph: &'a Graph,
    /// Which of the graph's [`Sweep::parts`] this is.
    pub part: usize,
    /// The limits for everything that this task computes.
    pub budget: &'a Budget,
    pub(crate) record: Option<&'a Record>,
}

impl<'a, T> Task<'a, T> {
    /// The graph in graph6, with the input's labelling.
    #[inline]
    pub fn graph6(&self) -> Cow<'a, str> {
        let read = self.record.and_then(Record::graph6).and_then(|bytes| str::from_utf8(bytes).ok());
        read.map_or_else(|| self.graph.to_graph6().into(), Cow::from)
    }

    /// What the input calls each vertex, if it has names.
    pub fn names(&self) -> Option<&'a [String]> {
        self.record.and_then(Record::names)
    }

    /// What the input calls a vertex, as one word, or else its number.
    pub fn name(&self, vertex: usize) -> Cow<'a, str> {
        self.names().map_or_else(|| vertex.to_string().into(), |all| vertex_label(&all[vertex]))
    }
}

/// Where results are recorded. Neighbouring tasks share one.
pub struct Page<T> {
    /// The rows.
    pub rows: Rows,
    /// The tally.
    pub tally: T,
    pub(crate) notes: Vec<String>,
}

impl<T: Default> Page<T> {
    pub(crate) fn new(rows: Rows) -> Self {
        Self { rows, tally: T::default(), notes: Vec::new() }
    }

    /// Adds a line for the user, apart from the rows.
    pub fn note(&mut self, line: String) {
        self.notes.push(line);
    }
}

/// A task's one chance to record its result. Drop it if there is nothing to record.
pub struct Slot<'a, T> {
    pub(crate) shared: &'a mut Page<T>,
    pub(crate) setback: &'a mut Option<Box<Setback<T>>>,
}

/// What came of a task that did not finish.
pub(crate) struct Setback<T> {
    pub page: Page<T>,
    pub failure: Option<String>,
}

impl<'a, T: Default> Slot<'a, T> {
    /// The page to record on. A task is `finished` unless something in it ran out of time.
    #[inline]
    pub fn open(self, finished: bool) -> &'a mut Page<T> {
        if finished { self.shared } else { &mut self.set_back(None).page }
    }

    /// Stops the sweep at this task, as a bad line does.
    pub fn fail(self, message: String) {
        self.set_back(Some(message));
    }

    #[cold]
    fn set_back(self, failure: Option<String>) -> &'a mut Setback<T> {
        self.setback.insert(Box::new(Setback { page: Page::new(self.shared.rows.blank(0)), failure }))
    }
}
