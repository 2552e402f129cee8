//! Best openings and best lines.

use fastrand::Rng;
use itertools::Itertools;
use matcher_core::{Budget, Game, Player, Round, Solver, oracle};
use matcher_graph::{Graph, VertexSet};

use crate::graphs::*;

/// Each legal opening with its first best reply and their value, all by the oracle.
fn rounds(graph: &Graph, game: &Game, remaining: VertexSet) -> Vec<(Round, usize)> {
    let after = |copy: VertexSet| 1 + oracle::value(&graph.induced(&(remaining - copy).iter().collect_vec()), game);
    let best_reply = |opening| {
        let replies = game.pattern.replies(graph, remaining, opening).into_iter();
        let rounds = replies.map(|copy| (Round { opening, copy: copy.iter().collect() }, after(copy)));
        best(game.initiator.opponent(), rounds.collect()).into_iter().next()
    };
    remaining.iter().filter_map(best_reply).collect()
}

fn best(player: Player, rounds: Vec<(Round, usize)>) -> Vec<(Round, usize)> {
    rounds.into_iter().max_set_by_key(|&(_, value)| if player == Player::Max { value } else { !value })
}

#[test]
fn best_play_takes_the_lowest_numbered_best_moves() {
    let (mut rng, budget) = (Rng::with_seed(8), Budget::default());
    for order in (4..=11).cycle().take(24) {
        let graph = any_kind(&mut rng, order);
        for game in named_games() {
            let (mut solver, mut remaining) = (Solver::new(&graph, &game, &budget), graph.vertices());
            let (line, value) = (solver.best_line().unwrap(), oracle::value(&graph, &game));
            assert_eq!(line.len(), value);
            assert_eq!(solver.is_perfect(), Ok(value * game.pattern.order() == order));
            for round in line {
                let legal = rounds(&graph, &game, remaining);
                for (Round { opening, copy }, value) in &legal {
                    assert_eq!(solver.opening_value(remaining, *opening), Ok(Some(*value)));
                    assert_eq!(solver.best_reply(remaining, *opening), Ok(Some(copy.iter().copied().collect())));
                }
                let best = best(game.initiator, legal);
                assert_eq!(solver.best_openings(remaining), Ok(best.iter().map(|(round, _)| round.opening).collect()));
                assert_eq!(round, best[0].0, "{graph:?} {game}");
                remaining -= round.copy.into_iter().collect();
            }
            assert!(game.pattern.openings(&graph, remaining).is_empty());
        }
    }
}

#[test]
fn lines_are_in_the_callers_labels() {
    let (graph, budget) = (shuffled(&mut Rng::with_seed(9), &grid(3, 9)), Budget::default());
    for game in p3_games() {
        let (line, mut remaining) = (Solver::new(&graph, &game, &budget).best_line().unwrap(), graph.vertices());
        assert_eq!(line.len(), value(&graph, &game));
        for round in line {
            let copy = round.copy.into_iter().collect();
            assert!(game.pattern.replies(&graph, remaining, round.opening).contains(&copy));
            remaining -= copy;
        }
        assert!(game.pattern.openings(&graph, remaining).is_empty());
    }
}

#[test]
fn the_replies_that_are_listed_have_every_value() {
    let (mut rng, budget) = (Rng::with_seed(10), Budget::default());
    for order in [9, 14, 16, 16] {
        let graph = with_twins(&mut rng, order);
        for game in named_games() {
            let (mut solver, all) = (Solver::new(&graph, &game, &budget), graph.vertices());
            assert_eq!(solver.openings(all), Ok(game.pattern.openings(&graph, all).iter().collect()));
            for opening in all {
                let (listed, legal) =
                    (solver.replies(all, opening).unwrap(), game.pattern.replies(&graph, all, opening));
                assert_eq!(listed, legal.iter().copied().filter(|copy| listed.contains(copy)).collect_vec());
                let mut values = |copies: &[VertexSet]| {
                    copies.iter().map(|&copy| solver.reply_value(all, copy).unwrap()).unique().collect_vec()
                };
                assert_eq!(values(&listed), values(&legal), "{graph:?} {game} {opening}");
            }
        }
    }
}
