//! Seeded local search for the graphs of one order on which a quantity is least or greatest.
//!
//! A hunt is a sequence of independent walks. Each has its own seed and a fixed length, and their records are merged
//! in that sequence, so the threads change only the time that it takes.

mod moves;
mod walk;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::time::Duration;
use std::{fmt, io};

use matcher_core::{Budget, Game, threads};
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
pub struct Trials {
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
    Progress(Trials),
}

/// Why a hunt ended early.
#[derive(Debug, thiserror::Error)]
pub enum HuntError {
    /// An expression has no answer on some graph.
    #[error(transparent)]
    Expression(#[from] EvalError),
    /// The budget's stop flag was set, or its deadline passed.
    #[error("the hunt was stopped")]
    Stopped,
    /// No thread could start, or the listener failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// How many walks may be under way or waiting to be merged, for each thread.
const LEAD: usize = 64;

impl Hunt {
    /// A length of walk that lets it try each pair of vertices a few times. Many short walks beat a few long ones.
    pub fn default_walk(order: usize) -> u64 {
        4 * (order * order).max(1) as u64
    }

    /// Runs the hunt, and passes its news to `listen` in an order that does not depend on the budget's threads.
    ///
    /// # Panics
    /// If `walk` is 0, or the order is over [`matcher_graph::MAX_ORDER`].
    pub fn run(&self, budget: &Budget, listen: impl FnMut(News) -> io::Result<()>) -> Result<Trials, HuntError> {
        let walks = self.evaluations.div_ceil(self.walk);
        let pool = threads::pool(walks.min(budget.threads() as u64) as usize)?;
        let abandoned = &AtomicBool::new(false);
        pool.in_place_scope_fifo(|scope| {
            let mut unstarted = (0..walks).map(|index| {
                let (sender, receiver) = channel();
                scope.spawn_fifo(move |_| {
                    let trials =
                        self.walk(index, budget, abandoned, |record| _ = sender.send(Ok(News::Record(record))));
                    _ = sender.send(trials.map(News::Progress));
                });
                receiver
            });
            let mut started: VecDeque<_> = unstarted.by_ref().take(LEAD * pool.current_num_threads()).collect();
            let in_order = std::iter::from_fn(|| {
                started.extend(unstarted.next());
                started.pop_front()
            });
            self.merge(in_order.flatten(), listen).inspect_err(|_| abandoned.store(true, Ordering::Relaxed))
        })
    }

    /// Turns the walks' own records and counts into those of the hunt.
    fn merge(
        &self,
        walks: impl Iterator<Item = Result<News, HuntError>>,
        mut listen: impl FnMut(News) -> io::Result<()>,
    ) -> Result<Trials, HuntError> {
        let (mut best, mut total) = (None, Trials::default());
        for news in walks {
            match news? {
                News::Record(record) if best.is_none_or(|best| self.cost(record.objective) < best) => {
                    best = Some(self.cost(record.objective));
                    listen(News::Record(record))?;
                }
                News::Record(_) => {}
                News::Progress(trials) => {
                    total.add(trials);
                    listen(News::Progress(total))?;
                }
            }
        }
        Ok(total)
    }

    /// The objective with the sign that makes less better.
    fn cost(&self, objective: Number) -> Number {
        if self.maximise { -objective } else { objective }
    }
}

impl Trials {
    fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.eligible += other.eligible;
        self.divided_by_zero += other.divided_by_zero;
        self.unfinished += other.unfinished;
    }
}

impl fmt::Display for Trials {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} graphs tried, {} eligible", self.tried, self.eligible)?;
        let rare = [(self.divided_by_zero, "divided by zero"), (self.unfinished, "unfinished")];
        rare.iter().filter(|(count, _)| *count > 0).try_for_each(|(count, what)| write!(f, ", {count} {what}"))
    }
}
