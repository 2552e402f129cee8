//! The engine, driven by a job whose hard graphs are hard on demand.

mod census;
mod order;
mod resume;
mod shards;
