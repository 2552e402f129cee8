//! How a run ends.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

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

/// Parses the command line, runs `command` on it, and turns the outcome into a message and an exit code.
pub fn main<A: clap::Parser>(command: impl FnOnce(A) -> anyhow::Result<Exit>) -> ExitCode {
    ExitCode::from(match command(A::parse()) {
        Ok(Exit::Success) => 0,
        Ok(Exit::Refuted) => 1,
        Ok(Exit::Unfinished) => 3,
        Err(error) if is_closed_pipe(&error) => CLOSED_PIPE,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ERROR
        }
    })
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|io| io.kind() == ErrorKind::BrokenPipe)
}
