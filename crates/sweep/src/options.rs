//! How a sweep is run.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::{Format, Shard};

/// How a sweep is run. The default is one thread, with no limits, on standard output.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format asked for, if any; see [`Options::format`].
    pub format: Option<Format>,
    /// The output file, or `None` for standard output.
    pub output: Option<PathBuf>,
    /// Whether the output file may be replaced.
    pub force: bool,
    /// The input files, to which nothing may be written.
    pub inputs: Vec<PathBuf>,
    /// The most threads that work on graphs; 0 counts as 1.
    pub threads: usize,
    /// The time that one graph may take.
    pub timeout: Option<Duration>,
    /// The bytes that search tables may take, or `None` for a share of what the process may use.
    pub memory: Option<usize>,
    /// The share of the graphs to work on, or `None` for all of them.
    pub shard: Option<Shard>,
    /// Whether to carry on from what the output file holds.
    pub resume: bool,
    /// Set this to end the sweep early and in good order. The sweep sets it too, when it fails.
    pub stop: Arc<AtomicBool>,
}

impl Options {
    /// The format asked for, or else a table on a terminal and CSV elsewhere.
    pub fn format(&self) -> Format {
        self.format.unwrap_or(if self.writes_to_terminal() { Format::Table } else { Format::Csv })
    }

    pub(crate) fn writes_to_terminal(&self) -> bool {
        self.output.as_deref().is_none_or(|path| path == "-") && io::stdout().is_terminal()
    }

    /// The output, if it is or will be an ordinary file.
    pub(crate) fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-" && (path.is_file() || !path.exists()))
    }
}
