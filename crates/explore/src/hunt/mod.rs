//! Seeded local search for the graphs of one order on which a quantity is least or greatest.
//!
//! A hunt is a sequence of independent walks. Each has its own seed and a fixed length, and their records are merged
//! in that sequence, so the threads change only the time that it takes.

mod moves;
mod walk;

use std::sync::mpsc::sync_channel;
use std::time::Duration;

use matcher_core::{Budget, Game};
use matcher_graph::Graph;

use crate::{Condition, EvalError, Number, Quantity};

/// What to look for, and for how long.
#[derive(Clone)]
pub struct Hunt {
    /// The order of every graph tried.
    pub order: usize,
    /// A graph of that order for every walk to start from, in place of a random one.
    pub start: Option<Graph>,
    /// The quantity to improve.
    pub objective: Quantity,
    /// Whether greater is better.
    pub maximise: bool,
    /// What a graph must satisfy.
    pub condition: Option<Condition>,
    /// The game that `value` and `packing` refer to.
    pub game: Game,
    /// Fixes every random choice.
    pub seed: u64,
    /// How many graphs to try in all. A longer hunt starts with the records of a shorter one.
    pub evaluations: u64,
    /// How many graphs one walk tries; see [`Hunt::default_walk`].
    pub walk: u64,
    /// The time after which a graph is passed over. A hunt that passes over any may not repeat exactly.
    pub timeout: Option<Duration>,
}

/// A graph that is better than every one before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The graph.
    pub graph: Graph,
    /// The objective on it.
    pub objective: Number,
    /// Its place among the graphs tried, counted from 1.
    pub evaluation: u64,
}

/// Counts of the graphs tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All of them.
    pub tried: u64,
    /// Those that met the condition and on which the objective is defined.
    pub eligible: u64,
    /// Those on which an expression divided by zero.
    pub divided_by_zero: u64,
    /// Those that ran out of time.
    pub unfinished: u64,
}

/// What a hunt has to tell as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// A new record.
    Record(Record),
    /// A walk has ended, with these counts for the whole hunt so far.
    Progress(Tally),
}

/// How far a thread may run ahead of the merged output, in messages.
const LEAD: usize = 256;

impl Hunt {
    /// A length of walk that lets it try each pair of vertices a few times. Many short walks beat a few long ones.
    pub fn default_walk(order: usize) -> u64 {
        4 * (order * order).max(1) as u64
    }

    /// Runs the hunt, and passes its news to `listen` in an order that does not depend on `threads`.
    ///
    /// # Panics
    /// If `walk` or `threads` is 0, or the order is over [`matcher_graph::MAX_ORDER`].
    pub fn run<E: From<EvalError>>(
        &self,
        threads: usize,
        budget: &Budget,
        mut listen: impl FnMut(News) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let walks = self.evaluations.div_ceil(self.walk);
        std::thread::scope(|scope| {
            let spawn = |first| {
                let (sender, receiver) = sync_channel(LEAD);
                scope.spawn(move || {
                    (first..walks).step_by(threads).try_for_each(|index| {
                        let tally = self.walk(index, budget, |record| sender.send(Ok(News::Record(record))).is_ok());
                        sender.send(tally.map(News::Progress)).map_err(drop)
                    })
                });
                receiver
            };
            let receivers: Vec<_> = (0..walks.min(threads as u64)).map(spawn).collect();
            let (mut best, mut total) = (None, Tally::default());
            for (_, receiver) in (0..walks).zip(receivers.iter().cycle()) {
                for news in receiver {
                    match news? {
                        News::Record(record) if best.is_none_or(|best| self.cost(record.objective) < best) => {
                            best = Some(self.cost(record.objective));
                            listen(News::Record(record))?;
                        }
                        News::Record(_) => {}
                        News::Progress(tally) => {
                            total.add(tally);
                            listen(News::Progress(total))?;
                            break;
                        }
                    }
                }
            }
            Ok(total)
        })
    }

    /// The objective with the sign that makes less better.
    fn cost(&self, objective: Number) -> Number {
        if self.maximise { -objective } else { objective }
    }
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.eligible += other.eligible;
        self.divided_by_zero += other.divided_by_zero;
        self.unfinished += other.unfinished;
    }
}
