//! Files that no prover wrote. Each starts out claiming far too much, and gives way only where the checker objects.
//! Whatever is accepted in the end must agree with the solver.

mod certificates;
mod strips;

use fastrand::Rng;
use matcher_checker::Initiator;
use matcher_core::{Game, Player};

fn any<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn game_of(pattern: &str, initiator: Initiator) -> Game {
    Game::new(pattern.parse().unwrap(), if initiator == Initiator::Max { Player::Max } else { Player::Min })
}
