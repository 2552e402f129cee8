//! The sample's graph is two stars, with centres 0 and 6 and five leaves each, beside the path 12–13–…–17.

use matcher_checker::{Fault, Rejection, Side, check};
use serde_json::{Value, json};

use crate::{edited, rejection};

pub const SAMPLE: &str = include_str!("../data/certificate-1.json");

#[track_caller]
fn fault(pointer: &str, value: Value) -> Fault {
    match rejection(SAMPLE, &[(pointer, value)]) {
        Rejection::Step { fault, .. } => fault,
        other => panic!("{other}"),
    }
}

#[test]
fn the_stored_sample_is_accepted() {
    assert!(check(SAMPLE.as_bytes()).unwrap().to_string().starts_with("star/max = 4 on Q"));
}

#[test]
fn a_pattern_may_be_spelled_out() {
    assert!(check(&edited(SAMPLE, &[("/game", json!("Bg:1"))])).is_ok());
}

#[test]
fn a_bad_graph() {
    assert!(matches!(rejection(SAMPLE, &[("/graph6", json!("Q"))]), Rejection::BadGraph(_)));
}

#[test]
fn a_graph_in_any_spelling_but_plain_graph6() {
    let with_graph = |text| {
        edited(
            SAMPLE,
            &[("/graph6", json!(text)), ("/value", json!(1)), ("/at_least", json!([])), ("/at_most", json!([]))],
        )
    };
    assert!(check(&with_graph("Bg")).is_ok());
    for text in [":Bd", "Bh", "~??Bg", ">>graph6<<Bg", "Bg\n"] {
        assert!(check(&with_graph(text)).is_err(), "{text}");
    }
}

#[test]
fn a_cover_vertex_outside_the_graph() {
    assert_eq!(fault("/at_most/0", json!(["3f", 2, {"cover": [0, 18]}])), Fault::NoSuchVertex(18));
}

#[test]
fn a_second_step_on_a_position_replaces_the_first() {
    let steps = |bounds: [u16; 2]| {
        let [first, second] = bounds.map(|bound| json!(["03F000", bound, {"open": 13}]));
        check(&edited(SAMPLE, &[("/at_least", json!([first, second]))]))
    };
    assert!(steps([1, 2]).is_ok());
    assert!(matches!(steps([2, 1]), Err(Rejection::ValueNotProved { proved: 3, .. })));
}

#[test]
fn a_bad_game() {
    let (disconnected, one_vertex, nine_vertices) = ("B_:0", "@:0", "HhCGGC@:0");
    for game in
        ["moon", "Bg", "Bg:", "Bg:3", "Bg:1+1", "Bg:01", "Bh:1", ":Bd:1", disconnected, one_vertex, nine_vertices]
    {
        assert!(matches!(rejection(SAMPLE, &[("/game", json!(game))]), Rejection::BadGame(_)), "{game}");
    }
}

#[test]
fn a_value_too_high() {
    let rejection = rejection(SAMPLE, &[("/value", json!(5))]);
    assert!(matches!(rejection, Rejection::ValueNotProved { side: Side::AtLeast, proved: 4 }));
}

#[test]
fn a_value_too_low() {
    let rejection = rejection(SAMPLE, &[("/value", json!(3))]);
    assert!(matches!(rejection, Rejection::ValueNotProved { side: Side::AtMost, proved: 4 }));
}

#[test]
fn a_position_outside_the_graph() {
    for position in ["", "0x3f", "7ffff", "3g", "-1", &"f".repeat(1000)] {
        assert_eq!(fault("/at_most/0/0", json!(position)), Fault::BadPosition);
    }
}

#[test]
fn a_rule_of_the_other_player() {
    assert_eq!(fault("/at_most/0/2", json!({"open": 0})), Fault::WrongSide);
    assert_eq!(fault("/at_most/0/2", json!({"apart": [1, 0, 2]})), Fault::WrongSide);
    assert_eq!(fault("/at_least/0/2", json!({"reply": [12, 13, 14]})), Fault::WrongSide);
    assert_eq!(fault("/at_least/0/2", json!({"cover": [14, 15]})), Fault::WrongSide);
}

#[test]
fn an_illegal_opening() {
    for opening in [12, 0, 60_000] {
        assert_eq!(fault("/at_least/0/2/open", json!(opening)), Fault::IllegalOpening(opening));
    }
}

#[test]
fn an_opening_with_a_bad_reply() {
    assert_eq!(fault("/at_least/0/2/open", json!(14)), Fault::ReplyBreaksBound(vec![13, 14, 15]));
}

#[test]
fn an_illegal_reply() {
    for copy in [&[12, 14, 13][..], &[12, 13, 12], &[1, 0, 2], &[12, 13], &[12, 13, 60_000]] {
        assert_eq!(fault("/at_most/2/2/reply", json!(copy)), Fault::IllegalReply(copy.to_vec()));
    }
}

#[test]
fn a_reply_that_breaks_the_bound() {
    assert_eq!(fault("/at_most/2/1", json!(1)), Fault::ReplyBreaksBound(vec![12, 13, 14]));
}

#[test]
fn an_opening_that_is_in_a_reply_but_not_its_root() {
    assert_eq!(fault("/at_most/2/2/reply", json!([12, 13, 14, 15, 16, 17])), Fault::Unanswered(14));
}

#[test]
fn a_round_claimed_where_there_is_no_copy() {
    let edits = [("/initiator", json!("min")), ("/at_least", json!([["3", 1, {"reply": []}]]))];
    assert!(matches!(rejection(SAMPLE, &edits), Rejection::Step { fault: Fault::WeakerBound(0), .. }));
}

#[test]
fn a_cover_that_misses_a_copy() {
    assert_eq!(fault("/at_most/0/2/cover", json!([1])), Fault::CoverMissesCopy);
}

#[test]
fn a_cover_larger_than_the_bound() {
    assert_eq!(fault("/at_most/0/2/cover", json!([0, 1])), Fault::WeakerBound(2));
}

#[test]
fn copies_that_one_round_could_both_touch() {
    let step = json!(["3f000", 2, {"apart": [12, 13, 14, 15, 16, 17]}]);
    assert_eq!(fault("/at_least/1", step), Fault::TooClose(vec![15, 16, 17]));
    let path = matcher_graph::Graph::from_edges(7, (1..7).map(|v| (v - 1, v)));
    let step = json!(["7f", 2, {"apart": [0, 1, 2, 4, 5, 6]}]);
    let one_vertex_between = rejection(SAMPLE, &[("/graph6", json!(path.to_graph6())), ("/at_least/0", step)]);
    assert!(matches!(one_vertex_between, Rejection::Step { fault: Fault::TooClose(_), .. }));
}

#[test]
fn fewer_copies_apart_than_the_bound() {
    assert_eq!(fault("/at_least/1/1", json!(2)), Fault::WeakerBound(1));
}

#[test]
fn a_map_that_is_no_isomorphism() {
    let maps = [&[1, 0, 2, 3, 4, 5][..], &[0, 1, 1, 3, 4, 5], &[0, 1, 2, 3, 4], &[0, 1, 2, 3, 4, 18]];
    for map in maps {
        assert_eq!(fault("/at_most/1/2/map", json!(map)), Fault::NotIsomorphism);
    }
    let gains_an_edge = json!(["6", 0, {"map": [0, 1]}]);
    assert_eq!(fault("/at_most/1", gains_an_edge), Fault::NotIsomorphism);
}

#[test]
fn a_cycle_of_steps() {
    assert_eq!(fault("/at_most/0/2", json!({"map": [6, 7, 8, 9, 10, 11]})), Fault::WeakerBound(2));
    assert_eq!(fault("/at_most/0/2", json!({"map": [0, 1, 2, 3, 4, 5]})), Fault::WeakerBound(2));
}

#[test]
fn the_failing_step_is_named() {
    let rejection = rejection(SAMPLE, &[("/at_most/1/2/map/0", json!(7))]);
    assert_eq!(rejection.to_string(), "step 1 of at_most: the map is not an isomorphism");
}

/// The 2×4 grid, cut into two squares.
const SQUARES: &str = include_str!("../data/certificate-2.json");

#[test]
fn regions_need_the_second_version_a_p3_and_maximizer_responding() {
    assert_eq!(check(SQUARES.as_bytes()).unwrap().to_string(), "star/min = 2 on GrGWOK");
    for edit in [("/format", json!("matcher-certificate/1")), ("/game", json!("edge")), ("/initiator", json!("max"))] {
        assert!(matches!(rejection(SQUARES, &[edit]), Rejection::Step { fault: Fault::WrongSide, .. }));
    }
}

#[test]
fn regions_that_are_no_partition() {
    for regions in [json!(["f"]), json!(["1f", "f0"]), json!(["f", "1f0"]), json!(["f", "g0"])] {
        let rejection = rejection(SQUARES, &[("/at_least/0/2/regions", regions)]);
        assert!(matches!(rejection, Rejection::Step { fault: Fault::BadRegions, .. }));
    }
}

#[test]
fn regions_worth_less_than_the_bound() {
    let rejection = rejection(SQUARES, &[("/at_least/0/2/regions", json!(["3", "3c", "c0"]))]);
    assert!(matches!(rejection, Rejection::Step { fault: Fault::WeakerBound(1), .. }));
}
