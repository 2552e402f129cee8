//! `matcher solve`: values, filters, counts and extremes over a sweep of graphs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use matcher_explore::{Condition, Quantity};
use matcher_output::{Format, Output};
use matcher_prover::ProveError;
use matcher_sweep::{Options, Shard, Shards};
use matcher_workbench::certificate::{self, Directory};
use matcher_workbench::graphs::Graphs;
use matcher_workbench::solve::{Extra, Extreme, Key, OptionalColumns, Settings, Solve, Summary};

use crate::exit::say;
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::SweepArgs;
use crate::{Exit, sweep};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    sweep: SweepArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
#[command(group = clap::ArgGroup::new("extreme").conflicts_with_all(["with", "count_by", "certificate"]))]
struct ResultArgs {
    /// Extra columns: name, openings, line, moves, edge-deltas, vertex-deltas, any variable such as packing, perfect or
    /// girth, or an expression under a heading, as in ratio=value/packing
    #[arg(long, value_name = "COLUMNS", value_parser = Extra::parse_list, allow_hyphen_values = true)]
    with: Vec<std::vec::Vec<Extra>>,
    /// Keep only what passes, such as 'stripe_max < ceil(packing / 2)'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<Condition>,
    /// Print counts instead of rows, such as by order,value
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', conflicts_with = "with")]
    count_by: Vec<Key>,
    /// Print the least value of an expression instead of rows, with the graphs that attain it
    #[arg(long, alias = "minimize", value_name = "EXPR", group = "extreme", allow_hyphen_values = true)]
    minimise: Option<Quantity>,
    /// The same for the greatest value
    #[arg(long, alias = "maximize", value_name = "EXPR", group = "extreme", allow_hyphen_values = true)]
    maximise: Option<Quantity>,
    /// Find that extreme for each value of these columns, such as order
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', requires = "extreme")]
    by: Vec<Key>,
    /// List at most this many of the graphs that attain each extreme
    #[arg(long, value_name = "N", default_value_t = 10, requires = "extreme")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    examples: u32,
    /// Write strategies that prove each value, for `matcher check`: to a FILE for one graph and one game, or else to a
    /// directory
    #[arg(long, value_name = "FILE|DIR")]
    certificate: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (options, graphs) = (args.sweep.options(&args.graphs.files)?, args.graphs.graphs()?);
    let optional = OptionalColumns { bounds: options.timeout.is_some(), arrays: options.format() == Format::Json };
    let mut solve = Solve::new(args.settings(&graphs, options.format() == Format::Graph6)?, optional)?;
    if let Some(path) = &args.results.certificate {
        if !args.is_directory(path, &graphs) {
            return certify(&args, &graphs, path, &solve, options);
        }
        let Settings { graphs_only, count_by, .. } = solve.settings();
        ensure!(!graphs_only && count_by.is_empty(), "a directory of certificates needs rows, to name its files");
        solve = solve.certified_in(Directory::create(path.clone(), options.force)?);
    }
    Ok(report(&sweep::run(&solve, graphs.source(), &options)?, &solve, options.shard))
}

pub fn merge(shards: Shards, options: &Options) -> Result<Exit> {
    let solve = Solve::of_shards(&shards, options.format())?;
    Ok(report(&sweep::merge(&solve, shards, options)?, &solve, None))
}

impl Args {
    fn settings(&self, graphs: &Graphs, graphs_only: bool) -> Result<Settings> {
        let ResultArgs { with, condition, count_by, minimise, maximise, by, examples, .. } = &self.results;
        ensure!(
            !graphs_only || (with.is_empty() && count_by.is_empty()),
            "--format graph6 prints just graphs, so it cannot go with --with or --count-by"
        );
        let extreme = |quantity: &Quantity| Extreme {
            of: quantity.to_string(),
            greatest: maximise.is_some(),
            examples: *examples as usize,
        };
        Ok(Settings {
            graphs: graphs.provenance(),
            games: self.games.games()?.iter().map(ToString::to_string).collect(),
            with: with.iter().flatten().map(Extra::to_string).unique().collect(),
            condition: condition.as_ref().map(ToString::to_string),
            count_by: count_by.iter().chain(by).map(|key| key.name().to_owned()).unique().collect(),
            graphs_only,
            extreme: minimise.as_ref().or(maximise.as_ref()).map(extreme),
            certificates: false,
        })
    }

    /// Whether `--certificate` names a directory: one that exists, ends in a slash, or must be one and has no extension.
    fn is_directory(&self, path: &Path, graphs: &Graphs) -> bool {
        let is_one_graph = graphs.families().is_none() || graphs.one().is_ok();
        let is_many = (!is_one_graph || self.games.one().is_err()) && path.extension().is_none() && path != "-";
        is_many || path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
    }
}

/// Writes the row of the one graph and game, and then their certificate.
fn certify(args: &Args, graphs: &Graphs, path: &Path, solve: &Solve, mut options: Options) -> Result<Exit> {
    let context = "--certificate FILE (for more, name a directory, as in certificates/)";
    ensure!(options.shard.is_none() && !options.resume, "{context}: it cannot go with --shard or --resume");
    let (game, input) = (args.games.one().context(context)?, graphs.one().context(context)?);
    let output = Output::create(path, options.force, &options.inputs)?;
    let (graph, budget) = (input.graph.clone(), args.sweep.budget.budget().with_stop_flag(options.stop.clone()));
    // The certificate states the value, and a row before it would spoil it.
    let wants_row = !output.is_stdout() || !options.writes_to_stdout();
    options.inputs.push(path.to_owned());
    if !wants_row || report(&sweep::run(solve, input.source_with(|name| name), &options)?, solve, None) == Exit::Success
    {
        match certificate::file(&graph, &game, &budget) {
            Err(ProveError::Unfinished) => {}
            file => return Ok(output.write_whole(file?).map(|()| Exit::Success)?),
        }
    }
    say(format_args!("{}: not written, since the certificate is unfinished", path.display()));
    Ok(Exit::Unfinished)
}

fn report(summary: &Summary, solve: &Solve, shard: Option<Shard>) -> Exit {
    summary.line(solve.settings(), shard).into_iter().for_each(say);
    if summary.is_finished() { Exit::Success } else { Exit::Unfinished }
}
