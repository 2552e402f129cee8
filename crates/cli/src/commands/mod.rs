//! One module for each command.

mod check;
mod completions;
mod draw;
mod explain;
mod generate;
mod hunt;
mod merge;
mod play;
mod prove;
mod solve;
mod table;
pub mod verify;

use crate::Exit;
use crate::exit::is_closed_pipe;

/// Solve the generalized matcher game exactly, on your own graphs and patterns.
#[derive(clap::Parser)]
#[command(name = "matcher", version)]
pub struct Matcher {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find the value of games on graphs
    Solve(solve::Args),
    /// Tabulate values, with a column for each game, and guess their formulas
    Table(table::Args),
    /// List the members of a family
    Generate(generate::Args),
    /// Join the shards of one sweep, as the unsharded run would have written them
    Merge(merge::Args),
    /// Check certificates and proofs, without the solver
    Check(check::Args),
    /// Prove a formula for every member of a family, or a conjecture for all trees
    Prove(prove::Args),
    /// Draw graphs in SVG or TikZ, with a best line of play if you name a game
    Draw(draw::Args),
    /// Print a strategy that a person can turn into a proof
    Explain(explain::Args),
    /// Play either side against the solver
    Play(play::Args),
    /// Print tab completion for a shell
    Completions(completions::Args),
    /// Search for graphs on which an expression is least or greatest
    Hunt(hunt::Args),
}

/// Runs a `matcher` command.
pub fn run(matcher: Matcher) -> anyhow::Result<Exit> {
    match matcher.command {
        Command::Solve(args) => as_filter(solve::run(args)),
        Command::Table(args) => as_filter(table::run(args)),
        Command::Generate(args) => as_filter(generate::run(args)),
        Command::Merge(args) => merge::run(args),
        Command::Check(args) => check::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Draw(args) => as_filter(draw::run(args)),
        Command::Explain(args) => as_filter(explain::run(args)),
        Command::Play(args) => as_filter(play::run(args)),
        Command::Completions(args) => as_filter(completions::run(args)),
        Command::Hunt(args) => as_filter(hunt::run(args)),
    }
}

/// A command that gives no verdict has succeeded when its reader has seen enough.
fn as_filter(outcome: anyhow::Result<Exit>) -> anyhow::Result<Exit> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(Exit::Success) } else { Err(error) })
}
