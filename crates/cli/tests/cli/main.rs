//! The two binaries, run as a user runs them.

mod draw;
mod play;
mod solve;
mod support;
