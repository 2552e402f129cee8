//! Facts about one graph, asked for in any order.

use std::time::Duration;

use fastrand::Rng;
use matcher_core::{Budget, Facts, Named, Solver, oracle, packing_number, smallest_maximal_packing};

use crate::graphs::*;

#[test]
fn answers_do_not_depend_on_the_questions_before() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
    let games = games(&["star", "stripe", "edge", "claw", "k3", "p4", "Ch:0", "Ch:1"]);
    for order in [6, 9, 12, 12, 12] {
        let graph = any_kind(&mut rng, order);
        let values: Vec<_> = games.iter().map(|game| oracle::value(&graph, game)).collect();
        let mut facts = Facts::new(&graph, &budget);
        for _ in 0..100 {
            let (index, rounds) = (rng.usize(..games.len()), rng.usize(..8));
            let (game, pattern, value) = (&games[index], &games[index].pattern, values[index]);
            match rng.u8(..5) {
                0 => assert_eq!(facts.value(game), Ok(value)),
                1 => assert_eq!(facts.is_perfect(game), Ok(value * pattern.order() == order)),
                2 => assert_eq!(facts.lasts(game, rounds), Ok(value >= rounds)),
                3 => assert_eq!(facts.packing(pattern), packing_number(&graph, pattern, &budget)),
                _ => assert_eq!(
                    facts.smallest_maximal_packing(pattern),
                    smallest_maximal_packing(&graph, pattern, &budget)
                ),
            }
            assert!((facts.bounds(game).lower..=facts.bounds(game).upper).contains(&value));
        }
    }
}

#[test]
fn a_winning_opening_is_one_whose_value_is_perfect() {
    let (mut rng, budget, mut winning) = (Rng::with_seed(2), Budget::default(), 0);
    for order in [6, 7, 9, 12].repeat(5) {
        let graph = any_kind(&mut rng, order);
        let mut facts = Facts::new(&graph, &budget);
        for game in named_games() {
            let values = Solver::new(&graph, &game, &budget).opening_values(graph.vertices()).unwrap();
            for opening in 0..order {
                let wins = game.perfect_rounds(order).is_some_and(|rounds| values.contains(&(opening, rounds)));
                assert_eq!(facts.is_winning_opening(&game, opening), Ok(wins), "{graph:?} {game} {opening}");
                winning += usize::from(wins);
            }
        }
    }
    assert!(winning > 0);
}

#[test]
fn bounds_settle_a_question_that_the_search_had_no_time_for() {
    let (graph, budget) = (grid(12, 12), Budget::default().with_timeout(Duration::ZERO));
    let mut facts = Facts::new(&graph, &budget);
    assert!(facts.value(Named::StripeMin).is_err());
    assert_eq!(facts.lasts(Named::StripeMin, 20), Ok(true));
}
