//! The formats, and the names and extensions that choose them.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A file format. It is never guessed from the contents: a graph6 line may start with `[`, `c`, `p` or `{`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// graph6 and sparse6, one graph a line.
    #[default]
    Graph6,
    /// One edge a line.
    EdgeList,
    /// CSV or TSV: a table of edges, or an adjacency matrix.
    Table,
    /// The adjacency lists of networkx and of House of Graphs.
    AdjacencyList,
    /// Adjacency matrices as plain text.
    Matrix,
    /// The DIMACS format for cliques and colouring.
    Dimacs,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
    /// Node-link JSON, one graph a line.
    JsonLines,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 9] = [
        Self::Graph6,
        Self::EdgeList,
        Self::Table,
        Self::AdjacencyList,
        Self::Matrix,
        Self::Dimacs,
        Self::GraphMl,
        Self::Json,
        Self::JsonLines,
    ];

    /// The format's name, then the other words that choose it. Each serves as an extension too.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Graph6 => &["graph6", "sparse6", "g6", "s6"],
            Self::EdgeList => &["edgelist", "edge-list", "edges", "el", "ncol"],
            Self::Table => &["csv", "tsv", "tab"],
            Self::AdjacencyList => &["adjlist", "adjacency-list", "lst", "hog"],
            Self::Matrix => &["matrix", "adjacency-matrix", "mat"],
            Self::Dimacs => &["dimacs", "col", "clq"],
            Self::GraphMl => &["graphml", "xml"],
            Self::Json => &["json", "node-link"],
            Self::JsonLines => &["jsonl", "ndjson"],
        }
    }

    /// The format that a file's extension names, in either letter case, or else graph6.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        path.as_ref().extension().and_then(|extension| extension.to_str()?.parse().ok()).unwrap_or_default()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let is_named = |format: &Self| format.names().iter().any(|name| typed.eq_ignore_ascii_case(name));
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            format!("`{typed}` is not an input format; use {}", Self::ALL.map(|format| format.names()[0]).join(", "))
        })
    }
}
