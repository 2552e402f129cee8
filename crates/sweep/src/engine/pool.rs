//! A rayon pool whose threads start only when there is work for them, since most runs are over in a moment.
//! [`threads::pool`] starts them all at once, which on a large machine takes longer than a small graph does.

use std::io;

use matcher_core::threads;
use rayon::{ScopeFifo, ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// The threads of one pool.
pub struct Threads {
    unstarted: Vec<ThreadBuilder>,
    started: usize,
}

impl Threads {
    /// A pool of at most `count` threads. Each sweep has its own: a global one would not survive a fork.
    pub fn pool(count: usize) -> io::Result<(ThreadPool, Self)> {
        let mut unstarted = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
            unstarted.push(thread);
            Ok(())
        });
        let pool = builder.build().map_err(io::Error::other)?;
        Ok((pool, Self { unstarted, started: 0 }))
    }

    /// How many jobs can run at once.
    pub fn capacity(&self) -> usize {
        (self.started + self.unstarted.len()).max(1)
    }

    /// Has `count` threads running if it can. One that cannot start means fewer from then on.
    pub fn start(&mut self, count: usize) {
        while let Some(thread) = self.unstarted.pop_if(|_| self.started < count) {
            match threads::spawn(|| thread.run()) {
                Ok(_) => self.started += 1,
                Err(_) => self.unstarted.clear(),
            }
        }
    }

    /// Gives `job` to the pool, or does it here if no thread has started.
    pub fn run<'scope>(&self, scope: &ScopeFifo<'scope>, job: impl FnOnce() + Send + 'scope) {
        if self.started == 0 { job() } else { scope.spawn_fifo(|_| job()) }
    }
}
