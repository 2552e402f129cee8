//! `matcher check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use matcher_checker::{check, read_file, read_text};

use crate::Exit;
use crate::exit::say;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `matcher solve --certificate` or `matcher prove`; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the bounds that each proof gives at this size, as CSV
    #[arg(long, value_name = "M")]
    at: Option<u64>,
}

pub fn run(args: Args) -> Result<Exit> {
    let (mut exit, mut table) = (Exit::Success, String::from("lower,upper\n"));
    for path in &args.files {
        let text = if path == Path::new("-") { read_text(io::stdin()) } else { read_file(path) };
        let checked = match text {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(error.into()),
            text => {
                check(&text.with_context(|| format!("cannot read {}", path.display()))?).map_err(anyhow::Error::from)
            }
        };
        match (checked, args.at) {
            (Ok(statement), None) => writeln!(io::stdout(), "{}: proved: {statement}", path.display())?,
            (Ok(statement), Some(m)) => {
                let bounds = statement.at(m);
                ensure!(bounds != (None, None), "{} says nothing of m = {m}: it proves {statement}", path.display());
                let [lower, upper] = [bounds.0, bounds.1].map(|bound| bound.map(|n| n.to_string()).unwrap_or_default());
                table += &format!("{lower},{upper}\n");
            }
            (Err(rejection), _) => {
                say(format_args!("{}: rejected: {rejection}", path.display()));
                exit = Exit::Refuted;
            }
        }
    }
    // Rows are told apart only by their order, so none is printed unless all are.
    if args.at.is_some() && exit == Exit::Success {
        io::stdout().write_all(table.as_bytes())?;
    }
    Ok(exit)
}
