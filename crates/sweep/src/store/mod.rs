//! Keeps a sweep's results: in its output, and in the journal beside it that resuming and merging read.

mod earlier;
mod files;
mod journal;
mod merge;
mod open;
mod rewrite;
mod tail;
mod writer;

pub use earlier::EarlierRuns;
pub use journal::End;
pub use merge::Shards;
pub use writer::JournaledOutput;
