//! What stands around the search: names, facts, petgraph graphs and theorems.

mod facts;
#[allow(dead_code)]
#[path = "../solver/graphs.rs"]
mod graphs;
mod names;
mod nodes;
mod tables;
mod theorems;
