use crate::support::matcher;

#[test]
fn a_grid_gets_a_board_and_the_end_of_input_ends_the_game() {
    let screen = matcher("play --graph6 EkSg").stdin("oops\n").ok();
    assert!(screen.starts_with("star/max: you initiate as Maximizer"), "{screen}");
    assert!(screen.contains(" 0 ─ 1 ─ 2\n │   │   │\n 3 ─ 4 ─ 5\n"), "{screen}");
}

#[test]
fn a_side_is_named_by_role_or_by_aim() {
    let play =
        |side: &str| matcher("play --family grid2:3 --game stripe --initiator min --as").arg(side).stdin("hint\n").ok();
    assert!(play("responder").contains("you respond as Maximizer"));
    assert_eq!(play("responder"), play("max"));
    assert_eq!(play("initiator"), play("min"));
}

#[test]
fn a_solver_out_of_time_says_so() {
    let ran = matcher("play --family grid:20x20 --game stripe --initiator min --timeout 0.01 --threads 1").run();
    assert_eq!((ran.code, ran.stderr.as_str()), (3, "the solver ran out of time\n"));
}

#[test]
fn a_hint_on_a_large_star_gives_one_reply() {
    let play = matcher("play --family complete-bipartite:1x1023 --game star/max --as responder --timeout 20");
    let screen = play.stdin("hint\n").ok();
    assert!(screen.contains("1 round in all (best): 0 1 2\nThere are too many replies"), "{screen}");
}

#[test]
fn a_match_can_start_from_mid_game() {
    let screen = matcher("play --family grid2:4 --remove 0,1,5").stdin("1\n").ok();
    assert!(screen.contains("Best play lasts 1 round.") && screen.contains(" ·   ·   2 ─ 3\n"), "{screen}");
    assert!(screen.contains("Already taken: 1."), "{screen}");
}
