//! Does tasks in batches that take a few milliseconds each.
//!
//! Fast tasks share a page, a message and a reading of the clock. A slow task must not hold up its neighbours, so a
//! batch has only a short slice of time; a task that overruns it is dropped, and comes round again in a batch of its own.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use matcher_core::Budget;
use matcher_graph::Graph;
use matcher_output::Rows;

use super::block::{Block, Segment, Span, TaskId, last_unit};
use super::{Message, Sender, send};
use crate::source::Graphs;
use crate::sweep::Setback;
use crate::{Error, Options, Page, Slot, Sweep, Task};

const SLICE: Duration = Duration::from_millis(50);
/// Searches too short to look at the clock would never notice the end of a slice, so we look after this many tasks.
const TASKS_BETWEEN_LOOKS: usize = 64;
/// Shared among the parts of a graph that start after its time has run out, so that the easy ones still finish.
const GRACE: Duration = Duration::from_millis(600);

pub struct Batch<Tag> {
    pub span: Span<Tag>,
    pub bytes_per_task: usize,
}

pub struct BatchResult<Tag, T> {
    pub start: TaskId,
    pub done: Option<Segment<T>>,
    /// What is left for another batch.
    pub rest: Option<Span<Tag>>,
    pub failure: Option<(TaskId, Error)>,
    /// How many tasks finished, and in what time if any was tried.
    pub tasks: usize,
    pub elapsed: Option<Duration>,
}

/// What every batch needs.
pub struct Worker<'a, S: Sweep> {
    pub sweep: &'a S,
    pub options: &'a Options,
    pub budget: Budget,
    pub blank: Rows,
    pub sender: Sender<S::Tag, S::Tally>,
}

impl<S: Sweep> Worker<'_, S> {
    pub fn run(&self, Batch { span, bytes_per_task }: Batch<S::Tag>) -> BatchResult<S::Tag, S::Tally> {
        let (start, is_stopped) = (span.range.start, || self.options.stop.load(Ordering::Relaxed));
        if is_stopped() || !span.is_ready {
            let rest = if is_stopped() { Some(span) } else { self.prepare(span) };
            return BatchResult { start, done: None, rest, failure: None, tasks: 0, elapsed: None };
        }
        let (block, mut end) = (&span.block, span.range.end);
        let tasks = block.task(start)..block.task(end);
        let (is_alone, began) = (tasks.len() == 1, Instant::now());
        let budget = if is_alone { self.own_budget(block, start, began) } else { self.slice() };
        let mut page = Page::new(self.blank.blank(bytes_per_task * tasks.len()));
        let (mut reached, setback) = self.run_tasks(block, tasks.clone(), &budget, &mut page);
        // A batch that was set back counts as one of no tasks, which makes the next ones single.
        let counted = if setback.is_some() { 0 } else { reached - tasks.start };

        let (mut finished, mut failure) = (true, None);
        match setback.map(|setback| *setback) {
            Some(Setback { failure: Some(message), .. }) => {
                end = block.id(reached);
                failure = Some((end, Error::Input(message)));
            }
            Some(setback) if is_alone && !is_stopped() => (page, finished, reached) = (setback.page, false, tasks.end),
            _ => {}
        }
        let middle = block.id(reached);
        let done = (reached > tasks.start).then(|| Segment {
            range: start..middle,
            finished,
            graphs: (reached.div_ceil(block.parts()).min(block.graphs()) - tasks.start.div_ceil(block.parts())) as u64,
            input: block.digest(last_unit(middle)),
            page,
        });
        let rest = (middle < end).then(|| Span { block: Arc::clone(block), range: middle..end, is_ready: true });
        BatchResult { start, done, rest, failure, tasks: counted, elapsed: Some(began.elapsed()) }
    }

    /// Makes the span's tasks countable, and narrows it to this shard's piece.
    fn prepare(&self, Span { block, mut range, .. }: Span<S::Tag>) -> Option<Span<S::Tag>> {
        let unit = range.start.0;
        block.prepare(self.sweep.parts(&block.chunk.tag));
        if let Some(shard) = self.options.shard.filter(|shard| block.has_members() && shard.cuts(unit)) {
            // One shard answers for a unit with no graphs, so that a merge can tell it from one that is missing.
            let piece = shard.piece(unit, block.graphs().max(1));
            let id = |graph| block.id(graph * block.parts());
            range = range.start.max(id(piece.start))..range.end.min(id(piece.end));
        }
        (!range.is_empty()).then_some(Span { block, range, is_ready: true })
    }

    /// Runs tasks until one is set back or the budget is spent, and gives the first that did not finish.
    fn run_tasks(
        &self,
        block: &Block<S::Tag>,
        tasks: Range<usize>,
        budget: &Budget,
        page: &mut Page<S::Tally>,
    ) -> (usize, Option<Box<Setback<S::Tally>>>) {
        let (parts, tag) = (block.parts(), &block.chunk.tag);
        let (mut index, mut part) = (tasks.start / parts, tasks.start % parts);
        let (mut decoded, mut setback) = (Graph::default(), None);
        for (count, task) in tasks.clone().enumerate() {
            if count % TASKS_BETWEEN_LOOKS == TASKS_BETWEEN_LOOKS - 1 && budget.is_spent() {
                return (task, None);
            }
            let slot = Slot { shared: page, setback: &mut setback };
            match &block.chunk.graphs {
                Graphs::Members(members) => {
                    let Some(graph) = members.get(index) else { break };
                    self.sweep.work(Task { tag, graph, part, budget, record: None }, slot);
                }
                Graphs::Records { input, records } => {
                    let record = &records[index];
                    match if part == 0 || count == 0 { record.decode_into(&mut decoded) } else { Ok(()) } {
                        Ok(()) => {
                            self.sweep.work(Task { tag, graph: &decoded, part, budget, record: Some(record) }, slot)
                        }
                        Err(cause) => slot.fail(Error::input(input, cause).to_string()),
                    }
                }
            }
            if setback.is_some() {
                return (task, setback);
            }
            (index, part) = if part + 1 == parts { (index + 1, 0) } else { (index, part + 1) };
        }
        (tasks.end, None)
    }

    fn slice(&self) -> Budget {
        self.budget.clone().with_timeout(self.options.timeout.map_or(SLICE, |timeout| timeout.min(SLICE)))
    }

    /// The budget of a task that has a batch to itself: what is left of its graph's time.
    fn own_budget(&self, block: &Block<S::Tag>, task: TaskId, now: Instant) -> Budget {
        let (mut budget, parts) = (self.budget.clone(), block.parts());
        if self.options.reports_bounds {
            let sender = self.sender.clone();
            budget = budget.with_observer(move |bounds| send(&sender, || Message::Bounds(task, bounds)));
        }
        let Some(timeout) = self.options.timeout else { return budget };
        let graph = block.task(task) / parts;
        let began = *block.starts.lock().expect("no panic while locked").entry(graph).or_insert(now);
        let grace = timeout.min(GRACE / parts as u32);
        budget.with_timeout(timeout.saturating_sub(now.saturating_duration_since(began)).max(grace))
    }
}
