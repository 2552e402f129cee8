//! Builds certificates for single graphs and proofs for whole families. Nothing here needs to be trusted:
//! `matcher-checker` checks all that it writes.

mod certificate;
pub mod classes;
mod family;
mod strip;
mod task;

pub use certificate::certify;
pub use family::{Proved, construction, prove_formula};
pub use matcher_checker::{Construction, FamilyBounds, Side, StripBound};
use matcher_checker::{Initiator, MAX_BYTES, Rejection};
use matcher_core::{Game, Pattern, Player, Unfinished};
pub use strip::{Goal, Proof, catalogue};
pub use task::{Task, prove_each};

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    /// The search ran out of time or was stopped.
    #[error("the search was stopped before it finished")]
    Unfinished,
    /// The search ended without a proof, which refutes nothing. This says what was tried.
    #[error("{0}")]
    NotFound(String),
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
    Thread(std::io::Error),
    /// The checker rejected what the prover built.
    #[error("the checker rejects the proof: {0}")]
    Rejected(#[from] Rejection),
}

impl From<Unfinished> for ProveError {
    fn from(_: Unfinished) -> Self {
        Self::Unfinished
    }
}

impl From<std::io::Error> for ProveError {
    fn from(refusal: std::io::Error) -> Self {
        Self::Thread(refusal)
    }
}

impl From<classes::Unlearned> for ProveError {
    fn from(reason: classes::Unlearned) -> Self {
        match reason {
            classes::Unlearned::Unfinished => Self::Unfinished,
            classes::Unlearned::OutOfMemory(cause) => cause.into(),
            _ => Self::NotFound(reason.to_string()),
        }
    }
}

/// The checker knows five patterns by name, and the others by their graphs and roots.
fn spelled(pattern: &Pattern) -> String {
    match pattern.name() {
        name @ ("star" | "stripe" | "unrooted" | "edge" | "claw") => name.to_owned(),
        _ => Pattern::new(pattern.graph().clone(), pattern.roots()).expect("it is a pattern").name().to_owned(),
    }
}

fn initiator_of(game: &Game) -> Initiator {
    match game.initiator {
        Player::Max => Initiator::Max,
        Player::Min => Initiator::Min,
    }
}
