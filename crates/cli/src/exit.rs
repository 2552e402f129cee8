//! How a run ends.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use itertools::Itertools;
use matcher_output::shell_word;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, register};

/// The outcome of a command that ran. The greater of two outranks the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Exit code 0.
    Success,
    /// Exit code 3: something ran out of time.
    Unfinished,
    /// Exit code 1: a counterexample, or a rejected certificate.
    Refuted,
}

/// Bad usage or input.
const ERROR: u8 = 2;
/// What a shell reports for a process that a closed pipe ended.
const CLOSED_PIPE: u8 = 141;

/// Parses `args`, of which the first names the program, runs `command` on them, and turns the outcome into a message
/// and an exit code.
pub fn main<A: clap::Parser>(
    args: impl IntoIterator<Item = OsString>,
    command: impl FnOnce(A) -> anyhow::Result<Exit>,
) -> u8 {
    let args: Vec<_> = args.into_iter().collect();
    let program = args.first().and_then(|path| Path::new(path).file_stem()).unwrap_or_default().display().to_string();
    let words = args.iter().skip(1).map(|word| shell_word(&word.to_string_lossy()));
    COMMAND_LINE.get_or_init(|| [program].into_iter().chain(words).join(" "));
    let outcome = command(A::parse_from(args));
    if let Some(&(signal, _)) = CAUGHT.get() {
        let _ = outcome.as_ref().map_err(report);
        // Dying of the signal tells a shell to stop its script as well.
        let _ = emulate_default_handler(signal);
    }
    match outcome {
        Ok(Exit::Success) => 0,
        Ok(Exit::Refuted) => 1,
        Ok(Exit::Unfinished) => 3,
        Err(error) if is_closed_pipe(&error) => CLOSED_PIPE,
        Err(error) => {
            report(&error);
            ERROR
        }
    }
}

static COMMAND_LINE: OnceLock<String> = OnceLock::new();

/// The command that is running, as it would be typed again.
pub(crate) fn command_line() -> &'static str {
    COMMAND_LINE.get().map_or("", String::as_str)
}

/// The first signal, and when it came.
static CAUGHT: OnceLock<(i32, Instant)> = OnceLock::new();

/// A flag that Ctrl-C and SIGTERM set instead of ending the process. A second signal does end it, unless it follows
/// within a second: `timeout` and batch systems send theirs twice.
pub(crate) fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let (stop, seen) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        let (stop, seen) = (Arc::clone(&stop), Arc::clone(&seen));
        let handler = move || {
            if !seen.swap(true, Ordering::SeqCst) {
                let _ = CAUGHT.set((signal, Instant::now()));
                stop.store(true, Ordering::SeqCst);
            } else if CAUGHT.get().is_some_and(|(_, first)| first.elapsed() > Duration::from_secs(1)) {
                let _ = emulate_default_handler(signal);
            }
        };
        // SAFETY: the handler only reads the clock and uses atomics; `seen` keeps `set` from ever having to wait.
        unsafe { register(signal, handler) }?;
    }
    Ok(stop)
}

/// Writes a line on standard error, which may be closed.
pub(crate) fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn report(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(matcher_sweep::Error::Interrupted) => say("interrupted: the output is incomplete"),
        _ => say(format_args!("error: {error:#}")),
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref() {
        Some(matcher_sweep::Error::Io(error)) => Some(error.kind()),
        _ => cause.downcast_ref().map(io::Error::kind),
    };
    error.chain().any(|cause| kind(cause) == Some(ErrorKind::BrokenPipe))
}
