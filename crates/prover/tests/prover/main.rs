//! What the prover writes is accepted and true, and no damaged copy of it proves anything false.

mod certificates;
mod strips;

use matcher_checker::Initiator;
use matcher_core::{Game, Player};

fn game_of(name: &str, initiator: Initiator) -> Game {
    Game::new(name.parse().unwrap(), if initiator == Initiator::Max { Player::Max } else { Player::Min })
}

fn opponent(initiator: Initiator) -> Initiator {
    if initiator == Initiator::Max { Initiator::Min } else { Initiator::Max }
}
