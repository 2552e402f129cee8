//! The state that the feeder, the workers and the writer share. They lock it once a batch, not once a graph.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::block::{Position, Segment, Span};
use crate::Error;
use crate::store::End;

/// While one graph is slow, the others may run this far ahead of it.
const BACKLOG_BYTES: usize = 64 << 20;
/// What a segment counts for in the backlog, beside its rows.
const SEGMENT_BYTES: usize = 4 << 10;

pub struct Queue<Tag, T> {
    state: Mutex<State<Tag, T>>,
    threads: usize,
    for_feeder: Condvar,
    for_workers: Condvar,
    for_writer: Condvar,
}

struct State<Tag, T> {
    waiting: BTreeMap<Position, Span<Tag>>,
    running: BTreeSet<Position>,
    done: BTreeMap<Position, Segment<T>>,
    backlog: usize,
    workers: usize,
    idle: usize,
    end: Option<End>,
    /// The earliest failure. Nothing from there on is written.
    failure: Option<(Position, Error)>,
    closed: bool,
}

/// What the writer is to do next.
pub struct News<T> {
    pub segments: Vec<Segment<T>>,
    pub needs_worker: bool,
    pub outcome: Option<Result<End, Error>>,
}

impl<Tag, T> Queue<Tag, T> {
    /// A queue whose first worker is being started.
    pub fn new(threads: usize) -> Arc<Self> {
        let state = Mutex::new(State {
            waiting: BTreeMap::new(),
            running: BTreeSet::new(),
            done: BTreeMap::new(),
            backlog: 0,
            workers: 1,
            idle: 1,
            end: None,
            failure: None,
            closed: false,
        });
        let [for_feeder, for_workers, for_writer] = Default::default();
        Arc::new(Self { state, threads, for_feeder, for_workers, for_writer })
    }

    /// Adds the next span of the input once there is room. False if no more are wanted.
    pub fn feed(&self, span: Span<Tag>) -> bool {
        let is_full = |state: &mut State<Tag, T>| {
            state.wants_input() && (state.waiting.len() >= 4 * self.threads + 4 || state.backlog > BACKLOG_BYTES)
        };
        let mut state = self.for_feeder.wait_while(self.lock(), is_full).unwrap_or_else(PoisonError::into_inner);
        self.offer(&mut state, span);
        state.wants_input()
    }

    pub fn end_input(&self, end: End) {
        self.lock().end = Some(end);
        self.for_writer.notify_one();
    }

    /// Waits for the earliest span, and takes what `carve` leaves of it; `None` once the queue is closed.
    pub fn take(&self, carve: impl FnOnce(&mut Span<Tag>) -> Option<Span<Tag>>) -> Option<Span<Tag>> {
        let is_empty = |state: &mut State<Tag, T>| !state.closed && state.waiting.is_empty();
        let mut state = self.for_workers.wait_while(self.lock(), is_empty).unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return None;
        }
        let (start, mut span) = state.waiting.pop_first()?;
        state.running.insert(start);
        state.idle -= 1;
        match carve(&mut span) {
            Some(rest) => self.offer(&mut state, rest),
            // Waking the feeder for several spans at once saves switches between threads.
            None if state.waiting.len() <= 2 * self.threads => self.for_feeder.notify_one(),
            None => {}
        }
        Some(span)
    }

    /// Reports on the span taken at `start`: what is done, and what is left for anyone to do.
    pub fn hand_in(&self, start: Position, done: Option<Segment<T>>, rest: Option<Span<Tag>>) {
        let mut state = self.lock();
        state.running.remove(&start);
        state.idle += 1;
        if let Some(segment) = done {
            state.backlog += weight(&segment);
            state.done.insert(segment.range.start, segment);
        }
        if let Some(rest) = rest {
            self.offer(&mut state, rest);
        }
        let has_news = state.has_news();
        drop(state);
        if has_news {
            self.for_writer.notify_one();
        }
    }

    pub fn fail(&self, at: Position, error: Error) {
        let mut state = self.lock();
        if state.allows(at) {
            state.waiting.split_off(&at);
            state.failure = Some((at, error));
        }
        self.for_writer.notify_one();
    }

    /// Waits at most `patience` for something to do.
    pub fn news(&self, patience: Duration) -> News<T> {
        let is_quiet = |state: &mut State<Tag, T>| !state.has_news() && !self.needs_worker(state);
        let waited = self.for_writer.wait_timeout_while(self.lock(), patience, is_quiet);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let was_full = state.backlog > BACKLOG_BYTES;
        let mut segments = Vec::new();
        while state.has_segment() {
            segments.extend(state.done.pop_first().map(|(_, segment)| segment));
        }
        state.backlog -= segments.iter().map(weight).sum::<usize>();
        if was_full {
            self.for_feeder.notify_one();
        }
        let needs_worker = self.needs_worker(&state);
        state.workers += usize::from(needs_worker);
        state.idle += usize::from(needs_worker);
        let outcome = state.is_over().then(|| match state.failure.take() {
            Some((at, error)) => {
                state.failure = Some((at, Error::Interrupted));
                Err(error)
            }
            None => Ok(state.end.expect("a sweep is over only at its end or a failure")),
        });
        News { segments, needs_worker, outcome }
    }

    /// Sends the feeder and the workers home.
    pub fn close(&self) {
        self.lock().closed = true;
        self.for_workers.notify_all();
        self.for_feeder.notify_one();
    }

    /// The segments that were done ahead of their turn.
    pub fn leftovers(&self) -> Vec<Segment<T>> {
        let mut state = self.lock();
        std::mem::take(&mut state.done).into_values().filter(|segment| state.allows(segment.range.start)).collect()
    }

    fn offer(&self, state: &mut State<Tag, T>, span: Span<Tag>) {
        if state.allows(span.range.start) {
            state.waiting.insert(span.range.start, span);
            if state.idle > 0 {
                self.for_workers.notify_one();
            }
            if self.needs_worker(state) {
                self.for_writer.notify_one();
            }
        }
    }

    fn needs_worker(&self, state: &State<Tag, T>) -> bool {
        state.workers < self.threads && state.waiting.len() > state.idle
    }

    fn lock(&self) -> MutexGuard<'_, State<Tag, T>> {
        // After a panic the others still need to find their way out.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Tag, T> State<Tag, T> {
    fn wants_input(&self) -> bool {
        !self.closed && self.failure.is_none()
    }

    fn allows(&self, position: Position) -> bool {
        self.failure.as_ref().is_none_or(|&(at, _)| position < at)
    }

    /// The earliest task that is still to be done. Spans are fed in order, so any that are yet to come are later.
    fn frontier(&self) -> Option<Position> {
        let first = self.waiting.keys().next().into_iter().chain(self.running.first()).min().copied();
        first.filter(|&first| self.allows(first))
    }

    fn has_segment(&self) -> bool {
        let is_due = |&start: &Position| self.allows(start) && self.frontier().is_none_or(|frontier| start < frontier);
        self.done.keys().next().is_some_and(is_due)
    }

    fn is_over(&self) -> bool {
        (self.end.is_some() || self.failure.is_some()) && self.frontier().is_none()
    }

    fn has_news(&self) -> bool {
        self.has_segment() || self.is_over()
    }
}

fn weight<T>(segment: &Segment<T>) -> usize {
    SEGMENT_BYTES + segment.page.rows.bytes.capacity()
}

/// Ends the sweep if its thread panics, which would otherwise leave the writer waiting for ever.
pub struct Watch<'a, Tag, T>(pub &'a Queue<Tag, T>);

impl<Tag, T> Drop for Watch<'_, Tag, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.fail(Position::default(), Error::Input("a thread of the sweep panicked".into()));
            self.0.close();
        }
    }
}
