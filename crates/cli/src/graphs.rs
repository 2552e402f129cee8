//! The flags that choose graphs.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use matcher_families::FamilyList;
use matcher_formats::{Format, ReadOptions};
use matcher_workbench::graphs::{Graphs, Input};

use crate::exit::say;

/// Which graphs to work on.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Graphs")]
pub struct GraphArgs {
    /// Files of graphs; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A graph in graph6 or sparse6; repeat the flag for more
    #[arg(long, value_name = "STRING", conflicts_with_all = ["files", "ReadArgs"])]
    graph6: Vec<String>,
    /// A built-in family, such as grid:4x5, tree:3..15 or 'cycle:3..9 x path:2'; repeat the flag for more
    #[arg(long, value_name = "NAME:SIZE", conflicts_with_all = ["files", "graph6", "ReadArgs"])]
    family: Vec<FamilyList>,
    /// With forest-d, forest-e or forest-f: the disconnected members too
    #[arg(long, requires = "family")]
    forests: bool,
    /// Start with these vertices gone, as in 0,1,5; the others keep their names
    #[arg(long, value_name = "VERTICES")]
    remove: Vec<String>,
    #[command(flatten)]
    read: ReadArgs,
}

/// How to read files of graphs.
#[derive(clap::Args, Clone, Debug)]
pub struct ReadArgs {
    /// The format of the files [default: by extension, or else graph6]
    #[arg(long, value_name = "NAME", value_parser = input_format_parser(), ignore_case = true)]
    input_format: Option<Format>,
    /// Whether an edge list or a table starts with a header, where the file cannot settle it
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// Read each arc of a directed graph as an edge
    #[arg(long)]
    undirected: bool,
}

impl GraphArgs {
    /// The graphs chosen.
    pub fn graphs(&self) -> Result<Graphs> {
        let graphs = match FamilyList::join(&self.family) {
            Some(list) => Graphs::family(list, self.forests)?,
            None if self.graph6.is_empty() => self.read.graphs(&self.files)?,
            None => Graphs::graph6(&self.graph6)?,
        };
        Ok(if self.remove.is_empty() { graphs } else { graphs.removing(&self.remove.join(",")) })
    }

    /// The graph, for a command that takes just one.
    pub fn one(&self) -> Result<Input> {
        Ok(self.graphs()?.one()?)
    }

    /// Whether any graphs come from standard input.
    pub fn reads_stdin(&self) -> bool {
        self.graph6.is_empty() && self.family.is_empty() && reads_stdin(&self.files)
    }
}

impl ReadArgs {
    /// The graphs in `files`, or with none on standard input.
    pub fn graphs(&self, files: &[PathBuf]) -> Result<Graphs> {
        if reads_stdin(files) && io::stdin().is_terminal() {
            say("Reading graphs from the keyboard; Ctrl-D ends. --help shows other ways to give them.");
        }
        let options = ReadOptions { format: self.input_format, header: self.header, undirected: self.undirected };
        let stdin = ["-".into()];
        Ok(Graphs::files(if files.is_empty() { &stdin } else { files }, options)?)
    }
}

fn reads_stdin(files: &[PathBuf]) -> bool {
    files.is_empty() || files.iter().any(|file| file == "-")
}

fn input_format_parser() -> impl TypedValueParser<Value = Format> {
    let choice = |format: Format| PossibleValue::new(format.names()[0]).aliases(&format.names()[1..]);
    PossibleValuesParser::new(Format::ALL.map(choice)).try_map(|name| name.parse())
}
