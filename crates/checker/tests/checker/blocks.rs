//! The sample cuts two rows into squares, each worth a round of star.

use matcher_checker::{Rejection, check};
use serde_json::json;

use crate::rejection;

const SAMPLE: &str = include_str!("../data/block-proof-1.json");

#[test]
fn the_stored_sample_is_accepted() {
    assert_eq!(check(SAMPLE.as_bytes()).unwrap().to_string(), "2×m star/min ≥ (m − 1)/2 for every m ≥ 2");
}

#[test]
fn a_parameter_out_of_range() {
    let edits = [
        ("/statement/initiator", json!("max")),
        ("/statement/side", json!("at_most")),
        ("/statement/rows", json!(5)),
        ("/period", json!(0)),
        ("/period", json!(4)),
        ("/strips", json!(vec![[1, 1]; 65])),
        ("/strips/2", json!([4, 0])),
    ];
    for edit in edits {
        assert!(matches!(rejection(SAMPLE, std::slice::from_ref(&edit)), Rejection::OutOfRange(_)), "{edit:?}");
    }
}

#[test]
fn a_block_too_large_to_solve() {
    let edits = [("/statement/from", json!(14)), ("/strips", json!([[13, 1], [13, 2]]))];
    assert!(rejection(SAMPLE, &edits).to_string().contains("1 to 24 vertices"));
}

/// A copy could then cross two cuts.
#[test]
fn a_middle_block_of_one_column() {
    for edit in [("/period", json!(1)), ("/strips/2", json!([2, 1, 1]))] {
        assert!(rejection(SAMPLE, &[edit]).to_string().contains("between two cuts"));
    }
}

#[test]
fn a_last_strip_with_nowhere_to_put_a_block() {
    assert!(rejection(SAMPLE, &[("/strips/1", json!([3]))]).to_string().contains("must have a cut"));
}

#[test]
fn blocks_that_do_not_make_up_the_strip() {
    assert!(matches!(rejection(SAMPLE, &[("/strips/1", json!([2, 2]))]), Rejection::LengthNotProved(3)));
}

#[test]
fn a_constant_that_the_blocks_do_not_give() {
    assert!(matches!(rejection(SAMPLE, &[("/statement/constant", json!(0))]), Rejection::LengthNotProved(3)));
}

#[test]
fn a_slope_that_fails_only_on_long_strips() {
    let edits = [("/statement/per_column", json!(2)), ("/statement/constant", json!(-1000))];
    assert!(matches!(rejection(SAMPLE, &edits), Rejection::SlopeNotProved));
}
