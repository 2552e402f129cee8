//! Runs the `console` blocks of the manual, each page in a directory of its own.
//!
//! A line that starts with `$ ` is a command, and the lines after it are what it prints on both streams, where `...`
//! stands for any lines. Commands that need nauty run only where it is installed.

use std::path::Path;

use crate::support::shell;

fn run_page(name: &str) {
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)).unwrap();
    let (directory, has_nauty) = (tempfile::tempdir().unwrap(), shell("command -v nauty-geng").run().code == 0);
    let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples.into_iter().filter(|example| has_nauty || !example.contains("nauty-")) {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell(&format!("exec 2>&1; {command}")).dir(&directory).ok();
        let [printed_lines, expected_lines] = [&*printed, expected].map(|text| text.lines().collect::<Vec<_>>());
        assert!(matches(&printed_lines, &expected_lines), "{name}: $ {command}\n{printed}");
    }
}

fn matches(printed: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(&printed[skipped..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && matches(&printed[1..], rest),
    }
}

#[test]
fn the_command_reference_is_true() {
    run_page("commands.md");
}

#[test]
fn the_recipes_work() {
    run_page("recipes.md");
}

#[test]
fn the_page_on_sweeps_is_true() {
    run_page("sweeps.md");
}

#[test]
fn the_page_on_certificates_is_true() {
    run_page("certificates.md");
}

#[test]
fn the_pages_on_input_expressions_and_open_questions_are_true() {
    ["formats.md", "expressions.md", "open-questions.md"].into_iter().for_each(run_page);
}
