//! `matcher solve`: values, filters and counts over a sweep of graphs.

mod answer;
mod counts;
mod job;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use matcher_explore::Condition;
use matcher_sweep::{Format, Options, Output, Shards};

use answer::Extra;
use counts::Key;
use job::{Settings, Solve};

use crate::exit::say;
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::SweepArgs;
use crate::{Exit, certificate};

/// What shards and journals call this command.
pub const NAME: &str = "matcher solve";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    /// Extra columns
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', ignore_case = true, help_heading = "Results")]
    with: Vec<Extra>,
    /// Keep only what passes, such as 'stripe_max < ceil(packing / 2)'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true, help_heading = "Results")]
    condition: Option<Condition>,
    /// Print counts instead of rows, such as by order,value
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', conflicts_with = "with", help_heading = "Results")]
    count_by: Vec<Key>,
    /// For one graph and one game: write strategies that prove the value, for `matcher check`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shard", "resume"], help_heading = "Results")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    sweep: SweepArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let options = args.sweep.options(&args.graphs.files)?;
    let graphs_only = options.format == Some(Format::Graph6);
    ensure!(
        !graphs_only || (args.with.is_empty() && args.count_by.is_empty()),
        "--format graph6 prints just graphs, so it cannot go with --with or --count-by"
    );
    let settings = Settings {
        members: args.graphs.members(),
        games: args.games.games()?.iter().map(ToString::to_string).collect(),
        with: args.with.iter().copied().unique().collect(),
        condition: args.condition.as_ref().map(ToString::to_string),
        count_by: args.count_by.iter().map(|key| key.name().to_owned()).unique().collect(),
        graphs_only,
    };
    let solve = Solve::new(settings, options.timeout.is_some())?;
    match &args.certificate {
        Some(path) => certify(&args, path, &solve, options),
        None => Ok(matcher_sweep::run(&solve, args.graphs.source()?, &options)?.report(&solve, options.shard)),
    }
}

/// Writes the row of the one graph and game, and then their certificate.
fn certify(args: &Args, path: &Path, solve: &Solve, mut options: Options) -> Result<Exit> {
    let (game, input) = (args.games.one().context("--certificate")?, args.graphs.one().context("--certificate")?);
    let file = Output::create(path, options.force, &options.inputs)?;
    let (graph, budget) = (input.graph.clone(), args.sweep.budget.budget().with_stop_flag(options.stop.clone()));
    options.inputs.push(path.to_owned());
    let exit = matcher_sweep::run(solve, input.into_source(), &options)?.report(solve, None);
    if exit == Exit::Success && certificate::write(&graph, &game, &budget, file)?.is_ok() {
        return Ok(Exit::Success);
    }
    say(format_args!("{}: not written, since the certificate is unfinished", path.display()));
    Ok(Exit::Unfinished)
}

pub fn merge(shards: Shards, options: &Options) -> Result<Exit> {
    let solve = Solve::new(shards.question()?, shards.has_column("lower"))?;
    Ok(shards.merge(&solve, options)?.report(&solve, None))
}
