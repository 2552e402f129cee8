//! How tasks are numbered.
//!
//! The input is a sequence of units: a record, or a chunk of a family. A unit is a sequence of tasks. Both numbers are
//! the same in every run, which is what lets runs be resumed and merged.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::source::Graphs;
use crate::{Chunk, Page};

/// A unit, and a task within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TaskId(pub u64, pub usize);

/// A chunk, placed in its sweep.
pub struct Block<T> {
    pub chunk: Chunk<T>,
    first_unit: u64,
    /// The tasks for each graph. The feeder cannot ask the sweep, so the first worker to come fills it in.
    parts: OnceLock<usize>,
    /// For each unit, a hash of the input up to and including it; empty if nothing is to be stored.
    digests: Vec<u64>,
    /// When work began on each graph that has had a batch to itself, if there is a time-out.
    pub starts: Mutex<HashMap<usize, Instant>>,
}

impl<T> Block<T> {
    pub fn new(chunk: Chunk<T>, first_unit: u64, digests: Vec<u64>) -> Self {
        Self { chunk, first_unit, parts: OnceLock::new(), digests, starts: Mutex::default() }
    }

    /// Makes the tasks countable, which generates the graphs if they are members.
    pub fn prepare(&self, parts: usize) {
        self.parts.get_or_init(|| parts.max(1));
        self.graphs();
    }

    pub fn parts(&self) -> usize {
        *self.parts.get().expect("the block has been prepared")
    }

    pub fn units(&self) -> Range<u64> {
        let count = if let Graphs::Records { records, .. } = &self.chunk.graphs { records.len() } else { 1 };
        self.first_unit..self.first_unit + count as u64
    }

    pub fn graphs(&self) -> usize {
        match &self.chunk.graphs {
            Graphs::Records { records, .. } => records.len(),
            Graphs::Members(members) => LazyLock::force(members).len(),
        }
    }

    pub fn has_members(&self) -> bool {
        matches!(self.chunk.graphs, Graphs::Members(_))
    }

    /// The id of the block's task `task`, or of whatever follows the block.
    pub fn id(&self, task: usize) -> TaskId {
        let per_unit = self.tasks_per_unit();
        TaskId(self.first_unit + (task / per_unit) as u64, task % per_unit)
    }

    /// The inverse of [`Block::id`].
    pub fn task(&self, TaskId(unit, task): TaskId) -> usize {
        (unit - self.first_unit) as usize * self.tasks_per_unit() + task
    }

    pub fn digest(&self, unit: u64) -> u64 {
        self.digests.get((unit - self.first_unit) as usize).copied().unwrap_or_default()
    }

    fn tasks_per_unit(&self) -> usize {
        // A chunk with no members still counts as a task, so that it leaves no hole among the ids.
        if self.has_members() { (self.graphs() * self.parts()).max(1) } else { self.parts() }
    }
}

/// Neighbouring tasks of one block that are still to do.
pub struct Span<T> {
    pub block: Arc<Block<T>>,
    pub range: Range<TaskId>,
    /// Whether the block has been prepared, and the range narrowed to this shard's piece.
    pub is_ready: bool,
}

impl<T> Span<T> {
    /// How many tasks its first batch takes, given the `usual` number; `None` until the span is ready.
    pub fn batch_length(&self, usual: usize) -> Option<usize> {
        let Self { block, range, is_ready: true } = self else { return None };
        // A graph that comes by itself is often hard, whatever came before it.
        Some(if block.graphs() == 1 { 1 } else { usual.min(block.task(range.end) - block.task(range.start)) })
    }

    /// Shortens the span to so many `tasks`, and gives the rest.
    pub fn split_off(&mut self, tasks: usize) -> Option<Self> {
        let middle = self.block.id(self.block.task(self.range.start) + tasks);
        let range = middle..self.range.end;
        self.range.end = middle;
        (!range.is_empty()).then(|| Self { block: Arc::clone(&self.block), range, is_ready: true })
    }
}

/// The last unit that a range of tasks reaches into.
pub fn last_unit(end: TaskId) -> u64 {
    if end.1 == 0 { end.0.saturating_sub(1) } else { end.0 }
}

/// What came of neighbouring tasks that finished, or of one that did not.
pub struct Segment<T> {
    pub range: Range<TaskId>,
    pub finished: bool,
    /// The graphs whose first task is here.
    pub graphs: u64,
    /// The digest of the last unit.
    pub input: u64,
    pub page: Page<T>,
}
