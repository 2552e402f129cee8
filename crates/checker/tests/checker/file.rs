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
fn a_field_of_another_type() {
    let strips = include_str!("../data/block-proof-1.json");
    let in_order = json!([2, "star", "min", "at_least", 1, -1, 2, 2]);
    for edit in [("/statement", in_order), ("/statement/initiator", json!({"min": null})), ("/period", json!(2.0))] {
        assert!(matches!(rejection(strips, std::slice::from_ref(&edit)), Rejection::Malformed(_)), "{edit:?}");
    }
}

#[test]
fn false_proofs_that_a_lax_checker_accepts() {
    for (file, reason) in [
        (include_str!("../data/false/path-never-played.json"), "long must be 3 to 32"),
        (include_str!("../data/false/path-thousand-rounds.json"), "long must be 3 to 32"),
        (include_str!("../data/false/repeated-key.json"), r#"the key "333" is repeated"#),
    ] {
        assert!(check(file.as_bytes()).unwrap_err().to_string().contains(reason), "{file}");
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
    assert!(matches!(rejection(SAMPLE, &[("/format", json!("matcher-certificate/0"))]), Rejection::UnknownFormat(_)));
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
