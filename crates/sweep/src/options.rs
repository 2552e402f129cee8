//! How a sweep is run.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use matcher_output::{Column, Format, Output, Printer};

use crate::Shard;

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
    /// The command line, which a LaTeX table records.
    pub command: String,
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
    /// Whether [`Progress`](crate::Progress) has the bounds of the slowest search, which cost a little to find.
    pub reports_bounds: bool,
    /// Set this to end the sweep early and in good order. The sweep sets it too, when it fails.
    pub stop: Arc<AtomicBool>,
}

impl Options {
    /// The format asked for, or else the one that [suits](Format::suiting) the output.
    pub fn format(&self) -> Format {
        self.format.unwrap_or_else(|| Format::suiting(self.output.as_deref()))
    }

    /// A printer of `columns` on the output, with no journal.
    pub fn printer(&self, columns: Vec<Column>) -> io::Result<Printer> {
        let output = Output::open(self.output.as_deref(), self.force, &self.inputs)?;
        Ok(Printer::new(output, self.format(), columns).made_by(&self.command))
    }

    /// Whether the rows go to standard output.
    pub fn writes_to_stdout(&self) -> bool {
        self.output.as_deref().is_none_or(|path| path == "-")
    }

    /// The output, if it is or will be an ordinary file.
    pub(crate) fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-" && (path.is_file() || !path.exists()))
    }
}
