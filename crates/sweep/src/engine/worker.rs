//! Does tasks in batches that take a few milliseconds each.
//!
//! Fast tasks share a page, a lock and a reading of the clock. A slow task must not hold up its neighbours, so a batch
//! has only a short slice of time; a task that overruns it is dropped, and comes round again in a batch of its own.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use matcher_core::Budget;
use matcher_graph::Graph;

use super::block::{Block, Segment, Span, last_unit};
use super::progress::Progress;
use super::queue::{Queue, Watch};
use crate::source::Graphs;
use crate::sweep::Setback;
use crate::{Error, Options, Page, Rows, Slot, Sweep, Task};

const BATCH_TIME: Duration = Duration::from_millis(4);
const SLICE: Duration = Duration::from_millis(50);
/// Searches too short to look at the clock would never notice the end of a slice, so we look after this many tasks.
const TASKS_BETWEEN_LOOKS: usize = 64;
/// Shared among the parts of a graph that start after its time has run out, so that the easy ones still finish.
const GRACE: Duration = Duration::from_millis(600);

/// What all the workers share.
pub struct Crew<'a, S: Sweep> {
    pub sweep: &'a S,
    pub options: &'a Options,
    pub queue: &'a Queue<S::Tag, S::Tally>,
    pub progress: &'a Progress,
    pub budget: Budget,
    pub rows: Rows,
}

/// What one worker has learnt about the tasks.
struct Pace {
    tasks: usize,
    bytes_per_task: usize,
}

impl<S: Sweep> Crew<'_, S> {
    /// The life of one worker.
    pub fn work(&self) {
        let _watch = Watch(self.queue);
        let mut pace = Pace { tasks: 1, bytes_per_task: 0 };
        while let Some(span) = self.queue.take(|span| carve(span, pace.tasks)) {
            if self.options.stop.load(Ordering::Relaxed) {
                return;
            } else if span.is_ready {
                self.run_batch(span, &mut pace);
            } else {
                self.prepare(span);
            }
        }
    }

    fn prepare(&self, Span { block, mut range, .. }: Span<S::Tag>) {
        let (start, unit) = (range.start, range.start.0);
        block.prepare(self.sweep.parts(&block.chunk.tag));
        if let Some(shard) = self.options.shard.filter(|shard| block.has_members() && shard.cuts(unit)) {
            let piece = shard.piece(unit, block.graphs());
            let position = |graph| block.position(graph * block.parts());
            range = range.start.max(position(piece.start))..range.end.min(position(piece.end));
        }
        self.queue.hand_in(start, None, (!range.is_empty()).then_some(Span { block, range, is_ready: true }));
    }

    fn run_batch(&self, span: Span<S::Tag>, pace: &mut Pace) {
        let Span { block, range, .. } = &span;
        let tasks = block.task(range.start)..block.task(range.end);
        let (is_alone, began) = (tasks.len() == 1, Instant::now());
        let budget = if is_alone { self.own_budget(block, tasks.start, began) } else { self.slice() };
        let mut page = Page::new(self.rows.blank(pace.bytes_per_task * tasks.len()));
        let (mut reached, setback) = self.run_tasks(block, tasks.clone(), &budget, &mut page);
        pace.learn(reached - tasks.start, began.elapsed(), page.rows.bytes.len());

        let (mut finished, mut end) = (true, range.end);
        match setback.map(|setback| *setback) {
            Some(Setback { failure: Some(message), .. }) => {
                end = block.position(reached);
                self.queue.fail(end, Error::Input(message));
            }
            Some(setback) if is_alone && !self.options.stop.load(Ordering::Relaxed) => {
                (page, finished, reached) = (setback.page, false, tasks.end);
            }
            Some(_) => pace.tasks = 1,
            None => {}
        }
        let middle = block.position(reached);
        let done = (reached > tasks.start).then(|| Segment {
            range: range.start..middle,
            finished,
            graphs: (reached.div_ceil(block.parts()).min(block.graphs()) - tasks.start.div_ceil(block.parts())) as u64,
            input: block.digest(last_unit(middle)),
            page,
        });
        self.progress.advance(done.as_ref().map_or(0, |segment| segment.graphs));
        let rest = (middle < end).then(|| Span { block: Arc::clone(block), range: middle..end, is_ready: true });
        self.queue.hand_in(range.start, done, rest);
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
    fn own_budget(&self, block: &Block<S::Tag>, task: usize, now: Instant) -> Budget {
        let (budget, parts) = (self.progress.observe(self.budget.clone(), now), block.parts());
        let Some(timeout) = self.options.timeout else { return budget };
        let began = *block.starts.lock().expect("no panic while locked").entry(task / parts).or_insert(now);
        let grace = timeout.min(GRACE / parts as u32);
        budget.with_timeout(timeout.saturating_sub(now.saturating_duration_since(began)).max(grace))
    }
}

impl Pace {
    fn learn(&mut self, tasks: usize, elapsed: Duration, bytes: usize) {
        let in_time = (tasks as f64 * BATCH_TIME.div_duration_f64(elapsed)) as usize;
        self.tasks = in_time.min(self.tasks.max(4 * tasks)).max(1);
        self.bytes_per_task = (bytes + bytes / 16).div_ceil(tasks.max(1));
    }
}

/// Shortens `span` to one batch, and gives the rest.
fn carve<Tag>(span: &mut Span<Tag>, batch: usize) -> Option<Span<Tag>> {
    let Span { block, range, is_ready: true } = span else { return None };
    // A graph that comes by itself is often hard, whatever came before it.
    let task = block.task(range.start) + if block.graphs() == 1 { 1 } else { batch };
    (task < block.task(range.end)).then(|| {
        let middle = block.position(task);
        Span { block: Arc::clone(block), range: middle..std::mem::replace(&mut range.end, middle), is_ready: true }
    })
}
