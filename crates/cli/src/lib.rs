//! The verify and matcher commands for the generalized matcher game.
