use matcher_checker::{Fault, Rejection, Statement, check};
use serde_json::{Value, json};

use crate::{edited, rejection};

/// A responder's proof with period 2.
const SAMPLE: &str = include_str!("../data/strip-proof-1.json");

/// An initiator's proof with period 1: Maximizer eats a path from one end.
const PATHS: &str = r#"{"format": "matcher-strip-proof/1", "period": 1, "long": 3, "claims": {"111": -2}, "statement":
    {"rows": 1, "game": "star", "initiator": "max", "side": "at_least",
     "per_column": 1, "constant": -2, "denominator": 3, "from": 1}}"#;

#[track_caller]
fn fault(sample: &str, edits: &[(&str, Value)]) -> Fault {
    match rejection(sample, edits) {
        Rejection::Claim { fault, .. } => fault,
        other => panic!("{other}"),
    }
}

#[test]
fn the_stored_sample_is_accepted() {
    assert_eq!(check(SAMPLE.as_bytes()).unwrap().to_string(), "2×m star/min ≥ m/2 for every m ≥ 2");
}

#[test]
fn bounds_round_inwards() {
    let Ok(Statement::Strip(mut bound)) = check(PATHS.as_bytes()) else { panic!() };
    assert_eq!([0, 1, 2, 3, 5, 6].map(|m| bound.at(m)), [None, Some(0), Some(0), Some(1), Some(1), Some(2)]);
    bound.side = matcher_checker::Side::AtMost;
    assert_eq!([1, 2, 4, 5].map(|m| bound.at(m)), [Some(-1), Some(0), Some(0), Some(1)]);
}

#[test]
fn a_parameter_out_of_range() {
    let parameters = [("/statement/rows", [0, 5]), ("/statement/denominator", [0, -2]), ("/statement/from", [0, 33])];
    for (pointer, values) in parameters.into_iter().chain([("/period", [0, 9]), ("/long", [3, 33])]) {
        for value in values {
            assert!(matches!(rejection(SAMPLE, &[(pointer, json!(value))]), Rejection::OutOfRange(_)), "{pointer}");
        }
    }
}

#[test]
fn a_game_that_the_induction_does_not_cover() {
    for game in ["edge", "claw", "Bg:1"] {
        assert!(matches!(rejection(SAMPLE, &[("/statement/game", json!(game))]), Rejection::BadGame(_)));
    }
}

#[test]
fn a_bad_shape() {
    let (tiny, disconnected, third_row, mirrored, unreduced) = ("3", "1221", "37", "31", "333333");
    for shape in ["", "x", "303", tiny, disconnected, third_row, mirrored, unreduced] {
        assert_eq!(fault(SAMPLE, &[("/claims", json!({shape: 0}))]), Fault::BadShape, "{shape}");
    }
}

#[test]
fn a_shape_too_long() {
    for shape in ["1333313333133331".to_owned(), "133".repeat(19) + "3331", "13333333".repeat(100_000)] {
        assert_eq!(fault(SAMPLE, &[("/claims", json!({shape: 0}))]), Fault::ShapeTooLong);
    }
}

#[test]
fn an_initiator_with_no_good_opening() {
    assert_eq!(fault(PATHS, &[("/claims/111", json!(-1))]), Fault::NoGoodOpening("11111".to_owned()));
}

#[test]
fn a_responder_with_no_good_reply() {
    let expected = Fault::NoGoodReply { instance: "33".to_owned(), row: 0, column: 0 };
    assert_eq!(fault(SAMPLE, &[("/claims", json!({"33": 1}))]), expected);
}

#[test]
fn a_claim_that_needs_a_missing_one() {
    assert!(matches!(fault(SAMPLE, &[("/claims", json!({"3333": 0}))]), Fault::NoGoodReply { .. }));
}

/// "A path lasts at most one round" is true of every path that these claims spell out.
#[test]
fn base_cases_with_no_induction_step() {
    let statement = json!({"rows": 1, "game": "star", "initiator": "min", "side": "at_most",
                           "per_column": 0, "constant": 1, "denominator": 1, "from": 1});
    let edits = [("/statement", statement), ("/long", json!(5)), ("/claims", json!({"111": 1, "1111": 1, "11111": 1}))];
    assert_eq!(fault(PATHS, &edits), Fault::NoGoodOpening("11111111".to_owned()));
}

#[test]
fn a_constant_that_the_claims_do_not_give() {
    assert!(matches!(rejection(SAMPLE, &[("/statement/constant", json!(1))]), Rejection::LengthNotProved(2)));
}

#[test]
fn a_short_strip_that_breaks_the_statement() {
    assert!(matches!(rejection(SAMPLE, &[("/statement/from", json!(1))]), Rejection::LengthNotProved(1)));
}

#[test]
fn a_statement_true_of_one_parity_only() {
    let edits = [("/statement/constant", json!(1)), ("/statement/from", json!(21))];
    assert!(matches!(rejection(SAMPLE, &edits), Rejection::LengthNotProved(22)));
    assert!(check(&edited(SAMPLE, &edits[1..])).is_ok());
}
