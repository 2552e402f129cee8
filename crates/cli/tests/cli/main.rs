//! The two binaries, run as a user runs them.

mod solve;
mod support;
