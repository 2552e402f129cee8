//! Under a limit on memory or time, every command ends with an answer, an unfinished row or a clear error.
#![cfg(target_os = "linux")]

#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use itertools::Itertools;
use matcher_graph::Graph;
use support::{Ran, shell};

/// Runs `line` in a new folder that holds `g.g6`, after `limit`. A hang, or a missed time-out, uses up its processor time.
#[track_caller]
fn limited(limit: &str, graph: &Graph, line: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.g6"), graph.to_graph6()).unwrap();
    let ran = shell(&format!("export RUST_BACKTRACE=1; ulimit -t 30; {limit}; {line}")).dir(&folder).run();
    let is_clear = ran.code == 0 || ran.code == 3 || (ran.code == 2 && ran.stderr.contains("memory"));
    assert!(is_clear && !ran.stderr.contains("panicked"), "{line}: exit {}: {}", ran.code, ran.stderr);
    ran
}

fn clique(order: usize) -> Graph {
    Graph::from_edges(order, (0..order).array_combinations().map(|[u, v]| (u, v)))
}

#[test]
fn a_thread_that_cannot_start_means_fewer_threads() {
    for limit in ["ulimit -v 100000", "ulimit -v 300000", "ulimit -v 4000000", "ulimit -d 100000"] {
        let line = "matcher solve g.g6 --game stripe --initiator min --threads 64";
        let table = limited(limit, &matcher_families::grid(3, 14), line).ok();
        assert!(table.ends_with(",stripe,min,11\n"), "{limit}: {table}");
    }
}

#[test]
fn a_search_that_outgrows_its_memory_is_only_unfinished() {
    let line = "matcher solve g.g6 --game stripe --initiator min --timeout 2";
    assert_eq!(limited("ulimit -v 100000", &matcher_families::grid(10, 10), line).code, 3);
}

#[test]
fn a_limit_that_barely_holds_a_stack_is_no_crash() {
    // The program itself maps about 40 MB.
    for megabytes in (60..=90).step_by(5) {
        let line = "matcher solve g.g6 --game star --timeout 0.1";
        limited(&format!("ulimit -v {megabytes}000"), &matcher_families::grid(32, 32), line);
    }
}

#[test]
fn a_certificate_counts_as_memory() {
    let line = "matcher solve g.g6 --game star --initiator min --certificate c.json --timeout 3";
    limited("ulimit -v 100000", &matcher_families::grid(7, 7), line);
}

#[test]
fn play_does_not_list_the_replies() {
    let line = "echo quit | matcher play g.g6 --game p5 --initiator min --as responder";
    limited("ulimit -v 200000", &clique(100), line).ok();
}

#[test]
fn strategies_count_as_memory() {
    limited("ulimit -v 200000", &clique(1024), "verify --strategies --input g.g6 --timeout 0.3");
}

#[test]
fn drawings_count_as_memory() {
    limited("ulimit -v 100000", &clique(1), "matcher draw --family rook:400..512 --output rooks.svg");
}

#[test]
fn a_proof_that_has_no_room_refutes_nothing() {
    limited("ulimit -v 450000", &clique(1), "verify --claim grid2-star --max-m 3 --prove --threads 1");
}
