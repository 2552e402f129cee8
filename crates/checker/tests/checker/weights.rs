//! The sample weighs each three vertices of a path that lie side by side.

use matcher_checker::{Rejection, check};
use serde_json::json;

use crate::rejection;

const SAMPLE: &str = include_str!("../data/weight-proof-1.json");

#[test]
fn the_stored_sample_is_accepted() {
    assert_eq!(check(SAMPLE.as_bytes()).unwrap().to_string(), "1×m star/min ≥ (m − 2)/5 for every m ≥ 1");
}

#[test]
fn a_parameter_out_of_range() {
    let edits = [
        ("/statement/initiator", json!("max")),
        ("/statement/side", json!("at_most")),
        ("/statement/rows", json!(5)),
        ("/width", json!(2)),
        ("/width", json!(u64::MAX)),
        ("/scale", json!(0)),
        ("/weights", json!([0, 0, 0, 1])),
        ("/weights/0", json!(-1)),
    ];
    for edit in edits {
        assert!(matches!(rejection(SAMPLE, std::slice::from_ref(&edit)), Rejection::OutOfRange(_)), "{edit:?}");
    }
}

#[test]
fn a_finished_game_with_weight() {
    assert!(matches!(rejection(SAMPLE, &[("/weights/3", json!(1))]), Rejection::HeavyEnding(3)));
}

/// Within sight the round spoils only 3 windows. The other 2 reach beyond it, one on each side.
#[test]
fn a_round_that_loses_too_much() {
    let rejection = rejection(SAMPLE, &[("/scale", json!(4))]);
    assert!(matches!(rejection, Rejection::HeavyRound { sight: 0b11111, opening: 2 }));
}

#[test]
fn a_constant_that_the_weights_do_not_give() {
    assert!(matches!(rejection(SAMPLE, &[("/statement/constant", json!(-1))]), Rejection::LengthNotProved(2)));
}

#[test]
fn a_slope_that_fails_only_on_long_strips() {
    let edits = [("/statement/per_column", json!(2)), ("/statement/constant", json!(-1000))];
    assert!(matches!(rejection(SAMPLE, &edits), Rejection::SlopeNotProved));
}
