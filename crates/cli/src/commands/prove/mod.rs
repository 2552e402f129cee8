//! `matcher prove`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use matcher_core::Player;
use matcher_prover::{Goal, ProveError, Side, catalogue};
use matcher_sweep::Output;

use crate::Exit;
use crate::exit::say;
use crate::games::GameArgs;
use crate::options::BudgetArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Only strips of this many rows
    #[arg(long, value_name = "N")]
    rows: Option<u8>,
    /// Only lower or only upper bounds [default: both, or with --slope the initiator's]
    #[arg(long)]
    side: Option<Direction>,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Write the one proof chosen to this file
    #[arg(long, short, value_name = "FILE", conflicts_with = "directory", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Write each proof to a file of its own in this directory
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    directory: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A bound of your own")]
struct SearchArgs {
    /// Look for a bound of this many rounds to a column, such as 5/7, instead of the built-in ones
    #[arg(long, value_name = "A/B", value_parser = parse_slope, requires = "rows")]
    slope: Option<(u8, u8)>,
    /// How near to an end the initiator opens, or the responder may leave a piece ragged; or the widest block
    #[arg(long, value_name = "COLUMNS", default_value_t = 3, requires = "slope")]
    window: u8,
    /// Lengths that differ by this much share a claim
    #[arg(long, value_name = "COLUMNS", default_value_t = 1, requires = "slope")]
    period: u8,
    /// The length from which they do; keep it at least the window
    #[arg(long, value_name = "COLUMNS", default_value_t = 8, requires = "slope")]
    long: u8,
    /// The shortest strip to cover
    #[arg(long, value_name = "COLUMNS", default_value_t = 1, requires = "slope")]
    from: u8,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Direction {
    Lower,
    Upper,
}

pub fn run(args: Args) -> Result<Exit> {
    ensure!(args.budget.memory.is_none(), "prove has no table to cap: it gives up by itself at about 3 GiB");
    let goals = args.goals()?;
    ensure!(!goals.is_empty(), "no built-in proof is about that; to look for one, give --rows and --slope");
    ensure!(
        args.output.is_none() || goals.len() == 1,
        "--output holds one proof, and {} are chosen; use --directory, or --rows, --game, --initiator and --side",
        goals.len()
    );
    if let Some(directory) = &args.directory {
        std::fs::create_dir_all(directory).with_context(|| format!("cannot create {}", directory.display()))?;
    }
    // Opening every file first means that one refusal leaves them all as they were.
    let files = goals.iter().map(|goal| args.file_for(goal)).collect::<io::Result<Vec<_>>>()?;
    let mut exit = Exit::Success;
    for (goal, file) in goals.iter().zip(files) {
        let proof = match goal.prove(&args.budget.budget()) {
            Err(reason @ (ProveError::Unfinished | ProveError::NotFound | ProveError::TooManyShapes)) => {
                say(format_args!("{}: no proof: {reason}", goal.name()));
                exit = Exit::Unfinished;
                continue;
            }
            outcome => outcome?,
        };
        let statement = proof.check().map_err(ProveError::Rejected)?;
        if let Some(mut file) = file {
            file.write_all(proof.to_json().as_bytes())?;
            file.flush()?;
        }
        writeln!(io::stdout(), "proved: {statement}")?;
    }
    Ok(exit)
}

impl Args {
    fn goals(&self) -> Result<Vec<Goal>> {
        let side = self.side.map(|side| if let Direction::Lower = side { Side::AtLeast } else { Side::AtMost });
        let SearchArgs { slope, window, period, long, from } = self.search;
        if let Some((slope, rows)) = slope.zip(self.rows) {
            let game = self.games.one()?;
            let side = side.unwrap_or(if game.initiator == Player::Max { Side::AtLeast } else { Side::AtMost });
            return Ok(vec![Goal { rows, game, side, slope, from, window, period, long }]);
        }
        let (games, mut goals) = (self.games.games()?, catalogue());
        goals
            .retain(|goal| self.rows.is_none_or(|rows| rows == goal.rows) && side.is_none_or(|side| side == goal.side));
        goals.retain(|goal| games.contains(&goal.game));
        Ok(goals)
    }

    fn file_for(&self, goal: &Goal) -> io::Result<Option<Output>> {
        let in_directory = self.directory.as_ref().map(|directory| directory.join(goal.name() + ".json"));
        in_directory.or(self.output.clone()).map(|path| Output::create(path, self.force, &[])).transpose()
    }
}

fn parse_slope(text: &str) -> Result<(u8, u8), &'static str> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let slope = numerator.trim().parse().ok().zip(denominator.trim().parse().ok());
    slope.ok_or("give a fraction of whole numbers up to 255, such as 5/7")
}
