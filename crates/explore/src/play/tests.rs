use matcher_core::Pattern;
use matcher_graph::Graph;

use super::*;

fn ladder() -> Diagram {
    let graph = Graph::from_edges(6, [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]);
    Diagram::new(graph, None)
}

fn path(order: usize, names: Option<&[String]>) -> Diagram {
    Diagram::new(Graph::from_edges(order, (0..order).tuple_windows()), names)
}

fn transcript(diagram: Diagram, pattern: Pattern, person: Player, typed: &[u8]) -> String {
    let (game, mut screen) = (Game::new(pattern, Player::Max), Vec::new());
    Match { start: diagram.graph.vertices(), diagram, game, person, budget: Budget::default(), timeout: None }
        .play(typed, &mut screen)
        .unwrap();
    String::from_utf8(screen).unwrap()
}

#[track_caller]
fn assert_in_order(screen: &str, expected: &[&str]) {
    expected
        .iter()
        .fold(screen, |rest, text| rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in:\n{screen}")).1);
}

#[test]
fn a_grid_is_drawn_without_what_is_taken() {
    let diagram = ladder();
    assert_eq!(diagram.picture(diagram.graph.vertices(), Some(4)), " 0 ─ 1 ─ 2\n │   │   │\n 3 ─[4]─ 5\n");
    assert_eq!(diagram.picture([2, 4, 5].into_iter().collect(), None), " ·   ·   2\n         │\n ·   4 ─ 5\n");
}

#[test]
fn the_initiator_gets_hints_and_can_undo_a_slip() {
    let screen = transcript(path(6, None), Pattern::star(), Player::Max, b"hint\n2\nundo\nundo\n1\nh\n4\n");
    let expected = [
        "Legal openings: 1 2 3 4\n",
        "2 rounds in all (best): 1 4\n1 round in all: 2 3\n",
        "The solver takes 1 2 3.",
        "Game over after 1 round. Best play lasts 2 rounds.",
        "Round 1.\nLegal openings: 1 2 3 4\n",
        "There is no move to undo.",
        "2 rounds in all (best): 4\n",
        "Game over after 2 rounds. You matched best play.",
    ];
    assert_in_order(&screen, &expected);
}

#[test]
fn the_responder_may_leave_out_the_opening() {
    let screen = transcript(ladder(), Pattern::stripe(), Player::Min, b"hint\n1,2\nu\n{0, 4, 1}\nquit\nhint\n");
    let expected = [
        "The solver opens at 0.\nLegal replies: 0 1 2 | 0 1 4 | 0 3 4\n",
        "1 round in all (best): 0 1 4\n2 rounds in all: 0 1 2 | 0 3 4\n",
        "You take 0 1 2.",
        "Round 2. The solver opens at 3.",
        "You take 0 1 4.",
    ];
    assert_in_order(&screen, &expected);
    assert!(screen.ends_with("You matched best play. Type undo or quit.\n> "));
}

#[test]
fn a_typo_is_explained_and_changes_nothing() {
    let screen = transcript(path(6, None), Pattern::star(), Player::Max, b"hnit\n99\n-1\n\xff\n\n0\n1 4\n1\r\n1");
    let expected = ["`hnit` is not", "`99` is not", "`-1` is not", "`\u{FFFD}` is not", "Not a legal move: 0."];
    assert_in_order(&screen, &expected);
    assert_in_order(&screen, &["Not a legal move: 1 4.", "takes 0 1 2.", "Already taken: 1."]);
}

#[test]
fn any_name_can_be_typed_as_it_is_shown() {
    let names = ["New", "hint", "New York, NY", "\x1b[2J", "", "hint "].map(String::from);
    let screen =
        transcript(path(6, Some(&names)), Pattern::star(), Player::Max, b":hint\nNew York, NY\nundo\nhint\n'\n");
    let expected =
        ["(best): hint, '\n", r"takes hint, New York, NY, \u{1b}[2J.", "takes New, hint, New", "after 2 rounds"];
    assert_in_order(&screen, &expected);
    assert!(!screen.contains('\x1b'));
}

#[test]
fn random_typing_never_stops_a_match() {
    let mut rng = fastrand::Rng::with_seed(1);
    let words =
        ["0", "1", "2", "3", "4", "5", "9", " ", ",", "-", "é", "\n", "\n", "\n", "\nundo\n", "\nhint\n", "\nmoves\n"];
    for (order, person) in (0..8).cartesian_product(Player::BOTH) {
        let typed: String = (0..400).map(|_| words[rng.usize(..words.len())]).collect();
        let screen = transcript(path(order, None), Pattern::edge(), person, typed.as_bytes());
        assert_eq!(screen.matches("> ").count(), typed.lines().count() + 1);
    }
}

#[test]
fn billions_of_replies_are_neither_listed_nor_valued() {
    let clique = Diagram::new(Graph::from_edges(100, (0..100).array_combinations().map(|[u, v]| (u, v))), None);
    let screen = transcript(clique, "k8".parse().unwrap(), Player::Min, b"hint\n1 2 3\n93 94 95 96 97 98 99\n");
    let expected = [
        "(over 100000 in all)\n",
        "12 rounds in all (best): 0 1 2 3 4 5 6 7\nThere are too many",
        "Not a legal move: 0 1 2 3.",
        "You take 0 93 94 95 96 97 98 99.",
    ];
    assert_in_order(&screen, &expected);
}
