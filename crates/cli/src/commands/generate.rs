//! `matcher generate`: the members of a family.

use anyhow::Result;
use matcher_families::{Family, FamilyList};
use matcher_sweep::{Column, Format, Options, Question, Shards, Slot, Sweep, Task};
use serde::{Deserialize, Serialize};

use crate::Exit;
use crate::graphs::{Members, generate, select};
use crate::options::SweepArgs;

/// What shards and journals call this command.
pub const NAME: &str = "matcher generate";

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

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Generate {
    #[serde(flatten)]
    members: Members,
    graphs_only: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut options = args.sweep.options(&[])?;
    let graphs_only = *options.format.get_or_insert(Format::Graph6) == Format::Graph6;
    let list = FamilyList::join(&args.family).expect("a family is required");
    let job = Generate { members: Members::new(&list, args.forests), graphs_only };
    matcher_sweep::run(&job, generate(&select(list, args.forests)?), &options)?;
    Ok(Exit::Success)
}

pub fn merge(shards: Shards, options: &Options) -> Result<Exit> {
    let job: Generate = shards.question()?;
    shards.merge(&job, options)?;
    Ok(Exit::Success)
}

impl Sweep for Generate {
    type Tag = ();
    type Tally = ();

    fn question(&self) -> Question {
        Question::new(NAME, self)
    }

    fn columns(&self) -> Vec<Column> {
        let numbers = ["order", "size"].into_iter().filter(|_| !self.graphs_only).map(Column::literal);
        [Column::text("graph6")].into_iter().chain(numbers).collect()
    }

    fn work(&self, task: Task<()>, slot: Slot<()>) {
        let rows = slot.open(true).rows.graph6(&task.graph6());
        if !self.graphs_only {
            rows.number(task.graph.order()).number(task.graph.size());
        }
        rows.end();
    }
}

fn families() -> String {
    let line = |family: &Family| format!("\n  {:19} {}", family.name(), family.description());
    Family::ALL.iter().map(line).fold("Families:".to_owned(), |text, line| text + &line)
}
