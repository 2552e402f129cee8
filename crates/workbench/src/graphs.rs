//! The graphs that a command works on.
