//! What waits, what runs and what is done. Only the calling thread touches it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use matcher_core::{Bounds, Reservation};

use super::Message;
use super::batch::{Batch, BatchResult};
use super::block::{Segment, Span, TaskId};
use crate::store::End;
use crate::{Error, Progress};

const BATCH_TIME: Duration = Duration::from_millis(4);
/// While one graph is slow, the others may run this far ahead of it, if the memory allows.
const BACKLOG_BYTES: usize = 64 << 20;
/// What a segment counts for in the backlog, beside its rows.
const SEGMENT_BYTES: usize = 4 << 10;

pub struct Schedule<Tag, T> {
    waiting: BTreeMap<TaskId, Span<Tag>>,
    running: BTreeMap<TaskId, Running>,
    done: BTreeMap<TaskId, Segment<T>>,
    /// The bytes of `done`.
    backlog: usize,
    memory: Reservation,
    /// The spans that were asked for and have yet to come.
    requested: usize,
    end: Option<End>,
    /// The earliest failure. Nothing from there on is handed on.
    failure: Option<(TaskId, Error)>,
    /// How many tasks should take [`BATCH_TIME`], and the bytes of each one's rows.
    batch_tasks: usize,
    bytes_per_task: usize,
    graphs: u64,
}

struct Running {
    is_alone: bool,
    began: Instant,
    bounds: Option<Bounds>,
}

impl<Tag, T> Schedule<Tag, T> {
    /// A schedule that starts with so many `graphs` done.
    pub fn new(graphs: u64, memory: Reservation) -> Self {
        let (waiting, running, done, end, failure) = Default::default();
        let (backlog, requested, bytes_per_task) = (0, 0, 0);
        Self {
            waiting,
            running,
            done,
            backlog,
            memory,
            requested,
            end,
            failure,
            batch_tasks: 1,
            bytes_per_task,
            graphs,
        }
    }

    pub fn in_flight(&self) -> usize {
        self.running.len()
    }

    /// The earliest batch, if it should go now. Each of the `threads` may have one in hand and one queued.
    pub fn next_batch(&mut self, threads: usize) -> Option<Batch<Tag>> {
        let first = self.waiting.first_entry().filter(|_| self.running.len() < 2 * threads)?;
        let tasks = first.get().batch_length(self.batch_tasks);
        // A task that is alone may never end, so it must not queue ahead of what an earlier batch may hand back.
        let is_alone = tasks == Some(1);
        if is_alone && self.running.len() >= threads && self.running.values().any(|running| !running.is_alone) {
            return None;
        }
        let mut span = first.remove();
        self.wait(tasks.and_then(|tasks| span.split_off(tasks)));
        self.running.insert(span.range.start, Running { is_alone, began: Instant::now(), bounds: None });
        Some(Batch { span, bytes_per_task: self.bytes_per_task })
    }

    /// Has `request` ask for more spans once there is room for several, which saves switches between threads.
    pub fn ask_for_input(&mut self, threads: usize, request: impl FnOnce(usize) -> usize) {
        let has_room = self.memory.resize(self.backlog).is_ok() && self.backlog <= BACKLOG_BYTES;
        let in_hand = self.waiting.len() + self.requested;
        if has_room && in_hand <= 2 * threads && self.end.is_none() && self.failure.is_none() {
            self.requested += request(4 * threads + 4 - in_hand);
        }
    }

    pub fn receive(&mut self, message: Message<Tag, T>) {
        match message {
            Message::Read(span) => {
                self.requested -= 1;
                self.wait(Some(span));
            }
            Message::InputEnded(end) => self.end = Some(end),
            Message::InputFailed(at, error) => self.fail(at, error),
            Message::Bounds(start, bounds) => {
                self.running.entry(start).and_modify(|running| running.bounds = Some(bounds));
            }
            Message::Worked(result) => {
                let BatchResult { start, done, rest, failure, tasks, elapsed } = *result;
                self.running.remove(&start);
                if let Some(elapsed) = elapsed {
                    let in_time = (tasks as f64 * BATCH_TIME.div_duration_f64(elapsed)) as usize;
                    self.batch_tasks = in_time.min(self.batch_tasks.max(4 * tasks)).max(1);
                }
                if let Some(segment) = done.filter(|_| self.allows(start)) {
                    let bytes = segment.page.rows.bytes().len();
                    self.bytes_per_task = (bytes + bytes / 16).div_ceil(tasks.max(1));
                    self.graphs += segment.graphs;
                    self.backlog += weight(&segment);
                    self.done.insert(start, segment);
                }
                self.wait(rest);
                failure.into_iter().for_each(|(at, error)| self.fail(at, error));
            }
        }
    }

    /// The next result in order, if every task before it is done.
    pub fn next_segment(&mut self) -> Option<Segment<T>> {
        let frontier = self.frontier();
        let segment = self.done.first_entry().filter(|first| frontier.is_none_or(|task| *first.key() < task))?.remove();
        self.backlog -= weight(&segment);
        Some(segment)
    }

    /// How the sweep ended, once it has.
    pub fn outcome(&mut self) -> Option<Result<End, Error>> {
        if self.frontier().is_some() {
            return None;
        }
        self.failure.take().map(|(_, error)| Err(error)).or(self.end.map(Ok))
    }

    pub fn progress(&self, total: Option<u64>) -> Progress {
        let searches = self.running.values().filter_map(|running| Some((running.bounds?, running.began.elapsed())));
        Progress { graphs: self.graphs, total, slowest: searches.max_by_key(|&(_, elapsed)| elapsed) }
    }

    /// The results that were done ahead of their turn.
    pub fn leftovers(self) -> impl Iterator<Item = Segment<T>> {
        self.done.into_values()
    }

    fn wait(&mut self, span: Option<Span<Tag>>) {
        if let Some(span) = span.filter(|span| self.allows(span.range.start)) {
            self.waiting.insert(span.range.start, span);
        }
    }

    fn fail(&mut self, at: TaskId, error: Error) {
        if self.allows(at) {
            self.waiting.split_off(&at);
            self.done.split_off(&at);
            self.failure = Some((at, error));
        }
    }

    fn allows(&self, task: TaskId) -> bool {
        self.failure.as_ref().is_none_or(|&(at, _)| task < at)
    }

    /// The earliest task that is still to be done. Spans are read in order, so any that are yet to come are later.
    fn frontier(&self) -> Option<TaskId> {
        let first = self.waiting.keys().next().into_iter().chain(self.running.keys().next()).min().copied();
        first.filter(|&first| self.allows(first))
    }
}

fn weight<T>(segment: &Segment<T>) -> usize {
    SEGMENT_BYTES + segment.page.rows.weight()
}
