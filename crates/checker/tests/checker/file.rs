use matcher_checker::{MAX_BYTES, Rejection, check};
use serde_json::json;

use crate::certificate::SAMPLE;
use crate::rejection;

#[test]
fn a_huge_file() {
    assert!(matches!(check(&vec![0; MAX_BYTES as usize + 1]), Err(Rejection::TooLarge)));
}

#[test]
fn a_malformed_file() {
    let unknown_field = SAMPLE.replacen('{', r#"{"lemma": 1,"#, 1);
    let two_values = SAMPLE.replacen('{', r#"{"value": 5,"#, 1);
    for text in ["", "{}", &SAMPLE[..SAMPLE.len() / 2], &SAMPLE.repeat(2), &unknown_field, &two_values] {
        assert!(matches!(check(text.as_bytes()), Err(Rejection::Malformed(_))), "{text}");
    }
}

#[test]
fn a_deeply_nested_file() {
    let nest = "[".repeat(1_000_000) + &"]".repeat(1_000_000);
    for text in [SAMPLE.replace("[0]", &nest), nest] {
        assert!(matches!(check(text.as_bytes()), Err(Rejection::Malformed(_))));
    }
}

#[test]
fn an_unknown_format() {
    assert!(matches!(rejection(SAMPLE, &[("/format", json!("matcher-certificate/2"))]), Rejection::UnknownFormat(_)));
}

/// The checker is worth having only while it cannot see the solver or a canonical labeller.
#[test]
fn the_checker_depends_on_the_graph_crate_alone() {
    let manifests = [include_str!("../../Cargo.toml"), include_str!("../../../graph/Cargo.toml")];
    let ours: Vec<_> = manifests.iter().flat_map(|text| text.lines()).filter(|l| l.starts_with("matcher-")).collect();
    assert_eq!(ours, ["matcher-graph.workspace = true"]);
}

#[test]
fn the_examples_in_the_manual_are_accepted() {
    let blocks = include_str!("../../../../docs/certificates.md").split("```json").skip(1);
    let statements: Vec<_> =
        blocks.map(|block| check(block.split("```").next().unwrap().as_bytes()).unwrap().to_string()).collect();
    assert_eq!(
        statements,
        [
            "star/min = 1 on EhCG",
            "2×m star/min ≤ (m + 1)/2 for every m ≥ 1",
            "2×m star/min ≥ (m − 1)/2 for every m ≥ 2"
        ]
    );
}
