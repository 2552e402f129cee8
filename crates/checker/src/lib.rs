//! Certificate formats for the generalized matcher game, and their checker.
