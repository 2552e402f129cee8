//! Pictures of graphs and their play.
