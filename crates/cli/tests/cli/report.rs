use std::fs;

use crate::support::verify;

#[test]
fn the_page_shows_the_verdict_the_plot_and_the_erratum() {
    let directory = tempfile::tempdir().unwrap();
    let rows = verify("--claim grid3-stripe --max-m 4 --report page.html").dir(&directory).ok();
    assert_eq!(rows, verify("--claim grid3-stripe --max-m 4").ok());
    let page = fs::read_to_string(directory.path().join("page.html")).unwrap();
    for text in [
        "m = 1..4",
        ">erratum</mark>",
        "claimed: m − 1",
        "stripe/max = 1 on grid3:2",
        "Table of 4 rows",
        "printed: m for all m ≤ 3",
        "--claim grid3-stripe --max-m 4",
    ] {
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

#[test]
fn a_page_on_standard_output_stands_alone() {
    let directory = tempfile::tempdir().unwrap();
    let page = verify("--claim grid2-star --max-m 3 --report -").dir(&directory).ok();
    assert!(page.starts_with("<!DOCTYPE html>") && matcher_report::is_unedited(page.as_bytes()));
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    assert!(verify("--claim grid2-star --report - --output -").refused().contains("both"));
    assert!(verify("--claim grid2-star --report ./x --output x").dir(&directory).refused().contains("both"));
}

#[test]
fn resuming_replaces_our_own_page_and_no_other() {
    let directory = tempfile::tempdir().unwrap();
    let run = || verify("--claim grid2-star --max-m 3 --output rows.csv --resume --report page.html").dir(&directory);
    run().ok();
    run().ok();
    let path = directory.path().join("page.html");
    let annotated = fs::read_to_string(&path).unwrap().replace("<main>", "<main>My note.");
    fs::write(&path, &annotated).unwrap();
    assert!(run().refused().contains("--force"));
    assert_eq!(fs::read_to_string(&path).unwrap(), annotated);
}

#[test]
fn a_gap_shows_the_line_that_breaks_the_strategy_and_then_its_repair() {
    let page = verify("--strategies --claim comb-sharp --max-m 4 --report -").ok();
    let (broken, repaired) = page.split_once("The repair: open a tooth at an end").unwrap();
    assert!(
        broken.contains("The strategy breaks in star/min on comb:4") && broken.contains("The game ends after 3 rounds")
    );
    assert!(repaired.contains("The game ends after 2 rounds") && repaired.contains("comb-sharp still holds"));
    let page = verify("--strategies --claim grid2-star:min-responder --input - --report -").stdin("EEj_\n").ok();
    assert!(page.contains("Play stops after 1 round: open 3; the strategy"));
}

#[test]
fn the_plots_name_each_formula() {
    let page = verify("--claim grid3-epsilon,grid-three-quarters --max-m 5 --max-n 16 --report -").ok();
    for text in [">5m/7: ε = 2/7<", ">3m/4: ε = 1/4<", "claimed: star/max ≥ rm/4, star/min ≤ rm/4"] {
        assert!(page.contains(text), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn a_page_on_input_names_the_file_as_text_and_shows_its_graphs() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("<script>.g6"), "EkSg\nBw\n").unwrap();
    let page = verify("--input <script>.g6 --report -").dir(&directory).ok();
    assert!(page.contains("the 2 graphs in &lt;script&gt;.g6") && page.contains("<code>Bw</code>"));
    assert_eq!(page.matches("<script").count(), 1);
}
