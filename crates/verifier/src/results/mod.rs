//! From findings on single graphs to rows, summaries and tables for people.

mod range;
mod row;
mod stored;
mod summary;
pub mod text;
pub(crate) mod totals;
mod verdict;

pub use row::{COLUMNS, Row};
pub use stored::{SummarizeError, summarize};
pub use summary::Summary;
pub use totals::Totals;
pub use verdict::Verdict;
