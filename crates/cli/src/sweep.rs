//! Sweeps, with their notes and progress on standard error.

use matcher_sweep::{Error, Options, Shards, Source, Sweep};

/// Does `sweep` to every graph of `source`, writes its rows, and gives its tally.
pub fn run<S: Sweep>(sweep: &S, source: Source<S::Tag>, options: &Options) -> Result<S::Tally, Error> {
    matcher_sweep::run(sweep, source, options)
}

/// Writes what the unsharded `sweep` would have written, and gives its tally.
pub fn merge<S: Sweep>(sweep: &S, shards: Shards, options: &Options) -> Result<S::Tally, Error> {
    shards.merge(sweep, options)
}
