//! From findings on single graphs to rows, summaries and tables for people.

mod row;
mod summary;
pub(crate) mod tally;
pub mod text;
mod verdict;

pub use row::{COLUMNS, Row};
pub use summary::{Exhibit, Summary};
pub use tally::Tally;
pub use verdict::Verdict;
