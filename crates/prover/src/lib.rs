//! Builds certificates and proofs for the generalized matcher game.
