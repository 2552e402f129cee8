//! The two binaries, run as a user runs them.

#[cfg(unix)]
mod docs;
mod draw;
mod generate;
mod hunt;
mod output;
mod play;
mod report;
mod proofs;
mod solve;
mod support;
mod verify;
mod sweeps;
