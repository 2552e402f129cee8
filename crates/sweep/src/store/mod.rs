//! Keeps a sweep's results: in its output, and in the journal beside it that resuming and merging read.

mod journal;
mod ledger;
mod merge;
mod past;
mod recorder;

pub use journal::End;
pub use ledger::Ledger;
pub use merge::Shards;
pub use past::Past;
