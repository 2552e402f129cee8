//! The sweep engine: ordered parallel work with progress, time-outs, resume and shards.
//!
//! A [`Sweep`] says what to do with one graph. [`run`] does it to every graph of a [`Source`], and gives the same bytes
//! and the same [`Tally`] whatever the threads, and however often it is killed and resumed or split into [`Shards`].
//! [`stream`] writes nothing, and hands the caller typed rows.
//!
//! ```
//! use matcher_graph::Graph;
//! use matcher_output::{Cell, Column};
//! use matcher_sweep::{Chunk, Event, Options, Question, Slot, Source, Sweep, Task};
//!
//! struct Sizes;
//!
//! impl Sweep for Sizes {
//!     type Tag = ();
//!     type Tally = u64;
//!
//!     fn question(&self) -> Question {
//!         Question::new("sizes", &())
//!     }
//!
//!     fn columns(&self) -> Vec<Column> {
//!         vec![Column::text("graph6"), Column::literal("size")]
//!     }
//!
//!     fn work(&self, task: Task<()>, slot: Slot<u64>) {
//!         let page = slot.open(true);
//!         page.rows.graph6(&task.graph6()).number(task.graph.size()).end();
//!         page.tally += task.graph.size() as u64;
//!     }
//! }
//!
//! let path = |order| Graph::from_edges(order, (1..order).map(|v| (v - 1, v)));
//! let chunks = (1..=4).map(move |order| Ok(Chunk::members((), move || [path(order)])));
//! let mut sizes = Vec::new();
//! let total = matcher_sweep::stream(&Sizes, Source::new(chunks), &Options::default(), |event| {
//!     if let Event::Rows(rows) = event {
//!         sizes.extend(rows.cells().map(|row| row[1].clone()));
//!     }
//!     Ok(())
//! })?;
//! assert_eq!((sizes, total), ([0, 1, 2, 3].map(Cell::Number).into(), 6));
//! # Ok::<(), matcher_sweep::Error>(())
//! ```

mod engine;
mod error;
mod options;
mod question;
mod run;
mod shard;
mod source;
mod store;
mod sweep;

pub use error::Error;
pub use options::Options;
pub use question::Question;
pub use run::{Event, Progress, run, stream};
pub use shard::Shard;
pub use source::{Chunk, Source};
pub use store::Shards;
pub use sweep::{Ending, Page, Slot, Sweep, Tally, Task};
