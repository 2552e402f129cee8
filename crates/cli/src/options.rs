//! The flags that commands share.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use matcher_core::Budget;
use matcher_output::{Column, Format, Output, Printer};
use matcher_sweep::{Options, Shard};

use crate::exit::{catch_signals, command_line};

/// How a sweep is run.
#[derive(clap::Args, Clone, Debug)]
pub struct SweepArgs {
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    pub(crate) budget: BudgetArgs,
    /// Do only share R of K, with R from 0; `matcher merge` joins the shares
    #[arg(long, value_name = "R/K", help_heading = "Long sweeps")]
    shard: Option<Shard>,
    /// Carry on from where the output file stops, and retry what ran out of time
    #[arg(long, requires = "output", help_heading = "Long sweeps")]
    resume: bool,
}

impl SweepArgs {
    /// The options of a sweep that reads the files `inputs`. From now on Ctrl-C ends the sweep, not the process.
    pub fn options(&self, inputs: &[PathBuf]) -> io::Result<Options> {
        self.budget.limit(Options { shard: self.shard, resume: self.resume, ..self.rows.options() }, inputs)
    }
}

/// How rows are written, and where.
#[derive(clap::Args, Clone, Debug)]
pub struct RowArgs {
    /// How to write the rows [default: table on a terminal, latex in a .tex file, csv elsewhere]
    #[arg(long, value_parser = format_parser(), ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

impl RowArgs {
    /// The format asked for, or else the one that suits the output.
    pub fn format(&self) -> Format {
        self.options().format()
    }

    /// A printer on the output, which may be none of `inputs`.
    pub fn printer(&self, columns: Vec<Column>, inputs: &[PathBuf]) -> io::Result<Printer> {
        Options { inputs: inputs.to_vec(), ..self.options() }.printer(columns)
    }

    /// Options that say only this.
    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            output: self.output.output.clone(),
            force: self.output.force,
            command: command_line().to_owned(),
            ..Options::default()
        }
    }
}

/// Where output goes.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long)]
    pub force: bool,
}

impl OutputArgs {
    /// Opens the output, which may be none of `inputs`.
    pub fn open(&self, inputs: &[PathBuf]) -> io::Result<Output> {
        Output::open(self.output.as_deref(), self.force, inputs)
    }
}

/// What searches may use.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub struct BudgetArgs {
    /// Threads to use [default: every core available, up to SLURM_CPUS_PER_TASK]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Give up on a graph after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Cap on memory, such as 500M or 8G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<usize>,
}

impl BudgetArgs {
    /// The number of threads to use.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(matcher_core::threads::available, usize::from)
    }

    /// `options` under these limits, for a sweep that reads the files `inputs`. From now on Ctrl-C ends the sweep, not
    /// the process.
    pub fn limit(&self, options: Options, inputs: &[PathBuf]) -> io::Result<Options> {
        Ok(Options {
            inputs: inputs.to_vec(),
            threads: self.threads(),
            timeout: self.timeout,
            memory: self.memory,
            reports_bounds: io::stderr().is_terminal(),
            stop: catch_signals()?,
            ..options
        })
    }

    /// A budget whose time-out, if any, starts now.
    pub fn budget(&self) -> Budget {
        self.timeout.into_iter().fold(Budget::new(self.threads(), self.memory), Budget::with_timeout)
    }
}

/// The parser for a `--format` flag, which lists the formats in help and completions.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| name.parse())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("give a number of seconds above 0, such as 60 or 0.5")
}

/// Bytes, with K, M, G and T as powers of 1,024, as Slurm has them.
fn parse_size(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let bytes = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as usize).ok_or("give a size such as 500M or 8G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_type_them() {
        for (text, bytes) in [("4096", 4096), ("64k", 64 << 10), ("500MB", 500 << 20), ("1.5 GiB", 3 << 29)] {
            assert_eq!(parse_size(text), Ok(bytes));
        }
        for text in ["", "0", "-1G", "G", "8 gigs", "nan", "1e3"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
