//! `matcher generate`: the members of a family.

use anyhow::Result;
use matcher_families::{Family, FamilyList};
use matcher_output::Format;
use matcher_sweep::{Options, Shards};
use matcher_workbench::generate::Generate;
use matcher_workbench::graphs::Graphs;

use crate::options::SweepArgs;
use crate::{Exit, sweep};

/// What shards and journals call this command.
pub const NAME: &str = Generate::COMMAND;

#[derive(clap::Args)]
#[command(after_help = families(), mut_arg("format", |arg| arg.help("How to write the graphs [default: graph6]")))]
pub struct Args {
    /// Families with a size or range, such as grid:4x5, tree:3..15 or 'cycle:3..9 x path:2'
    #[arg(value_name = "NAME:SIZE", required = true)]
    family: Vec<FamilyList>,
    /// With forest-d, forest-e or forest-f: the disconnected members too
    #[arg(long)]
    forests: bool,
    #[command(flatten)]
    sweep: SweepArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut options = args.sweep.options(&[])?;
    let graphs_only = *options.format.get_or_insert(Format::Graph6) == Format::Graph6;
    let graphs = Graphs::family(FamilyList::join(&args.family).expect("a family is required"), args.forests)?;
    sweep::run(&Generate { provenance: graphs.provenance(), graphs_only }, graphs.source_with(drop), &options)?;
    Ok(Exit::Success)
}

pub fn merge(shards: Shards, options: &Options) -> Result<Exit> {
    sweep::merge(&shards.question::<Generate>()?, shards, options)?;
    Ok(Exit::Success)
}

fn families() -> String {
    let line = |family: &Family| format!("\n  {:19} {}", family.name(), family.description());
    Family::ALL.iter().map(line).fold("Families:".to_owned(), |text, line| text + &line)
}
