//! The file that `matcher solve --certificate` writes.

use std::io::{BufWriter, Write};

use matcher_core::{Bounds, Budget, Game, Unfinished};
use matcher_graph::Graph;
use matcher_prover::{ProveError, certify};

/// Certifies `game` on `graph` and returns its value. Nothing is written unless the certificate is complete.
pub fn write(
    graph: &Graph,
    game: &Game,
    budget: &Budget,
    out: impl Write,
) -> anyhow::Result<Result<usize, Unfinished>> {
    let certificate = match certify(graph, game, budget) {
        Err(ProveError::Unfinished) => {
            return Ok(Err(Unfinished(Bounds { lower: 0, upper: graph.order() / game.pattern.order() })));
        }
        outcome => outcome?,
    };
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, &certificate).map_err(std::io::Error::from)?;
    writeln!(out)?;
    out.flush()?;
    Ok(Ok(certificate.value.into()))
}
