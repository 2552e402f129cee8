//! `matcher prove`.

mod bounds;
mod families;
mod trees;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use matcher_output::Output;
use matcher_prover::{ProveError, Task, prove_each};

use crate::Exit;
use crate::exit::say;
use crate::games::GameArgs;
use crate::options::BudgetArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    families: families::FamilyArgs,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    conjecture: trees::ConjectureArgs,
    #[command(flatten)]
    bounds: bounds::BoundArgs,
    /// Write the one proof chosen to this file; - is standard output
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

pub fn run(args: Args) -> Result<Exit> {
    if let Some(text) = args.conjecture.text() {
        return trees::run(&args, text, &args.families.family);
    }
    let mut exit = Exit::Success;
    let mut give_up = |name: &str, reason| {
        say(format_args!("{name}: no proof: {reason}"));
        exit = Exit::Unfinished;
    };
    let tasks = match args.families.is_given() {
        true => args.families.tasks(&args.games.games()?, &mut give_up)?,
        false => args.bounds.tasks(&args.games)?,
    };
    ensure!(
        args.output.is_none() || tasks.len() <= 1,
        "--output holds one proof, and {} are chosen; use --directory, or {}",
        tasks.len(),
        if args.families.is_given() {
            "one family, --game and --initiator"
        } else {
            "--rows, --game, --initiator and --side"
        }
    );
    if let Some(directory) = &args.directory {
        std::fs::create_dir_all(directory).with_context(|| format!("cannot create {}", directory.display()))?;
    }
    // Opening every file first means that one refusal leaves them all as they were.
    let mut files = tasks.iter().map(|task| args.file_for(task)).collect::<io::Result<Vec<_>>>()?.into_iter();
    let budget = || args.budget.budget();
    prove_each(&tasks, budget, |task, result| match (result, files.next().flatten()) {
        (Ok((statement, text)), file) => announce(statement, &text, file),
        (Err(reason @ (ProveError::Unfinished | ProveError::NotFound(_))), _) => {
            give_up(&task.to_string(), reason);
            Ok(())
        }
        (Err(error), _) => Err(error).context(task.to_string()),
    })?;
    Ok(exit)
}

/// Writes a proof, and then says what it proves: on standard error, if the proof itself took standard output.
fn announce(statement: impl std::fmt::Display, proof: &str, file: Option<Output>) -> Result<()> {
    let is_piped = file.as_ref().is_some_and(Output::is_stdout);
    file.map(|file| file.write_whole(proof)).transpose()?;
    if is_piped {
        say(format_args!("proved: {statement}"));
    } else {
        writeln!(io::stdout(), "proved: {statement}")?;
    }
    Ok(())
}

impl Args {
    fn file_for(&self, task: &Task) -> io::Result<Option<Output>> {
        let in_directory = self.directory.as_ref().map(|directory| directory.join(task.name() + ".json"));
        in_directory.or(self.output.clone()).map(|path| Output::create(path, self.force, &[])).transpose()
    }
}
