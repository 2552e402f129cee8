//! The two binaries, run as a user runs them.

mod draw;
mod hunt;
mod play;
mod report;
mod solve;
mod support;
mod verify;
