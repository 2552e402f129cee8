//! The formats, and the names and extensions that choose them.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A file format.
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
    /// The DIMACS format for cliques and colouring, and that of the PACE challenges.
    Dimacs,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
    /// Node-link JSON, one graph a line.
    JsonLines,
    /// Matrix Market.
    MatrixMarket,
    /// The text of nauty's showg and listg.
    Showg,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 11] = [
        Self::Graph6,
        Self::EdgeList,
        Self::Table,
        Self::AdjacencyList,
        Self::Matrix,
        Self::Dimacs,
        Self::GraphMl,
        Self::Json,
        Self::JsonLines,
        Self::MatrixMarket,
        Self::Showg,
    ];

    /// The format's name, then the other words that choose it. Each serves as an extension too.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Graph6 => &["graph6", "sparse6", "g6", "s6", "digraph6", "d6"],
            Self::EdgeList => &["edgelist", "edge-list", "edges", "el", "ncol"],
            Self::Table => &["csv", "tsv", "tab"],
            Self::AdjacencyList => &["adjlist", "adjacency-list", "lst", "hog"],
            Self::Matrix => &["matrix", "adjacency-matrix", "mat"],
            Self::Dimacs => &["dimacs", "col", "clq", "pace", "gr"],
            Self::GraphMl => &["graphml", "xml", "graphmlz"],
            Self::Json => &["json", "node-link"],
            Self::JsonLines => &["jsonl", "ndjson"],
            Self::MatrixMarket => &["mtx", "matrix-market"],
            Self::Showg => &["showg", "listg"],
        }
    }

    /// The format that a file's extension names, in either letter case and before any `.gz`, or else graph6.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        Self::of_extension(path.as_ref()).unwrap_or_default()
    }

    pub(crate) fn of_extension(path: &Path) -> Option<Self> {
        extension(path)?.parse().ok()
    }
}

/// The extension before any `.gz`, in lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    Some(name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1.to_owned())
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
