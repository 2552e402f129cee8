use std::fs;

use crate::support::verify;

#[test]
fn the_page_shows_the_verdict_the_plot_and_the_erratum() {
    let directory = tempfile::tempdir().unwrap();
    let rows = verify("--claim grid3-stripe --max-m 4 --report page.html").dir(&directory).ok();
    assert_eq!(rows, verify("--claim grid3-stripe --max-m 4").ok());
    let page = fs::read_to_string(directory.path().join("page.html")).unwrap();
    for text in ["m = 1..4", ">erratum</mark>", "claimed: m − 1", "stripe/max = 1 on grid3:2", "Table of 4 rows"] {
        assert!(page.contains(text), "{text}");
    }
    assert!(page.contains("Round 1: Maximizer opens at 0; Minimizer takes"));
}

#[test]
fn the_page_replaces_no_file_unasked() {
    let directory = tempfile::tempdir().unwrap();
    let run = |arguments: &str| verify(&format!("--claim grid2-star {arguments}")).dir(&directory);
    fs::write(directory.path().join("mine"), "EkSg\n").unwrap();
    assert!(run("--max-m 3 --report mine").refused().contains("--force"));
    assert!(run("--input mine --report mine --force").refused().contains("one of the inputs"));
    run("--max-m 3 --report mine --output mine --force").refused();
    assert_eq!(fs::read_to_string(directory.path().join("mine")).unwrap(), "EkSg\n");
}

#[test]
fn a_shard_makes_no_page() {
    assert!(verify("--shard 0/2 --report page.html").refused().contains("cannot be used with"));
}
