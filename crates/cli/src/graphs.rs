//! The flags that choose graphs.

use std::io::BufRead;
use std::path::PathBuf;

use anyhow::{Context, Result};
use itertools::Itertools;
use matcher_graph::Graph;

/// Which graphs to work on.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Graphs")]
pub struct GraphArgs {
    /// Files of graphs; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// One graph in graph6
    #[arg(long, value_name = "STRING", conflicts_with = "files")]
    graph6: Option<String>,
}

/// One graph, and what its source says about it.
pub struct Input {
    /// The graph.
    pub graph: Graph,
    /// The names of its vertices, if its file has any.
    pub names: Option<Vec<String>>,
}

impl GraphArgs {
    /// The graph, for a command that takes just one.
    pub fn one(&self) -> Result<Input> {
        let graph = self.all()?.into_iter().exactly_one().ok().context("this needs exactly one graph")?;
        Ok(Input { graph, names: None })
    }

    pub(crate) fn all(&self) -> Result<Vec<Graph>> {
        let mut lines = Vec::from_iter(self.graph6.clone());
        for file in &self.files {
            lines.extend(std::fs::read_to_string(file)?.lines().map(String::from));
        }
        if self.graph6.is_none() && self.files.is_empty() {
            lines = std::io::stdin().lock().lines().try_collect()?;
        }
        Ok(lines.iter().map(Graph::from_graph6).try_collect()?)
    }
}
