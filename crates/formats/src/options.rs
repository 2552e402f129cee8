//! What a file cannot settle about itself.

use crate::Format;

/// What the user says of the input. By default, whatever could be read in two ways is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The format, if the file's extension is not to choose it.
    pub format: Option<Format>,
    /// Whether the first row of an edge list or a table is a header.
    pub header: Option<bool>,
    /// Whether to read each arc of a directed graph as an edge.
    pub undirected: bool,
}

impl ReadOptions {
    /// Whether reading may go on, now that the graph has proved to be directed.
    pub(crate) fn allow_arcs(self) -> Result<(), String> {
        let refusal = || "directed graphs are not supported; --undirected reads each arc as an edge".to_owned();
        self.undirected.then_some(()).ok_or_else(refusal)
    }

    /// Heeds the comments in which KONECT and SNAP say what kind of graph follows.
    pub(crate) fn heed(self, comment: &str) -> Result<(), String> {
        match comment.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["%", "asym", ..] | ["#", "Directed", "graph" | "graph:"] => self.allow_arcs(),
            ["%", "bip", ..] => Err("KONECT numbers the two sides of a bipartite graph apart; \
                                     give the sides different names, and delete this line"
                .into()),
            _ => Ok(()),
        }
    }
}
