//! Threads with stacks that suit the search, and how many of them the process can afford.
//!
//! A thread maps far more memory than it uses: its stack, and with glibc an arena for its allocations. That matters only
//! under a limit on address space, such as `ulimit -v`. Stacks then get a quarter of it, and arenas an eighth.

use std::cell::Cell;
use std::thread::{Builder, JoinHandle, Scope, ScopedJoinHandle};
use std::{io, panic, thread};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::limits::{self, ADDRESS_SPACE};

thread_local! {
    /// The size of this thread's stack, if it was started here.
    static STACK: Cell<usize> = const { Cell::new(0) };
}

/// The cores that the process may use, and no more than `SLURM_CPUS_PER_TASK`.
pub fn available() -> usize {
    limits::cores()
}

/// How many of `wanted` threads there is room for: at least one. Each may have a helper beside it.
pub fn affordable(wanted: usize) -> usize {
    if wanted <= 1 {
        1
    } else {
        ADDRESS_SPACE.map_or(wanted, |space| (space / 4 / (2 * stack_bytes())).clamp(1, wanted))
    }
}

/// A stack that is enough for any search. The larger size allows for builds without optimisation.
pub fn stack_bytes() -> usize {
    if ADDRESS_SPACE.is_some() { 16 << 20 } else { 64 << 20 }
}

/// Starts a thread with a stack of [`stack_bytes`]. If it cannot start, carry on with fewer.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    let (builder, work) = prepare(stack_bytes(), work)?;
    builder.spawn(work).map_err(refusal)
}

/// [`spawn`] for a thread that borrows.
pub fn spawn_scoped<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    let (builder, work) = prepare(stack_bytes(), work)?;
    builder.spawn_scoped(scope, work).map_err(refusal)
}

/// A rayon pool of its own, with `wanted` such threads, or fewer if they cannot all start.
pub fn pool(wanted: usize) -> io::Result<ThreadPool> {
    let (wanted, mut started) = (affordable(wanted), Vec::new());
    let start = |thread: ThreadBuilder| spawn(|| thread.run()).map(|handle| started.push(handle));
    match ThreadPoolBuilder::new().num_threads(wanted).spawn_handler(start).build() {
        Err(_) if !started.is_empty() => {
            // Their stacks are free only once they have ended.
            let fewer = started.into_iter().filter_map(|handle| handle.join().ok()).count() / 2;
            pool(fewer)
        }
        built => built.map_err(io::Error::other),
    }
}

/// Runs `work` on a stack of at least `bytes`: this thread's if it is known to be that large, or else a new one's.
pub fn on_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    if STACK.get() >= bytes {
        return Ok(work());
    }
    let (builder, work) = prepare(bytes, work)?;
    thread::scope(|scope| {
        let thread = builder.spawn_scoped(scope, work).map_err(refusal)?;
        Ok(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

fn prepare<T>(bytes: usize, work: impl FnOnce() -> T) -> io::Result<(Builder, impl FnOnce() -> T)> {
    /// A stack must leave this much for small allocations, since one that fails aborts the process.
    const HEADROOM: usize = 12 << 20;
    if ADDRESS_SPACE.and_then(|_| limits::unmapped()).is_some_and(|space| space.saturating_sub(bytes) < HEADROOM) {
        return Err(refusal(io::ErrorKind::OutOfMemory.into()));
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(space) = *ADDRESS_SPACE {
        const ARENA_BYTES: usize = 64 << 20;
        let arenas = (1 + space / 8 / ARENA_BYTES).try_into().unwrap_or(libc::c_int::MAX);
        // SAFETY: this only caps the number of arenas, and takes the allocator's lock to do so.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
    let marked = move || {
        STACK.set(bytes);
        work()
    };
    Ok((Builder::new().stack_size(bytes), marked))
}

fn refusal(cause: io::Error) -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, format!("too little memory, or too many threads, to start one: {cause}"))
}

#[test]
fn work_moves_to_another_thread_only_for_a_larger_stack() {
    let here = || thread::current().id();
    let (outer, same, larger) =
        on_stack(1 << 20, || (here(), on_stack(1 << 20, here).unwrap(), on_stack(2 << 20, here).unwrap())).unwrap();
    assert!(outer != here() && same == outer && larger != outer);
    assert!(on_stack(usize::MAX / 4, here).is_err());
}
