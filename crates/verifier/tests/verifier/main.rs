//! Every kind of check can fail, and the true ones pass for the right reasons.

mod claims;
mod strategies;

use matcher_core::Budget;
use matcher_graph::Graph;
use matcher_verifier::{Case, Check, Finding, Verdict};

fn judge(check: &Check, graph: &Graph, m: usize) -> Finding {
    check.judge(&mut Case::new(graph, m, &Budget::default()))
}

#[track_caller]
fn assert_found(finding: Finding, verdict: Verdict, words: &str) {
    assert!(finding.verdict == verdict && finding.note.contains(words), "{finding:?}");
}
