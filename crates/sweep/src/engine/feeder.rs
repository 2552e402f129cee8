//! Reads the source, and finds the tasks that belong to this shard and that no earlier run has finished.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, mpsc};
use std::thread;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{Block, Span, TaskId, last_unit};
use super::{Message, Sender, send};
use crate::source::Graphs;
use crate::store::{EarlierRuns, End};
use crate::{Chunk, Error, Shard, Source};

/// Sends spans on request.
pub enum Feeder<Tag, T> {
    /// It is never joined: it may be waiting for input that we no longer want.
    Thread(mpsc::Sender<usize>),
    /// No thread would start, so the calling one reads.
    Here(Box<Spans<Tag>>, Sender<Tag, T>),
}

impl<Tag: Send + Sync + 'static, T: Send + 'static> Feeder<Tag, T> {
    pub fn start(spans: Spans<Tag>, sender: Sender<Tag, T>) -> Self {
        let ((requests, counts), (handover, handed)) = (mpsc::channel(), mpsc::channel::<(Spans<Tag>, _)>());
        let feed = move || {
            let Ok((mut spans, sender)) = handed.recv() else { return };
            for _ in counts.iter().flat_map(|count| 0..count) {
                if !spans.send_next(&sender) {
                    break;
                }
            }
        };
        if thread::Builder::new().spawn(feed).is_err() {
            return Self::Here(Box::new(spans), sender);
        }
        let _ = handover.send((spans, sender));
        Self::Thread(requests)
    }

    /// Asks for up to `count` more spans, and says how many.
    pub fn request(&mut self, count: usize) -> usize {
        match self {
            Self::Thread(requests) => requests.send(count).map_or(0, |()| count),
            Self::Here(spans, sender) => spans.send_next(sender).into(),
        }
    }
}

/// The tasks still to do, in order.
pub struct Spans<Tag> {
    source: Source<Tag>,
    shard: Shard,
    /// `None` if the sweep is not being stored.
    earlier: Option<EarlierRuns>,
    read: End,
    /// Spans whose input may have yet to be checked against the earlier runs'.
    held: VecDeque<Span<Tag>>,
    has_ended: bool,
}

impl<Tag> Spans<Tag> {
    pub fn new(source: Source<Tag>, shard: Shard, earlier: Option<EarlierRuns>) -> Self {
        Self { source, shard, earlier, read: End::default(), held: VecDeque::new(), has_ended: false }
    }

    /// Sends the next span, or else how the input ended. True if it was a span.
    fn send_next<T>(&mut self, sender: &Sender<Tag, T>) -> bool {
        if !std::mem::replace(&mut self.has_ended, true) {
            send(sender, || {
                let message = self.next();
                self.has_ended = !matches!(message, Message::Read(_));
                message
            });
        }
        !self.has_ended
    }

    fn next<T>(&mut self) -> Message<Tag, T> {
        loop {
            let checked = self.earlier.as_ref().map_or(u64::MAX, EarlierRuns::units_checked);
            if let Some(span) = self.held.pop_front_if(|span| last_unit(span.range.end) < checked) {
                return Message::Read(span);
            }
            let Some(chunk) = self.source.chunks.next() else {
                return match self.earlier.as_ref().map_or(Ok(()), EarlierRuns::check_end) {
                    Ok(()) => Message::InputEnded(self.read),
                    Err(error) => Message::InputFailed(TaskId::default(), error),
                };
            };
            if let Err(error) = chunk.and_then(|chunk| self.place(chunk)) {
                return Message::InputFailed(TaskId(self.read.units, 0), error);
            }
        }
    }

    fn place(&mut self, chunk: Chunk<Tag>) -> Result<(), Error> {
        let digests = if self.earlier.is_some() { self.digest(&chunk.graphs) } else { Vec::new() };
        let block = Arc::new(Block::new(chunk, self.read.units, digests));
        let units = block.units();
        self.read.units = units.end;
        if let Some(earlier) = &mut self.earlier {
            earlier.check(units.end, |unit| block.digest(unit))?;
        }
        let shard = if block.has_members() && self.shard.cuts(units.start) { Shard::WHOLE } else { self.shard };
        let span = |range| Span { block: Arc::clone(&block), range, is_ready: false };
        for Range { start, end } in shard.stripes(units) {
            let stripe = TaskId(start, 0)..TaskId(end, 0);
            match &mut self.earlier {
                Some(earlier) => self.held.extend(earlier.undone(stripe).into_iter().map(span)),
                None => self.held.push_back(span(stripe)),
            }
        }
        Ok(())
    }

    fn digest(&mut self, graphs: &Graphs) -> Vec<u64> {
        // The question fixes a family's members, so they add nothing.
        let Graphs::Records { records, .. } = graphs else { return vec![self.read.input] };
        let digests = records.iter().map(|record| {
            self.read.input = xxh3_64_with_seed(&record.bytes(), self.read.input);
            self.read.input
        });
        digests.collect()
    }
}
