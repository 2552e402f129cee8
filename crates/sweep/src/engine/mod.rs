//! Runs a sweep. The calling thread keeps the schedule, sends batches to a rayon pool, and puts in order what comes
//! back on one channel. The source is read on another thread, since it may block.

mod batch;
mod block;
mod feeder;
mod pool;
mod schedule;

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use matcher_core::{Bounds, Budget};
use matcher_output::Rows;

use batch::{BatchResult, Worker};
use block::Span;
pub use block::{Segment, TaskId, last_unit};
use feeder::{Feeder, Spans};
use pool::Threads;
use schedule::Schedule;

use crate::store::{EarlierRuns, End};
use crate::{Error, Options, Progress, Shard, Source, Sweep};

/// How often the caller hears of progress.
const TICK: Duration = Duration::from_millis(100);

/// What the engine hands on.
pub enum Step<T> {
    Done(Segment<T>),
    Tick(Progress),
}

/// What other threads tell the calling one.
enum Message<Tag, T> {
    Read(Span<Tag>),
    InputEnded(End),
    InputFailed(TaskId, Error),
    /// The bounds so far in the batch that starts here.
    Bounds(TaskId, Bounds),
    Worked(Box<BatchResult<Tag, T>>),
}

/// It carries panics too, which would otherwise leave the calling thread waiting for ever.
type Sender<Tag, T> = mpsc::Sender<thread::Result<Message<Tag, T>>>;

/// Does every task that `earlier` runs left, with rows like `blank`, and hands the results to `take` in order. After an
/// interruption, those that were done ahead of their turn follow.
pub fn drive<S: Sweep>(
    sweep: &S,
    source: Source<S::Tag>,
    options: &Options,
    blank: Rows,
    earlier: Option<EarlierRuns>,
    mut take: impl FnMut(Step<S::Tally>) -> Result<(), Error>,
) -> Result<End, Error> {
    let budget = Budget::new(options.threads, options.memory).with_stop_flag(Arc::clone(&options.stop));
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let total = source.total.map(|total| total.div_ceil(shard.count.into()));
    let mut schedule = Schedule::new(earlier.as_ref().map_or(0, |earlier| earlier.graphs), budget.reservation());
    let (pool, mut threads) = Threads::pool(budget.threads())?;
    threads.start(1);
    let (sender, messages) = mpsc::channel();
    let mut feeder = Feeder::start(Spans::new(source, shard, earlier), sender.clone());
    let worker = &Worker { sweep, options, budget, blank, sender };

    let (mut last_tick, is_stopped) = (Instant::now(), || options.stop.load(Ordering::Relaxed));
    let outcome = pool.in_place_scope_fifo(|scope| {
        let mut stopper = Stopper(Some(&options.stop));
        loop {
            while !is_stopped()
                && let Some(batch) = schedule.next_batch(threads.capacity())
            {
                // Counting the tasks of records is not worth a trip to another thread.
                if !batch.span.is_ready && !batch.span.block.has_members() {
                    schedule.receive(Message::Worked(worker.run(batch).into()));
                    continue;
                }
                threads.start(schedule.in_flight());
                threads.run(scope, move || send(&worker.sender, || Message::Worked(worker.run(batch).into())));
            }
            schedule.ask_for_input(threads.capacity(), |count| feeder.request(count));
            while let Some(segment) = schedule.next_segment() {
                take(Step::Done(segment))?;
            }
            // Ctrl-C also ends whatever feeds our pipe, so the end of the input then proves nothing.
            if is_stopped() {
                return Err(Error::Interrupted);
            } else if let Some(outcome) = schedule.outcome() {
                return outcome.inspect(|_| stopper.0 = None);
            } else if last_tick.elapsed() >= TICK {
                take(Step::Tick(schedule.progress(total)))?;
                last_tick = Instant::now();
            }
            if let Ok(message) = messages.recv_timeout(TICK.saturating_sub(last_tick.elapsed())) {
                schedule.receive(message.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
        }
    });
    if matches!(outcome, Err(Error::Interrupted)) {
        messages.try_iter().flatten().for_each(|message| schedule.receive(message));
        schedule.leftovers().try_for_each(|segment| take(Step::Done(segment)))?;
    }
    outcome
}

fn send<Tag, T>(sender: &Sender<Tag, T>, message: impl FnOnce() -> Message<Tag, T>) {
    // The receiver has gone only if the sweep is over.
    let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(message)));
}

/// Stops the batches in flight when the sweep fails or panics, since the scope waits for them.
struct Stopper<'a>(Option<&'a AtomicBool>);

impl Drop for Stopper<'_> {
    fn drop(&mut self) {
        self.0.inspect(|stop| stop.store(true, Ordering::Relaxed));
    }
}
