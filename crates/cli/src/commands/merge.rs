//! `matcher merge`: the shards of one sweep, as the unsharded run would have written them.

use std::path::PathBuf;

use anyhow::{Result, bail};
use matcher_sweep::Shards;
use matcher_workbench::solve::Solve;

use super::{generate, solve, verify};
use crate::Exit;
use crate::exit::catch_signals;
use crate::options::RowArgs;

#[derive(clap::Args)]
#[command(mut_arg("format", |arg| arg.help("How to write the rows [default: as in the shards, but csv is a table on a terminal]")))]
pub struct Args {
    /// The --output file of every shard, in any order, each with its .sweep file beside it
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    rows: RowArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let (shards, mut options) = (Shards::open(&args.shards)?, args.rows.options());
    options.format = Some(shards.format(&options));
    options.stop = catch_signals()?;
    match shards.command() {
        Solve::COMMAND => solve::merge(shards, &options),
        generate::NAME => generate::merge(shards, &options),
        verify::NAME => verify::merge(shards, &options),
        other => bail!("the shards are from `{other}`, which this release does not know"),
    }
}
