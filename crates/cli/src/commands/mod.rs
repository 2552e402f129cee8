//! One module for each command.

mod check;
mod prove;
mod solve;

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
    /// Check certificates and proofs, without the solver
    Check(check::Args),
    /// Prove bounds on grids of 2 to 4 rows and every length
    Prove(prove::Args),
}

/// Runs a `matcher` command.
pub fn run(matcher: Matcher) -> anyhow::Result<Exit> {
    match matcher.command {
        Command::Solve(args) => as_filter(solve::run(args)),
        Command::Check(args) => check::run(args),
        Command::Prove(args) => prove::run(args),
    }
}

/// A command that gives no verdict has succeeded when its reader has seen enough.
fn as_filter(outcome: anyhow::Result<Exit>) -> anyhow::Result<Exit> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(Exit::Success) } else { Err(error) })
}
