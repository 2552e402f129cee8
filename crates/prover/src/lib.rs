//! Builds certificates for single graphs and proofs for strips. Nothing here needs to be trusted:
//! `matcher-checker` checks all that it writes.

mod certificate;
mod strip;

pub use certificate::certify;
use matcher_checker::{Initiator, MAX_BYTES, Rejection};
pub use matcher_checker::{Side, StripBound};
use matcher_core::{Game, Player, Unfinished};
pub use strip::{Goal, Proof, catalogue, proved_bounds};

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    /// The search ran out of time or was stopped.
    #[error("the search was stopped before it finished")]
    Unfinished,
    /// The search ended without a proof, which does not make the bound false.
    #[error("no strategy within this window proves this slope; try a wider window or a weaker slope")]
    NotFound,
    /// The search outgrew its table.
    #[error("there are too many shapes to search; try a narrower window")]
    TooManyShapes,
    /// The certificate outgrew what the checker reads.
    #[error("the certificate would be over the checker's limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The goal is outside the prover's limits.
    #[error("{0}")]
    OutOfRange(&'static str),
    /// The search does not fit in the memory budget.
    #[error(transparent)]
    OutOfMemory(#[from] matcher_core::OutOfMemory),
    /// The system refused the search its thread.
    #[error("cannot start the search: {0}")]
    Thread(#[from] std::io::Error),
    /// The checker rejected what the prover built.
    #[error("the checker rejects the proof: {0}")]
    Rejected(#[from] Rejection),
}

impl From<Unfinished> for ProveError {
    fn from(_: Unfinished) -> Self {
        Self::Unfinished
    }
}

fn initiator_of(game: &Game) -> Initiator {
    match game.initiator {
        Player::Max => Initiator::Max,
        Player::Min => Initiator::Min,
    }
}
