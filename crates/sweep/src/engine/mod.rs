//! Runs a sweep: one thread feeds the queue, workers empty it, and the caller's thread writes their results in order.

mod block;
mod feeder;
mod progress;
mod queue;
mod worker;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use matcher_core::Budget;

pub use block::{Position, Segment, last_unit};
use feeder::Feeder;
use progress::Progress;
use queue::{Queue, Watch};
use worker::Crew;

use crate::store::{End, Ledger};
use crate::{Error, Options, Rows, Shard, Source, Sweep};

/// How often the writer looks up when there is nothing to write.
const TICK: Duration = Duration::from_millis(100);
/// The search recurses deeply on the largest graphs.
const STACK_BYTES: usize = 16 << 20;

/// Does `sweep` to every graph of `source`, writes its rows in the source's order, and gives its tally.
pub fn run<S: Sweep>(sweep: &S, source: Source<S::Tag>, options: &Options) -> Result<S::Tally, Error> {
    let (mut ledger, past) = Ledger::open(sweep, options)?;
    let (threads, shard) = (options.threads.max(1), options.shard.unwrap_or(Shard::WHOLE));
    let total = source.total.map(|total| total.div_ceil(shard.count.into()));
    let progress = Progress::new(past.as_ref().map_or(0, |past| past.graphs), total);

    let queue = Queue::new(threads);
    let fed = Arc::clone(&queue);
    // It is never joined: it may be waiting for input that we no longer want.
    thread::Builder::new().spawn(move || {
        let _watch = Watch(&fed);
        Feeder::new(shard, past).run(source.chunks, &fed);
    })?;

    let budget = Budget::new(threads, options.memory).with_stop_flag(Arc::clone(&options.stop));
    let rows = Rows::new(options.format(), &sweep.columns());
    let crew = Crew { sweep, options, queue: &queue, progress: &progress, budget, rows };
    let outcome = thread::scope(|scope| {
        let _watch = Watch(&queue);
        let outcome = write_in_order(&crew, &mut ledger, scope);
        if outcome.is_err() {
            options.stop.store(true, Ordering::Relaxed);
        }
        queue.close();
        outcome
    });
    drop(crew);
    drop(progress);
    if matches!(outcome, Err(Error::Interrupted)) {
        queue.leftovers().into_iter().try_for_each(|segment| ledger.accept(segment))?;
    }
    ledger.close(outcome)
}

fn write_in_order<'scope, S: Sweep>(
    crew: &'scope Crew<S>,
    ledger: &mut Ledger<S>,
    scope: &'scope thread::Scope<'scope, '_>,
) -> Result<End, Error> {
    let hire = || thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || crew.work());
    hire()?;
    let (mut last_tick, to_terminal) = (Instant::now(), crew.options.writes_to_terminal());
    loop {
        let news = crew.queue.news(TICK);
        if news.needs_worker {
            hire()?;
        }
        let is_tick = last_tick.elapsed() >= TICK;
        let is_visible = to_terminal || news.segments.iter().any(|segment| !segment.page.notes.is_empty());
        let write = || {
            news.segments.into_iter().try_for_each(|segment| ledger.accept(segment))?;
            if is_tick { ledger.tick() } else { Ok(()) }
        };
        if is_visible { crew.progress.suspend(write) } else { write() }?;
        // Ctrl-C also ends whatever feeds our pipe, so the end of the input then proves nothing.
        if crew.options.stop.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        } else if let Some(outcome) = news.outcome {
            return outcome;
        } else if is_tick {
            crew.progress.draw();
            last_tick = Instant::now();
        }
    }
}
