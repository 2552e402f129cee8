//! The ways to write rows.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Aligned columns, for people.
    Table,
    /// Comma-separated values under a header.
    Csv,
    /// One object a line.
    Json,
    /// Bare graphs, one a line: for rows whose only cell is a graph.
    Graph6,
    /// A `tabular` for the `booktabs` package.
    Latex,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::Table, Self::Csv, Self::Json, Self::Graph6, Self::Latex];

    /// The format for `output` when none is asked for: a table on a terminal, LaTeX in a `.tex` file, and else CSV.
    pub fn suiting(output: Option<&Path>) -> Self {
        match output.filter(|&path| path != "-") {
            None if io::stdout().is_terminal() => Self::Table,
            Some(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tex")) => {
                Self::Latex
            }
            _ => Self::Csv,
        }
    }

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Graph6 => "graph6",
            Self::Latex => "latex",
        }
    }

    /// Whether rows are laid out together, so that a file of them cannot just be appended to.
    pub fn is_laid_out(self) -> bool {
        matches!(self, Self::Table | Self::Latex)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let format = Self::ALL.into_iter().find(|format| name.eq_ignore_ascii_case(format.name()));
        format.ok_or_else(|| format!("`{name}` is not a format; use table, csv, json, graph6 or latex"))
    }
}
