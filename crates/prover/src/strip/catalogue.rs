//! The proofs that the project keeps in `results/proofs`.

use matcher_checker::Side::{AtLeast, AtMost};
use matcher_core::Player::{Max, Min};
use matcher_core::{Game, Pattern};

use super::Goal;

/// The best bounds that we know how to prove.
pub fn catalogue() -> Vec<Goal> {
    let (star, stripe) = (&Pattern::star(), &Pattern::stripe());
    let goals = [
        // rows, game, side, slope, from, window, period, long
        (2, (star, Max), AtLeast, (1, 2), 2, 2, 2, 4),
        (2, (star, Max), AtMost, (1, 2), 1, 2, 2, 4),
        (2, (star, Min), AtLeast, (1, 2), 2, 2, 2, 4),
        (2, (star, Min), AtMost, (1, 2), 1, 2, 2, 4),
        (2, (stripe, Max), AtLeast, (1, 2), 1, 2, 2, 4),
        (2, (stripe, Max), AtMost, (1, 2), 1, 2, 2, 4),
        (2, (stripe, Min), AtLeast, (1, 2), 2, 2, 2, 4),
        (2, (stripe, Min), AtMost, (1, 2), 1, 2, 2, 4),
        (3, (star, Max), AtLeast, (1, 1), 1, 32, 2, 4),
        (3, (star, Min), AtLeast, (5, 7), 1, 7, 1, 5),
        (3, (star, Min), AtMost, (5, 7), 1, 5, 1, 7),
        (3, (stripe, Max), AtLeast, (1, 1), 1, 2, 1, 5),
        (3, (stripe, Min), AtLeast, (3, 4), 1, 6, 1, 5),
        (3, (stripe, Min), AtMost, (3, 4), 1, 2, 1, 5),
        (4, (star, Max), AtLeast, (5, 4), 1, 3, 1, 5),
        (4, (star, Min), AtLeast, (1, 1), 1, 3, 1, 5),
        (4, (star, Min), AtMost, (1, 1), 1, 3, 1, 5),
        (4, (stripe, Max), AtLeast, (7, 6), 1, 5, 1, 7),
        (4, (stripe, Min), AtLeast, (1, 1), 1, 4, 1, 5),
        (4, (stripe, Min), AtMost, (1, 1), 1, 3, 1, 5),
    ];
    let goals = goals.map(|(rows, (pattern, initiator), side, slope, from, window, period, long)| Goal {
        rows,
        game: Game::new(pattern.clone(), initiator),
        side,
        slope,
        from,
        window,
        period,
        long,
    });
    goals.into()
}
