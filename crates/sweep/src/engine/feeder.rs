//! Reads the source, and queues the tasks that belong to this shard and that no earlier run has finished.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{Block, Position, Span, last_unit};
use super::queue::Queue;
use crate::source::Graphs;
use crate::store::{End, Past};
use crate::{Chunk, Error, Shard};

pub struct Feeder<Tag> {
    shard: Shard,
    /// `None` if the sweep is not being stored.
    past: Option<Past>,
    read: End,
    /// Spans whose input has yet to be checked against the earlier run's.
    held: VecDeque<Span<Tag>>,
}

impl<Tag> Feeder<Tag> {
    pub fn new(shard: Shard, past: Option<Past>) -> Self {
        Self { shard, past, read: End::default(), held: VecDeque::new() }
    }

    pub fn run<T>(mut self, chunks: impl Iterator<Item = Result<Chunk<Tag>, Error>>, queue: &Queue<Tag, T>) {
        for chunk in chunks {
            if let Err(error) = chunk.and_then(|chunk| self.place(chunk)) {
                return queue.fail(Position(self.read.units, 0), error);
            }
            let checked = self.past.as_ref().map_or(u64::MAX, Past::units_checked);
            while let Some(span) = self.held.pop_front_if(|span| last_unit(span.range.end) < checked) {
                if !queue.feed(span) {
                    return;
                }
            }
        }
        match self.past.map_or(Ok(()), |past| past.check_end(self.read)) {
            Ok(()) => queue.end_input(self.read),
            Err(error) => queue.fail(Position::default(), error),
        }
    }

    fn place(&mut self, chunk: Chunk<Tag>) -> Result<(), Error> {
        let digests = if self.past.is_some() { self.digest(&chunk.graphs) } else { Vec::new() };
        let block = Arc::new(Block::new(chunk, self.read.units, digests));
        let units = block.units();
        self.read.units = units.end;
        if let Some(past) = &mut self.past {
            past.check(units.end, |unit| block.digest(unit))?;
        }
        let shard = if block.has_members() && self.shard.cuts(units.start) { Shard::WHOLE } else { self.shard };
        let span = |range| Span { block: Arc::clone(&block), range, is_ready: false };
        for Range { start, end } in shard.stripes(units) {
            let stripe = Position(start, 0)..Position(end, 0);
            match &mut self.past {
                Some(past) => self.held.extend(past.undone(stripe).into_iter().map(span)),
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
