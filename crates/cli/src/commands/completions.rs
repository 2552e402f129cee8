//! `matcher completions`: tab completion for a shell.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::Matcher;
use crate::Exit;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Matcher::command(), "matcher", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
