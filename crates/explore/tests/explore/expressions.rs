//! The expression language: its arithmetic, its laziness and its errors.

use std::time::Duration;

use matcher_core::{Budget, Game, Pattern, Player, oracle};
use matcher_explore::{Condition, EvalError, Quantity, Scope, Variable, check_packing};
use matcher_graph::Graph;

/// The 2×3 grid.
const LADDER: &str = "EkSg";

fn star_max() -> Game {
    Game::new(Pattern::star(), Player::Max)
}

fn on_ladder<T>(ask: impl FnOnce(&mut Scope) -> T) -> T {
    ask(&mut Scope::new(&Graph::from_graph6(LADDER).unwrap(), &Budget::default()))
}

fn test(scope: &mut Scope, source: &str) -> Result<bool, EvalError> {
    source.parse::<Condition>().unwrap().test(scope, &star_max())
}

fn number(source: &str) -> Result<String, EvalError> {
    let number = on_ladder(|scope| source.parse::<Quantity>().unwrap().evaluate(scope, &star_max()))?;
    Ok(number.map_or("undefined".into(), |number| number.to_string()))
}

#[test]
fn arithmetic_is_exact() {
    for (source, expected) in [
        ("0.1 + 0.2", "3/10"),
        ("1 - 2 - 3", "-4"),
        ("12 / 2 / 4 * 3", "9/2"),
        ("-2^2 + 2**3^2", "508"),
        ("(2/3)^-2", "9/4"),
        ("floor(-7/2) * 10 + ceil(-7/2)", "-43"),
        ("ceil(7/2) + abs(-1/2)", "9/2"),
        ("-7 % 3", "2"),
        ("7 mod -3", "-2"),
        ("7/2 % (2/3)", "1/6"),
        ("min(3, 1/2, 2) + MAX(Order, size)", "15/2"),
        ("2^62 / 3 * (3 / 2^62)", "1"),
        ("bipartite + tree + (order > 5)", "2"),
        ("stripe_max / packing", "1/2"),
        ("10 * min_degree + max_degree", "23"),
        ("0^-1", "undefined"),
        ("1 % 0", "undefined"),
    ] {
        assert_eq!(number(source).as_deref(), Ok(expected), "{source}");
    }
}

#[test]
fn overflow_is_an_error() {
    for source in ["2^63", "2^62 + 2^62", "-(2^62) * 2", "1 / 2^62 / 3", "3^9999999999"] {
        assert_eq!(number(source), Err(EvalError::Overflow), "{source}");
    }
}

#[test]
fn logic_has_the_usual_precedence() {
    for (source, expected) in [
        ("true or true and false", true),
        ("not tree and not connected", false),
        ("!tree && (order = 5 || size ≥ 7)", true),
        ("not order < 3", true),
        ("1 < value <= 2 != 3", true),
        ("3 > 2 > 2", false),
        ("connected == true", true),
    ] {
        assert_eq!(on_ladder(|scope| test(scope, source)), Ok(expected), "{source}");
    }
}

#[test]
fn a_comparison_that_divides_by_zero_is_false_and_noted() {
    for (source, holds, noted) in [
        ("1 / tree > 0", false, true),
        ("1 / tree != 0", false, true),
        ("not 1 / tree > 0", true, true),
        ("star_max < 1 / 0 or connected", true, true),
        ("tree and 1 / tree > 0", false, false),
    ] {
        assert_eq!(on_ladder(|scope| (test(scope, source), scope.divided_by_zero())), (Ok(holds), noted), "{source}");
    }
}

#[test]
fn games_and_thresholds_agree_with_the_oracle() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::default());
    for _ in 0..12 {
        let pairs = (0..9).flat_map(|v| (0..v).map(move |u| (u, v)));
        let graph = Graph::from_edges(9, pairs.filter(|_| rng.u8(..4) == 0));
        for variable in Variable::all() {
            let Some((pattern, player @ ("max" | "min"))) = variable.name().split_once('_') else { continue };
            if !["star", "stripe", "unrooted", "edge", "claw", "p4", "k3"].contains(&pattern) {
                continue;
            }
            let game = Game::new(pattern.parse().unwrap(), player.parse().unwrap());
            let value = oracle::value(&graph, &game) as i32;
            assert_eq!(Scope::new(&graph, &budget).get(variable, &star_max()), Ok(value as usize));
            for halves in [-1, 2 * value - 1, 2 * value, 2 * value + 1, 99] {
                let order = (2 * value).cmp(&halves);
                for (relation, converse, expected) in
                    [("<", ">", order.is_lt()), ("<=", ">=", order.is_le()), ("==", "==", order.is_eq())]
                {
                    for source in
                        [format!("{variable} {relation} {halves}/2"), format!("{halves}/2 {converse} {variable}")]
                    {
                        assert_eq!(
                            test(&mut Scope::new(&graph, &budget), &source),
                            Ok(expected),
                            "{source} on {graph:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn value_and_packing_follow_the_game_in_play() {
    let answers = on_ladder(|scope| {
        ["star", "stripe", "edge", "c4", "k3", "c4"].map(|pattern| {
            let game = Game::new(pattern.parse().unwrap(), Player::Max);
            ["value", "packing"].map(|name| scope.get(name.parse().unwrap(), &game).unwrap())
        })
    });
    assert_eq!(answers, [[2, 2], [1, 2], [3, 3], [1, 1], [0, 0], [1, 1]]);
}

#[test]
fn an_unfinished_search_decides_nothing_and_is_not_always_needed() {
    let torus = Graph::from_edges(144, (0..144).flat_map(|v| [(v, (v + 1) % 144), (v, (v + 12) % 144)]));
    let spent = Budget::default().with_timeout(Duration::ZERO);
    let mut scope = Scope::new(&torus, &spent);
    assert_eq!(test(&mut scope, "tree and star_min == 40"), Ok(false));
    assert_eq!(test(&mut scope, "star_min == 40 or connected"), Ok(true));
    assert_eq!(test(&mut scope, "star_min == 40 and connected"), Err(EvalError::Unfinished));
    assert_eq!(test(&mut scope, "not star_min == 40"), Err(EvalError::Unfinished));
}

#[test]
fn errors_point_at_the_fault() {
    for (source, carets, cause) in [
        ("stripe_max < ceil(pakcing / 2)", "                  ^^^^^^^", "did you mean `packing`?"),
        ("stripe/max > 1", "^^^^^^", "write `stripe_max`"),
        ("1 ≤ ciel(order)", "    ^^^^", "did you mean `ceil`?"),
        ("petersen", "^^^^^^^^", "use order, size"),
        ("packing(p9) > 1", "        ^^", "2 to 8 vertices"),
        ("packing(3) > 1", "        ^", "name of a pattern"),
        ("2 order > 1", "  ^^^^^", "operator"),
        ("(order > 1", "^", "never closed"),
        ("order > 1)", "         ^", "closes nothing"),
        ("order >", "       ^", "missing"),
        ("", "^", "missing"),
        ("tree and order - 1", "         ^^^^^^^^^", "not a condition"),
        ("min(order) > 1", "^^^", "two or more"),
        ("order^(1/2) > 1", "      ^^^^^", "whole"),
        ("order > 1.2.3", "        ^^^^^", "not a number"),
        ("order $ 1", "      ^", "no meaning"),
    ] {
        let message = source.parse::<Condition>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.ends_with(&format!("\n    {source}\n    {carets}")), "{message}");
    }
}

#[test]
fn nesting_is_limited_and_length_is_not() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(number(&nested(64)).unwrap(), "1");
    for source in [nested(65), "-".repeat(50_000), "not ".repeat(50_000), "2^".repeat(50_000), "abs(".repeat(50_000)] {
        assert!(source.parse::<Quantity>().unwrap_err().to_string().contains("limit of 64"));
    }
    assert_eq!(number(&("1+".repeat(50_000) + "1")).unwrap(), "50001");
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = "( ) , - ^ / % * + < = not and or min( ceil( order tree 0 3 .5 9223372036854775807 é ≤".split(' ');
    let (pieces, mut rng, mut parsed) = (pieces.collect::<Vec<_>>(), fastrand::Rng::with_seed(2), 0);
    for _ in 0..50_000 {
        let source: Vec<_> = (0..rng.usize(..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        match source.join(" ").parse::<Quantity>() {
            Ok(quantity) => parsed += usize::from(on_ladder(|scope| quantity.evaluate(scope, &star_max())).is_ok()),
            Err(error) => assert!(error.to_string().ends_with('^')),
        }
    }
    assert!(parsed > 1000);
}

#[test]
fn a_bare_packing_is_refused_beside_a_game_of_another_pattern() {
    for (source, in_play, is_clear) in [
        ("edge_max < packing", "star", false),
        ("lower_packing > 1 and claw_min > 1", "star", false),
        ("stripe_max < packing", "edge", false),
        ("edge_max < packing", "edge,star", false),
        ("edge_max < packing", "k2", true),
        ("s2_min < packing + stripe_max", "star,unrooted", true),
        ("edge_max < packing(edge) + value", "star", true),
    ] {
        let games: Vec<_> = in_play.split(',').map(|name| Game::new(name.parse().unwrap(), Player::Max)).collect();
        let checked = check_packing(source.parse::<Condition>().unwrap().variables(), &games);
        assert_eq!(checked.is_ok(), is_clear, "{source} in {in_play}");
    }
    assert_eq!(number("100 * packing(edge) + 10 * PACKING( P3 ) + packing(c4)").unwrap(), "321");
    assert_eq!(number("10 * lower_packing(edge) + lower_packing").unwrap(), "21");
}

#[test]
fn a_forest_has_infinite_girth_and_infinite_diameter() {
    let (forest, budget) = (Graph::from_edges(4, [(0, 1), (1, 2)]), Budget::default());
    for (source, expected) in [
        ("girth", "inf"),
        ("1 - diameter / 2", "-inf"),
        ("girth >= 5 and 2^62 < girth and girth == diameter and -girth < value", "true"),
        ("value >= girth or girth <= 2^62 or perfect > diameter", "false"),
        ("min(floor(girth), order) + 1 / girth^2", "4"),
        ("girth - diameter", ""),
        ("0 * girth", ""),
        ("girth % 2", ""),
    ] {
        let reading = source.parse::<Quantity>().unwrap().read(&mut Scope::new(&forest, &budget), &star_max());
        assert_eq!(reading.unwrap().to_string(), expected, "{source}");
    }
}
