//! `matcher check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use matcher_checker::{MAX_BYTES, Rejection, Statement, check};

use crate::Exit;
use crate::exit::say;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `matcher solve --certificate` or `matcher prove`; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut exit = Exit::Success;
    for path in &args.files {
        match check_file(path).with_context(|| format!("cannot read {}", path.display()))? {
            Ok(statement) => writeln!(io::stdout(), "{}: proved: {statement}", path.display())?,
            Err(rejection) => {
                say(format_args!("{}: rejected: {rejection}", path.display()));
                exit = Exit::Refuted;
            }
        }
    }
    Ok(exit)
}

fn check_file(path: &Path) -> io::Result<Result<Statement, Rejection>> {
    let mut text = Vec::new();
    if path == Path::new("-") {
        io::stdin().take(MAX_BYTES + 1).read_to_end(&mut text)?;
    } else if path.metadata()?.len() > MAX_BYTES {
        return Ok(Err(Rejection::TooLarge));
    } else {
        File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut text)?;
    }
    Ok(check(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text)))
}
