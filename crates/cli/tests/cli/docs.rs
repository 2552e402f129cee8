//! Runs the `console` blocks of the manual, each page in a directory of its own.
//!
//! A line that starts with `$ ` is a command, and the lines after it are what it prints on both streams, where `...`
//! stands for any lines. Commands that need nauty run only where it is installed.

use std::path::Path;

use crate::support::shell;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

/// Returns the number of examples on the page.
fn run_page(name: &str) -> usize {
    let page = std::fs::read_to_string(Path::new(MANUAL).join(name)).unwrap();
    let (directory, has_nauty) = (tempfile::tempdir().unwrap(), shell("command -v nauty-geng").run().code == 0);
    assert!(has_nauty || std::env::var_os("MATCHER_NEEDS_NAUTY").is_none(), "nauty is not installed");
    let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in examples.iter().filter(|example| has_nauty || !example.contains("nauty-")) {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell(&format!("exec 2>&1; {command}")).dir(&directory).ok();
        let [printed_lines, expected_lines] = [&*printed, expected].map(|text| text.lines().collect::<Vec<_>>());
        assert!(matches(&printed_lines, &expected_lines), "{name}: $ {command}\n{printed}");
    }
    examples.len()
}

fn matches(printed: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(&printed[skipped..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && matches(&printed[1..], rest),
    }
}

/// With `DOCS_PAGE=recipes.md` in the environment, only that page runs.
#[test]
fn the_examples_in_the_manual_are_true() {
    let only = std::env::var("DOCS_PAGE").ok();
    let names = std::fs::read_dir(MANUAL).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let pages = names.filter(|name| name.ends_with(".md") && only.as_ref().is_none_or(|only| only == name));
    assert!(pages.map(|name| run_page(&name)).sum::<usize>() > 0, "no example ran");
}
