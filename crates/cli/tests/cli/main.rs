//! The two binaries, run as a user runs them.

#[cfg(unix)]
mod docs;
mod draw;
mod explain;
mod generate;
mod hunt;
mod output;
mod play;
mod proofs;
mod report;
#[cfg(unix)]
mod slurm;
mod solve;
mod support;
mod sweeps;
mod table;
mod verify;
