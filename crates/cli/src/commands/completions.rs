//! `matcher completions`: tab completion for a shell.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Matcher, verify};
use crate::Exit;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
    /// The command to complete
    #[arg(value_parser = ["matcher", "verify"], default_value = "matcher")]
    program: String,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut command = if args.program == "verify" { verify::Args::command() } else { Matcher::command() };
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, args.program, &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
